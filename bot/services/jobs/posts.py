"""Keeping track of a round's messages, and of what happens to them in Discord."""

from collections.abc import Collection, Sequence
from datetime import timedelta

from bot.services.app import App
from bot.services.clubs import channels
from bot.store import due, members, round_queries
from bot.store.due import JobKind, Shards
from bot.store.rounds import LIVE, Post, Round
from config.server import ServerSettings

# Reactions given while the bot is down count for this long after feedback was asked.
_FEEDBACK_WATCH = timedelta(days=14)
_LOOKS_PER_SECOND = 5  # Over all shards. Discord allows a bot 50 requests a second.
_BATCH = 10


class RoundGone(Exception):
    """The round was deleted while its job ran, as when its time to be kept has run out."""


async def load(app: App, server_id: int, round_id: int) -> tuple[Round | None, ServerSettings]:
    async with app.read(server_id) as work:
        return await round_queries.load(work.session, server_id, round_id), work.settings


async def intend(app: App, round_: Round, slot: str, channel_id: int) -> Post:
    """Note that a message is about to be sent, in place of any that was deleted."""
    post = Post(
        round_id=round_.id, slot=slot, channel_id=channel_id, made_at=app.clock(), deleted=False
    )
    replaced = round_.post(slot)
    async with app.database.write_rows(round_.server_id, together=bool(replaced)) as rows:
        if (post_id := await round_queries.add_post(rows, post, replaced)) is None:
            raise RoundGone
    post.id = post_id
    round_.posts = [*(each for each in round_.posts if each.slot != slot), post]
    return post


async def note(app: App, server_id: int, post: Post, **facts: object) -> None:
    """Store what has become of a message. One statement on one row needs no lock on the server."""
    async with app.database.write_rows(server_id) as rows:
        await round_queries.amend_post(rows, post.id, facts)
    for name, value in facts.items():
        setattr(post, name, value)
    if facts.get("message_id") in app.touched:  # That was before it was known as this round's.
        await touched(app, server_id, post.message_id or 0)


async def card_shown(app: App, round_: Round) -> None:
    """The starter's command has posted the card, so the round's job can run without delay."""
    async with app.write(round_.server_id) as work:
        await work.enqueue(JobKind.ROUND, round_.id)


async def unclaimed(app: App, message_ids: Sequence[int]) -> set[int]:
    async with app.database.read() as session:
        known = await round_queries.posts(session, message_ids)
    return set(message_ids) - {post.message_id for post in known}


async def touched(
    app: App, server_id: int, message_id: int, by: tuple[int, str] | None = None
) -> None:
    """Someone voted or reacted on a message. A reaction with feedback makes them a member."""
    app.touched.append(message_id)
    async with app.database.read() as session:
        found = await round_queries.posts(session, [message_id])
    for post in found:
        if post.slot.startswith(("poll", "feedback")):
            async with app.write(server_id) as work:
                if by and post.slot.startswith("feedback"):
                    await members.enrol(work.session, server_id, *by)
                await work.enqueue(JobKind.ROUND, post.round_id)


async def deleted(app: App, server_id: int, message_ids: Sequence[int]) -> None:
    async with app.database.read() as session:
        if not await round_queries.posts(session, message_ids):
            return
    async with app.write(server_id) as work:
        for post in await round_queries.posts(work.session, message_ids):
            post.deleted = True
            await work.enqueue(JobKind.ROUND, post.round_id)


async def channel_deleted(app: App, server_id: int) -> None:
    """Have each live round look whether its channel, or its thread's parent, is still there."""
    async with app.database.read() as session:
        live = await round_queries.live(session, server_id)
    if live:
        async with app.write(server_id) as work:
            for round_ in live:
                await work.enqueue(JobKind.ROUND, round_.id)


async def catch_up(app: App, shards: Shards) -> None:
    """Look again at all that may have been voted on, reacted to or deleted while offline."""
    now, in_shard, is_live = app.clock(), shards.hold(Round.server_id), Round.state.in_(LIVE)
    async with app.database.write() as session:
        live, finished = [
            await round_queries.watched(session, in_shard & which, now - _FEEDBACK_WATCH)
            for which in (is_live, ~is_live)
        ]
        await due.ask(session, JobKind.ROUND, live, now)
        # Finished rounds are many and in no hurry, so they must not keep live ones waiting.
        for start in range(0, len(finished), _BATCH):
            wait = timedelta(seconds=start * shards.count / _LOOKS_PER_SECOND)
            await due.ask(session, JobKind.ROUND, finished[start : start + _BATCH], now + wait)


async def name_missing(app: App, round_: Round, home_id: int, missing: Collection[str]) -> None:
    """Put on this round's card the missing permissions that the channel has not been told of."""
    async with app.write(round_.server_id) as work:
        channel = await channels.home(work, home_id)
        if news := [name for name in missing if name not in channel.named_missing]:
            channel.named_missing = [*channel.named_missing, *news]
            stored = await work.session.get_one(Round, round_.id)
            stored.missing = round_.missing = [*stored.missing, *news]
