"""What commands about a club share: finding it, and checking what Discord allows there."""

from typing import TypeVar

import discord
from discord import app_commands

from bot.chat.requests import completions
from bot.chat.requests.request import Request
from bot.errors import NotAllowed, Refusal
from bot.services.clubs import channels
from bot.services.clubs.managing import Ping
from bot.store.clubs import Club

Callback = TypeVar("Callback")


def takes_club(callback: Callback) -> Callback:
    """Describe and autocomplete a command's `club` argument."""
    describe = app_commands.describe(club="Which club, if not this channel's")
    return describe(app_commands.autocomplete(club=completions.clubs)(callback))


async def find(request: Request, name: str) -> Club:
    """The named club, or the channel's."""
    return await channels.find(request.app, request.actor, name)


async def being_typed(request: Request) -> Club:
    """The club of a command that is still being filled in."""
    return await find(request, request.interaction.namespace.club or "")


def ping_of(request: Request, role: discord.Role) -> Ping:
    """The role, if both the member and the bot can ping it here."""
    any_role = request.interaction.permissions.mention_everyone
    if role.is_default():
        raise Refusal("I never ping everyone. Choose a role for the club, or none.")
    if not (role.mentionable or any_role):
        raise NotAllowed(f"You can't mention the role {role.name}, so I won't do it for you.")
    if not (role.mentionable or request.interaction.app_permissions.mention_everyone):
        raise Refusal(
            f"I can't ping the role {role.name}. In its settings, turn on "
            "“Allow anyone to @mention this role”, then try again."
        )
    return Ping(role.id, any_role)
