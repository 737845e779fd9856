"""`/config`: a server's settings, for those who may manage the server."""

from datetime import timedelta
from typing import cast

import discord
from discord import app_commands

from bot.chat.messages.card import club_name
from bot.chat.parts import GREEN, Panel
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import completing, containing, replying
from bot.chat.text import fit, plain
from bot.services import rights, settings
from bot.services.app import Actor
from bot.services.clubs import schedules
from bot.services.parsing import lengths
from bot.services.settings import Directory
from config.server import ServerSettings

_UNSET = {
    "manager_role": "only Manage Server",
    "starter_role": "anyone",
    "channels": "any channel",
    "time_zone": "asked when first needed",
    "poll_length": "a quarter of the round",
    "retention": "until deleted",
}

config = app_commands.Group(
    name="config",
    description="Palaver's settings for this server",
    default_permissions=discord.Permissions(manage_guild=True),
)


@completing
async def _names(_request: Request, typed: str) -> list[str]:
    return containing(typed, settings.NAMES)


@completing
async def _values(request: Request, typed: str) -> list[str]:
    rights.require_admin(request.actor)
    field = settings.field_of(request.interaction.namespace.setting or "")
    return containing(typed, settings.examples(request.app, _directory(request), field))


@config.command(description="Show every setting")
@replying
async def show(request: Request) -> Reply:
    rights.require_admin(request.actor)
    now = await settings.current(request.app, request.actor.server_id)
    lines = [_line(request, now, name, field) for name, field in settings.NAMES.items()]
    return Panel("### Settings", "\n".join(lines), "-# Change one with `/config set`.")


@config.command(name="set", description="Change a setting")
@app_commands.describe(setting="Which setting", value="Its new value")
@app_commands.autocomplete(setting=_names, value=_values)
@replying
async def change(request: Request, setting: str, value: str) -> Reply:
    field = settings.field_of(setting)
    await settings.change(request.app, request.actor, _directory(request), field, value)
    return await _changed(request, field)


@config.command(description="Put a setting back to its default")
@app_commands.describe(setting="Which setting")
@app_commands.autocomplete(setting=_names)
@replying
async def reset(request: Request, setting: str) -> Reply:
    field = settings.field_of(setting)
    await settings.reset(request.app, request.actor, field)
    return await _changed(request, field)


def say(now: ServerSettings, field: str, actor: Actor) -> str:
    """A setting's value, as Markdown."""
    match getattr(now, field):
        case None | ():
            return _UNSET[field]
        case bool(on):
            return "on" if on else "off"
        case timedelta() as length:
            return lengths.say_length(length)
        case tuple(channels):
            left = [f"<#{channel}>" for channel in channels if actor.exists(channel)]
            return fit(left, 1200, " ") or "no channel"
        case role if field.endswith("_role"):
            return f"<@&{role}>" if actor.exists(role) else "a deleted role"
        case value:
            return plain(str(value))


async def _changed(request: Request, field: str) -> Panel:
    now = await settings.current(request.app, request.actor.server_id)
    held = await schedules.excluded(request.app, request.actor) if field == "channels" else []
    return Panel(
        _line(request, now, field.replace("_", "-"), field),
        f"Schedules on hold until their channels are allowed: "
        f"{fit([club_name(club) for club in held], 1200, ', ')}."
        if held
        else None,
        colour=GREEN,
    )


def _line(request: Request, now: ServerSettings, name: str, field: str) -> str:
    gone = rights.deleted(now, request.actor, field)
    note = f"⚠️ {gone}" if gone else ServerSettings.model_fields[field].description
    return f"**{name}:** {say(now, field, request.actor)}\n-# {note}"


def _directory(request: Request) -> Directory:
    guild = request.guild
    # Discord gives every channel that the bot cannot view the same made-up name.
    viewers = guild.me, cast("discord.Member", request.interaction.user)
    return Directory(
        {role.id: role.name for role in guild.roles},
        {
            each.id: each.name
            for each in guild.channels
            if not isinstance(each, discord.CategoryChannel)
            and all(each.permissions_for(viewer).view_channel for viewer in viewers)
        },
    )
