"""From a proposal to a settled round, and back."""

from collections.abc import Mapping
from datetime import datetime, timedelta

import engine
from bot.errors import Refusal
from bot.services import channels, ledgers, rights, shortlists
from bot.services.app import Actor, App, Work
from bot.store import backlog, ratings, round_queries
from bot.store.rounds import Round, State
from config.server import ServerSettings

MOST_PROPOSALS = 3
_SHORTEST_POLL = timedelta(minutes=1)
_LONGEST_POLL = timedelta(hours=12)

Votes = Mapping[int, bool]
"""Yes or no, by member id."""


async def start_poll(app: App, server_id: int, round_id: int, number: int) -> datetime | None:
    """Start the clock, which runs only once the group can vote, and return when it ends."""
    async with app.background, app.write(server_id) as work:
        round_ = await work.round(round_id)
        if _is_on_the_table(round_, number):
            round_.poll_ends_at = work.now + poll_length(work.settings, round_, work.now)
        return round_.poll_ends_at


def poll_length(settings: ServerSettings, round_: Round, now: datetime) -> timedelta:
    quarter = (round_.closes_at - round_.opened_at) / 4
    length = settings.poll_length or min(quarter, _LONGEST_POLL)
    if round_.event_at and round_.event_at > now:
        length = min(length, round_.event_at - now)
    return max(length, _SHORTEST_POLL)


async def count(app: App, server_id: int, round_id: int, number: int, votes: Votes | None) -> None:
    """Act on the poll's votes or, with None, on those given by button."""
    async with app.background, app.write(server_id) as work:
        round_ = await work.round(round_id)
        if not _is_on_the_table(round_, number):
            return
        yes, no = _tally(round_, votes)
        everyone = len(round_.participants)
        time_is_up = round_.poll_ends_at is not None and work.now >= round_.poll_ends_at
        if no and 2 * no >= everyone:
            await _reject(work, round_)
        elif 2 * yes > everyone or time_is_up:
            await settle(app, work, round_)


async def vote(app: App, actor: Actor, round_id: int, number: int, *, yes: bool) -> None:
    """Vote by button, where the bot may not post a poll."""
    async with app.write(actor.server_id) as work:
        round_ = await _proposed(work, round_id, number)
        if (mine := round_.participant(actor.id)) is None:
            raise Refusal("Only those who answered in this round have a vote on it.")
        mine.vote = yes
        await work.changed(round_)


async def lock_in(app: App, actor: Actor, round_id: int, number: int, votes: Votes | None) -> None:
    async with app.write(actor.server_id) as work:
        round_ = await _proposed(work, round_id, number)
        rights.require_steering(work, actor, round_)
        poll = round_.post(f"poll {number}")
        if votes is None and poll and not poll.deleted:
            raise Refusal("I can't read the poll just now. Try again shortly, or let it run out.")
        yes, no = _tally(round_, votes)
        if no > yes or (no and 2 * no >= len(round_.participants)):
            raise Refusal("No is ahead in the poll, so this can't be locked in yet.")
        await settle(app, work, round_)


async def settle(app: App, work: Work, round_: Round) -> None:
    """Accept the last proposal. Nothing before this writes the ledger."""
    proposal, kind = round_.proposals[-1], app.kind(round_.kind)
    await work.session.flush()
    entries = await round_queries.entries(work.session, proposal)
    if kind.ledger:
        picked = [engine.Entry.model_validate(entries[str(each)]) for each in proposal.winners]
        await ledgers.append(work, round_, picked)
    for option in round_.options:
        if option.item_id in proposal.winners:
            option.pick = proposal.winners.index(option.item_id)
    for each in round_.participants:
        each.turn = proposal.view["turns"].get(str(each.member_id))
    shortlists.note_outings(work, round_)
    round_.state, round_.settled_at = State.SETTLED, work.now
    if kind.feedback == "after the event":
        event_at = max(round_.event_at or work.now, work.now)
        round_.feedback_at = event_at + work.settings.feedback_after
    work.tastes_changed()
    await work.changed(round_)


async def end_undecided(work: Work, round_: Round, why: str) -> None:
    round_.state, round_.ending = State.UNDECIDED, why
    await work.changed(round_)


async def to_undo(app: App, actor: Actor, round_id: int) -> Round:
    """The round, if the actor may undo it."""
    async with app.read(actor.server_id) as work:
        return await _undoable(work, actor, round_id)


async def undo(app: App, actor: Actor, round_id: int) -> Round:
    """Put ledger, backlog and ratings back as if the round had never been settled."""
    async with app.write(actor.server_id) as work:
        round_ = await _undoable(work, actor, round_id)
        await ledgers.revise(work, round_, lambda _entry: None)
        await backlog.delete_outings(work.session, round_.id)
        for rating in await ratings.feedback_on(work.session, round_.id):
            await work.session.delete(rating)
        for each in round_.participants:
            each.turn = None
        round_.state, round_.settled_at = State.UNDONE, None
        work.tastes_changed()
        await work.changed(round_)
        return round_


async def settled(work: Work, round_id: int) -> Round:
    round_ = await work.round(round_id)
    if round_.state is not State.SETTLED:
        raise Refusal("That round has been undone, or was never settled.")
    return round_


async def _undoable(work: Work, actor: Actor, round_id: int) -> Round:
    round_ = await settled(work, round_id)
    if not await channels.runs(work, actor, round_.club_id):
        rights.require_steering(work, actor, round_)
    return round_


async def _proposed(work: Work, round_id: int, number: int) -> Round:
    round_ = await work.round(round_id)
    if not _is_on_the_table(round_, number):
        raise Refusal("The vote on this proposal is over.")
    return round_


def _is_on_the_table(round_: Round, number: int) -> bool:
    return round_.state is State.PROPOSED and len(round_.proposals) == number


def _tally(round_: Round, votes: Votes | None) -> tuple[int, int]:
    """How many participants say yes, and how many no."""
    said = [
        each.vote if votes is None else votes.get(each.member_id) for each in round_.participants
    ]
    return said.count(True), said.count(False)


async def _reject(work: Work, round_: Round) -> None:
    round_.proposals[-1].rejected = True
    round_.poll_ends_at = None
    for each in round_.participants:
        each.vote = None
    if len(round_.proposals) >= MOST_PROPOSALS:
        await end_undecided(work, round_, "That's three noes. Try /decide with fresh options.")
    else:
        round_.state = State.DECIDING
        await work.changed(round_)
