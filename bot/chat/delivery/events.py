"""A night's job: make the server's list of events match the database.

Discord takes no nonce for an event. So the bot looks for its own before it makes one, and again
afterwards, since a request that failed may have been carried out all the same.
"""

import hashlib
import logging
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

import discord

from bot.chat.access import is_public
from bot.chat.delivery.outbox import is_final
from bot.chat.messages import night as words
from bot.chat.text import clip, plain
from bot.services.app import App
from bot.services.nights import events, night
from bot.store.events import ServerEvent
from bot.store.rounds import Round

log = logging.getLogger(__name__)

_LOOK_AGAIN = timedelta(minutes=15)
"""A channel can be hidden, or a permission granted, with no change to the round."""
_SOONEST = timedelta(minutes=2)


def obstacle(guild: discord.Guild, channel_id: int) -> str | None:
    """Why a round in this channel can have no event."""
    if not is_public(guild, channel_id):
        return "Everyone sees a server's events, so I make them only from channels open to all."
    if not guild.me.guild_permissions.create_events:
        return "I need the Create Events permission for that. An admin can give it to my role."
    return None


async def handle_event(
    client: discord.Client, app: App, server_id: int, night_id: int
) -> datetime | None:
    event, round_ = await events.load(app, server_id, night_id)
    now, guild = app.clock(), client.get_guild(server_id)
    if event is None or (round_ and now >= night.span(round_)[1]):
        return None
    if guild is None or guild.unavailable:
        return now + _LOOK_AGAIN
    try:
        if round_ is None or not await _is_open_to_all(guild, round_.channel_id):
            await _take_down(app, guild, event)
        elif guild.me.guild_permissions.create_events:
            await _put_up(app, guild, event, round_)
    except discord.HTTPException as error:
        if not is_final(error):
            raise
        log.warning("The event of round %d is out of date", night_id, exc_info=True)
    return now + _LOOK_AGAIN if round_ else None


async def _is_open_to_all(guild: discord.Guild, channel_id: int) -> bool:
    if guild.get_channel_or_thread(channel_id) is None:  # An archived thread is not at hand.
        with suppress(discord.NotFound, discord.Forbidden):
            thread = await guild.fetch_channel(channel_id)
            if isinstance(thread, discord.Thread) and not thread.is_private():
                channel_id = thread.parent_id
    return is_public(guild, channel_id)


async def _put_up(app: App, guild: discord.Guild, event: ServerEvent, round_: Round) -> None:
    start, end = night.span(round_)
    channel = guild.get_channel_or_thread(round_.channel_id)
    details: dict[str, Any] = {
        "name": words.name_of(round_),
        "description": f"{plain(round_.topic, 200)}\n{words.link_to(round_)}\n{_mark(event)}",
        "entity_type": discord.EntityType.external,
        "location": clip(f"#{channel.name}" if channel else guild.name, 100),
        "end_time": end,
    }
    shows = hashlib.sha256(repr([start, details]).encode()).hexdigest()[:16]
    if event.event_id and event.digest == shows:
        return
    now, found = app.clock(), await _ours(guild, event)
    start = max(start, now + _SOONEST)
    if found:
        if found.status is discord.EventStatus.scheduled:  # One that has begun keeps its start.
            details["start_time"] = start
        await found.edit(**details)
    elif event.event_id:  # A moderator has deleted it, and it is not to come back unasked.
        await events.note(app, event, wanted=False, event_id=None)
        return
    elif night.is_ahead(round_, now) and start < end:
        await events.note(app, event, digest=None)
        everyone = discord.PrivacyLevel.guild_only
        made = await guild.create_scheduled_event(
            **details, start_time=start, privacy_level=everyone
        )
        found = await _ours(guild, event) or made
    await events.note(app, event, event_id=found and found.id, digest=shows)


async def _take_down(app: App, guild: discord.Guild, event: ServerEvent) -> None:
    if event.digest == "":
        return
    if found := await _ours(guild, event):
        await found.delete()
    await events.note(app, event, event_id=None, digest="")


async def _ours(guild: discord.Guild, event: ServerEvent) -> discord.ScheduledEvent | None:
    """The night's event. Any later twin is deleted."""
    found = [
        each
        for each in await guild.fetch_scheduled_events(with_counts=False)
        if each.id == event.event_id
        or (each.creator_id == guild.me.id and (each.description or "").endswith(_mark(event)))
    ]
    found.sort(key=lambda each: each.id)
    for twin in found[1:]:
        await twin.delete()
    return found[0] if found else None


def _mark(event: ServerEvent) -> str:
    code = hashlib.sha256(f"{event.server_id} {event.round_id}".encode()).hexdigest()
    return f"Ref. {code[:8]}"
