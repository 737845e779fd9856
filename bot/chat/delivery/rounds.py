"""A round's job: take the step that is due, then bring its messages up to date."""

from datetime import datetime, timedelta
from functools import partial

import discord

from bot.chat.delivery.outbox import THREAD_ARCHIVED, Outbox, is_final
from bot.chat.delivery.polls import Poll
from bot.chat.delivery.progress import Delivery
from bot.chat.delivery.publisher import publish
from bot.chat.delivery.rosters import RollCall
from bot.chat.permissions import Abilities
from bot.services.app import App
from bot.services.jobs import posts
from bot.services.rounds import lifecycle
from bot.services.rounds.polls import Votes
from bot.store.rounds import LIVE, Round
from config.server import ServerSettings

_UNKNOWN_CHANNEL = 10003
_LOOK_AGAIN = timedelta(minutes=5)
_GIVE_UP_AFTER = timedelta(days=30)


async def handle_round(
    client: discord.Client, app: App, roll_call: RollCall, server_id: int, round_id: int
) -> datetime | None:
    round_, settings = await posts.load(app, server_id, round_id)
    if round_ is None:
        return None
    overdue = (
        app.clock() > (round_.feedback_at or round_.event_at or round_.closes_at) + _GIVE_UP_AFTER
    )
    try:
        if may := await _abilities(client, round_):
            guild = client.get_guild(server_id)
            call_at = await roll_call.take(guild, round_) if guild else None
            due_at = await _advance_and_publish(client, app, round_, settings, may)
            return min(filter(None, (call_at, due_at)), default=None)
        if not overdue:
            return app.clock() + _LOOK_AGAIN
    except posts.RoundGone:
        return None
    except discord.HTTPException as error:
        if error.code != _UNKNOWN_CHANNEL and not (overdue and is_final(error)):
            raise
    await lifecycle.abandon(app, server_id, round_id)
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


async def _advance_and_publish(
    client: discord.Client, app: App, round_: Round, settings: ServerSettings, may: Abilities
) -> datetime | None:
    round_ = await lifecycle.advance(app, round_, partial(_votes, client, app, may))
    if round_.state in LIVE and set(may.missing) - set(round_.missing):
        home_id = may.channel.parent_id if isinstance(may.channel, discord.Thread) else None
        await posts.name_missing(app, round_, home_id or round_.channel_id, may.missing)
    if (guild := client.get_guild(round_.server_id)) and not guild.get_role(
        round_.club.role_id or 0
    ):
        round_.club.role_id = None  # In this copy only, so that no card calls a deleted role.
    delivery = Delivery(app, Outbox(client, app, round_), round_, settings, may, app.clock())
    try:
        return await publish(delivery)
    except discord.HTTPException as error:
        if error.code != THREAD_ARCHIVED or not isinstance(may.channel, discord.Thread):
            raise
        await may.channel.edit(archived=False)  # Only now, so that a mere look wakes no thread.
        return await publish(delivery)


async def _votes(client: discord.Client, app: App, may: Abilities, round_: Round) -> Votes | None:
    return await Poll(Outbox(client, app, round_), round_, len(round_.proposals), may).votes()
