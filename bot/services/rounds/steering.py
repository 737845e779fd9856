"""What members do to move a round on: close, extend, cancel, reopen, vote, lock in and undo."""

import asyncio
from datetime import datetime

from bot.errors import NeedsTimeZone, Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.clubs import channels
from bot.services.parsing import times
from bot.services.rounds import lifecycle, opening
from bot.services.rounds.polls import Tally, Votes
from bot.services.rounds.shapes import PROCEDURES
from bot.store.rounds import LIVE, Round, Rule, State
from config import limits


async def decide_now(app: App, actor: Actor, round_id: int) -> None:
    async with app.write(actor.server_id) as work:
        round_ = await _steered(work, actor, round_id)
        if round_.state is not State.OPEN:
            raise Refusal("This round has already closed.")
        if shortfall := lifecycle.short_of_quorum(work, round_):
            raise Refusal(f"{shortfall} Wait a little, or cancel the round under More.")
        await lifecycle.close(work, round_)


async def extend(app: App, actor: Actor, round_id: int, typed: str) -> datetime:
    """Move the closing time on by a length, or to a clock time."""
    async with app.read(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
    zone = channels.time_zone(work, round_.club)
    try:
        closes_at = await asyncio.to_thread(
            times.parse_moment, typed, work.now, zone, round_.closes_at, actor.locale
        )
    except NeedsTimeZone:
        raise Refusal(
            "I don't know your time zone. Add it, as in 19:00 CET, or give a length."
        ) from None
    if closes_at <= round_.closes_at:
        raise Refusal("That is no later than the round closes already. Decide now ends it sooner.")
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        rights.require_steering(work, actor, round_)
        latest = PROCEDURES[round_.shape].latest(round_)
        round_.closes_at = opening.check_closing(round_.opened_at, closes_at, latest)
        await work.changed(round_)
    return closes_at


async def cancel(app: App, actor: Actor, round_id: int) -> None:
    async with app.write(actor.server_id) as work:
        round_ = await _steered(work, actor, round_id)
        if round_.state not in LIVE:
            raise Refusal("This round is already over.")
        await lifecycle.end_undecided(work, round_, "This round was cancelled.")


async def reopen(app: App, actor: Actor, round_id: int) -> datetime:
    """Give a round that too few answered its time again, and return when it closes."""
    async with app.write(actor.server_id) as work:
        round_ = await _steered(work, actor, round_id)
        if not lifecycle.can_reopen(round_):
            raise Refusal("Only a round that closed for want of answers can be reopened.")
        latest = PROCEDURES[round_.shape].latest(round_)
        if latest and latest < work.now + 2 * limits.SHORTEST_ROUND:
            raise Refusal("The time that this round was for has come. Start another.")
        if round_.follows_id:
            await opening.date_found(work, round_.follows_id)
        await opening.check_room(work, round_.channel_id)
        length = round_.closes_at - round_.opened_at
        await lifecycle.reopen(work, round_, opening.closing_time(work.now, length, latest))
        return round_.closes_at


async def vote(app: App, actor: Actor, round_id: int, number: int, *, yes: bool) -> None:
    """Vote by button, where the bot may not post a poll."""
    async with app.write(actor.server_id) as work:
        round_ = await _proposed(work, round_id, number)
        if (mine := round_.participant(actor.id)) is None:
            raise Refusal("Only those who answered in this round have a vote on it.")
        mine.vote = yes
        await work.changed(round_)


async def lock_in(app: App, actor: Actor, round_id: int, number: int, votes: Votes | None) -> None:
    """End the vote early. `votes` is None if there is a poll that could not be read."""
    async with app.write(actor.server_id) as work:
        round_ = await _proposed(work, round_id, number)
        rights.require_steering(work, actor, round_)
        poll = round_.post(f"poll {number}")
        if votes is None and poll and not poll.deleted:
            raise Refusal("I can't read the poll just now. Try again shortly, or let it run out.")
        tally = Tally.of(round_, votes or {})
        if tally.no > tally.yes or tally.defeated:
            raise Refusal("No is ahead in the poll, so this can't be locked in yet.")
        if tally.rule is Rule.MAJORITY and not tally.carried:
            raise Refusal("This one needs a yes from more than half, so it can't be locked in.")
        await lifecycle.settle(work, round_)


async def to_undo(app: App, actor: Actor, round_id: int) -> Round:
    """The round, if the actor may undo it."""
    async with app.read(actor.server_id) as work:
        return await _undoable(work, actor, round_id)


async def undo(app: App, actor: Actor, round_id: int) -> Round:
    async with app.write(actor.server_id) as work:
        await lifecycle.undo(work, round_ := await _undoable(work, actor, round_id))
        return round_


async def _steered(work: Work, actor: Actor, round_id: int) -> Round:
    round_ = await work.round(round_id)
    rights.require_steering(work, actor, round_)
    return round_


async def _undoable(work: Work, actor: Actor, round_id: int) -> Round:
    round_ = await rights.settled_round(work, round_id)
    if PROCEDURES[round_.shape].by_vote and not round_.event_at:
        raise Refusal("That was decided by a vote, so it takes another /motion to reverse it.")
    if not await channels.runs(work, actor, round_.club_id):
        rights.require_steering(work, actor, round_)
    return round_


async def _proposed(work: Work, round_id: int, number: int) -> Round:
    round_ = await work.round(round_id)
    if not lifecycle.is_on_the_table(round_, number):
        raise Refusal("The vote on this proposal is over.")
    return round_
