"""Tending a round: take the step that is due, then bring its messages up to date."""

from datetime import datetime, timedelta

import discord

from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.publisher import THREAD_ARCHIVED, Publisher, is_final
from bot.chat.delivery.reading import read_votes
from bot.chat.permissions import Abilities
from bot.services import closing, posts, settling
from bot.services.app import App
from bot.store.rounds import LIVE, Round, State
from config.server import ServerSettings

_UNKNOWN_CHANNEL = 10003
_LOOK_AGAIN = timedelta(minutes=5)
_GIVE_UP_AFTER = timedelta(days=30)


async def tend_round(
    client: discord.Client, app: App, server_id: int, round_id: int
) -> datetime | None:
    round_, settings = await posts.load(app, server_id, round_id)
    if round_ is None:
        return None
    overdue = app.clock() > (round_.feedback_at or round_.closes_at) + _GIVE_UP_AFTER
    try:
        if may := await _abilities(client, round_):
            return await _tend(client, app, round_, settings, may)
        if not overdue:
            return app.clock() + _LOOK_AGAIN
    except discord.HTTPException as error:
        if error.code != _UNKNOWN_CHANNEL and not (overdue and is_final(error)):
            raise
    await closing.abandon(app, server_id, round_id)
    return None


async def _abilities(client: discord.Client, round_: Round) -> Abilities | None:
    """What the bot may do in the round's channel, or None while it cannot post there."""
    guild = client.get_guild(round_.server_id)
    if guild is None or guild.unavailable:
        return None
    channel = guild.get_channel_or_thread(round_.channel_id)
    try:
        channel = channel or await guild.fetch_channel(round_.channel_id)
    except discord.Forbidden:
        return None
    may = Abilities(channel.permissions_for(guild.me), channel)
    return may if may.post else None


async def _tend(
    client: discord.Client, app: App, round_: Round, settings: ServerSettings, may: Abilities
) -> datetime | None:
    if await _advance(client, app, round_, may):
        reloaded, settings = await posts.load(app, round_.server_id, round_.id)
        round_ = reloaded or round_
    if round_.state in LIVE and set(may.missing) - set(round_.missing):
        home_id = may.channel.parent_id if isinstance(may.channel, discord.Thread) else None
        await posts.name_missing(app, round_, home_id or round_.channel_id, may.missing)
    publisher = Publisher(app, Outbox(client, app, round_), round_, settings, may)
    try:
        return await publisher.publish()
    except discord.HTTPException as error:
        if error.code != THREAD_ARCHIVED or not isinstance(may.channel, discord.Thread):
            raise
        await may.channel.edit(archived=False)  # Only now, so that a mere look wakes no thread.
        return await publisher.publish()


async def _advance(client: discord.Client, app: App, round_: Round, may: Abilities) -> bool:
    """Close, deliberate or count the votes, and say whether any of that was done."""
    ids = round_.server_id, round_.id
    is_due = round_.state is State.OPEN and app.clock() >= round_.closes_at
    if is_due or round_.state is State.DECIDING:
        if await closing.close_if_due(app, *ids):
            await closing.deliberate(app, *ids)
        return True
    if round_.state is not State.PROPOSED or round_.poll_ends_at is None:
        return False
    number = len(round_.proposals)
    if not may.poll:
        await settling.count(app, *ids, number, None)
    elif (post := round_.post(f"poll {number}")) and post.message_id and not post.deleted:

        async def count() -> None:
            await settling.count(app, *ids, number, await read_votes(client, post))

        await Outbox(client, app, round_).unless_deleted(post, count())
    return True
