"""A round's life: every change of its state, and which one is due.

    open → deciding → proposed → settled → undone
     ↑        ↑──────────┘ it did not pass
     └── undecided ← any of the first three

`next_step` decides from the state, the clock and the votes. `advance` takes the steps.
What differs between the shapes of question is asked of their procedures, in `shapes`.
"""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from enum import Enum, auto
from functools import partial

import engine
from bot.services.app import App, Work
from bot.services.clubs import attendance, schedules
from bot.services.rounds import ledgers, polls
from bot.services.rounds.polls import Tally, Votes
from bot.services.rounds.shapes import PROCEDURES
from bot.services.runtime.workers import compute
from bot.store import backlog, ratings, round_queries
from bot.store.due import JobKind
from bot.store.rounds import Proposal, Round, Rule, State
from config.server import ServerSettings

QUIET = timedelta(minutes=2)
"""How long a round stays open after its last change, once its whole roster has answered."""
MOST_PROPOSALS = 3
_PROMPT = timedelta(seconds=5)

_FOLLOWS = {
    State.OPEN: {State.DECIDING, State.UNDECIDED, State.SETTLED},
    State.DECIDING: {State.PROPOSED, State.UNDECIDED},
    State.PROPOSED: {State.SETTLED, State.DECIDING, State.UNDECIDED},
    State.SETTLED: {State.UNDONE},
    State.UNDECIDED: {State.OPEN},
    State.UNDONE: set(),
}

ReadVotes = Callable[[Round], Awaitable[Votes | None]]
"""Reads the poll on a round's last proposal. None means that it cannot be read just now."""


class Step(Enum):
    """What a round can be due for."""

    SET_QUIET_TIME = auto()
    CLOSE = auto()
    DELIBERATE = auto()
    SETTLE = auto()
    VOTE_DOWN = auto()
    LAPSE = auto()
    GIVE_UP = auto()


def next_step(round_: Round, now: datetime, votes: Votes | None, *, all_in: bool) -> Step | None:
    """`all_in` says whether the round waits for nobody."""
    match round_.state:
        case State.OPEN if now >= round_.closes_at:
            return Step.CLOSE
        case State.OPEN if all_in != (round_.quiet_at is not None):
            return Step.SET_QUIET_TIME
        case State.OPEN if round_.quiet_at and now >= round_.quiet_at:
            return Step.CLOSE
        case State.DECIDING:
            return Step.DELIBERATE
        case State.PROPOSED if round_.proposals[-1].rule is Rule.CHOICE:
            return Step.GIVE_UP if round_.poll_ends_at and now >= round_.poll_ends_at else None
        case State.PROPOSED if votes is not None and round_.poll_ends_at:
            tally = Tally.of(round_, votes)
            if tally.defeated:
                return Step.VOTE_DOWN
            if tally.carried or now >= round_.poll_ends_at:
                return Step.SETTLE if tally.stands else Step.LAPSE
    return None


def due_at(round_: Round) -> datetime | None:
    """When the clock alone will call for the next step."""
    if round_.state is State.OPEN:
        return min(round_.closes_at, round_.quiet_at or round_.closes_at)
    return round_.poll_ends_at if round_.state is State.PROPOSED else None


async def advance(app: App, round_: Round, read_votes: ReadVotes) -> Round:
    """Take the steps that are due, and return the round after them. It may be repeated at will.

    It is for the round's own job, which then brings the channel up to date.
    """
    if round_.state is State.OPEN and await PROCEDURES[round_.shape].adapt(app, round_):
        round_ = await app.round(round_.server_id, round_.id)
    is_polling = round_.state is State.PROPOSED and round_.poll_ends_at is not None
    votes, number = await read_votes(round_) if is_polling else None, len(round_.proposals)
    if (step := await _due_step(app, round_, votes)) is None:
        return round_
    if step is not Step.DELIBERATE:
        # Decided again under the server's lock, since a member may have acted meanwhile.
        async with app.write(round_.server_id) as work:
            round_ = await work.resume(round_)
            await _take_step(work, round_, votes if len(round_.proposals) == number else None)
    return await _deliberate(app, round_) if round_.state is State.DECIDING else round_


async def is_all_in(work: Work, round_: Round) -> bool:
    """Whether an open round's whole roster has answered, and it waits for nothing else."""
    if round_.state is not State.OPEN or short_of_quorum(work, round_):
        return False
    invited = await attendance.invited(work, round_)
    is_heard = bool(invited) and invited <= attendance.heard(round_)
    return is_heard and not PROCEDURES[round_.shape].waits(round_)


def short_of_quorum(work: Work, round_: Round) -> str | None:
    answered, quorum = len(round_.participants), PROCEDURES[round_.shape].quorum(work, round_)
    if not answered and round_.bystanders and not round_.coming:
        return "Nobody can come, so there is nothing to decide."
    if not answered:
        return "Nobody has answered, so there is nothing to decide from."
    if answered < quorum:
        return f"Only {answered} of the {quorum} members needed have answered."
    return None


def is_on_the_table(round_: Round, number: int) -> bool:
    return round_.state is State.PROPOSED and len(round_.proposals) == number


def can_reopen(round_: Round) -> bool:
    """Whether it had options, and ran out of time before enough members answered."""
    return round_.state is State.UNDECIDED and round_.unanswered


async def close(work: Work, round_: Round) -> None:
    """Stop taking answers."""
    if shortfall := short_of_quorum(work, round_):
        round_.unanswered = True
        await end_undecided(work, round_, shortfall)
        await schedules.note_turnout(work, round_)
    else:
        await _move(work, round_, State.DECIDING)


async def reopen(work: Work, round_: Round, closes_at: datetime) -> None:
    round_.opened_at, round_.closes_at = work.now, closes_at
    round_.ending, round_.unanswered = None, False
    await _move(work, round_, State.OPEN)


async def decide_again(work: Work, round_: Round) -> None:
    """Withdraw a choice that was put to the starter, since the answers have changed."""
    round_.poll_ends_at = None
    await _move(work, round_, State.DECIDING)


async def start_poll(
    app: App, round_: Round, settings: ServerSettings, announced: datetime
) -> None:
    """Start the clock on the last proposal, now that the group can vote.

    It ends as `announced`, unless the poll was held up.
    """
    async with app.database.write_rows(round_.server_id) as rows:
        ends_at = (now := app.clock()) + polls.length(settings, round_, now)
        ends_at = announced if abs(ends_at - announced) <= _PROMPT else ends_at
        is_on = await round_queries.time_poll(rows, round_, ends_at)
    if is_on:
        round_.poll_ends_at = ends_at


async def settle(work: Work, round_: Round) -> None:
    """Accept the last proposal. Nothing before this writes the ledger."""
    await _conclude(work, round_, round_.proposals[-1].winners, work.now)


async def record(work: Work, round_: Round, at: datetime) -> None:
    """Settle a round of one option that was picked without the bot."""
    await _conclude(work, round_, [round_.options[0].item_id], at)


async def undo(work: Work, round_: Round) -> None:
    """Put ledger, backlog and ratings back as if the round had never been settled.

    A date takes with it the pick that was started for it.
    """
    if pick_id := await round_queries.following(work.session, round_.id):
        if (pick := await work.round(pick_id)).state is State.SETTLED:
            await undo(work, pick)
        else:
            await end_undecided(work, pick, "Its date was called off.")
    await ledgers.revise(work, round_, lambda _entry: None)
    await backlog.delete_past_options(work.session, round_.id)
    for rating in await ratings.feedback_on(work.session, round_.id):
        await work.session.delete(rating)
    for each in round_.everyone:
        each.turn = None
    round_.settled_at = None
    await _move(work, round_, State.UNDONE)


async def count_head(work: Work, round_: Round, member_id: int, *, coming: bool) -> None:
    """Note whether a member is coming, and do what that calls for in the round's state."""
    attendance.check_room(round_, member_id)
    await (attendance.expect if coming else attendance.mark_away)(work, round_, [member_id])
    if round_.state is State.SETTLED:
        await PROCEDURES[round_.shape].recount(work, round_)
    elif round_.state is not State.OPEN and not round_.participants:
        await end_undecided(work, round_, "Nobody who answered can come.")
    await work.changed(round_)


async def end_undecided(work: Work, round_: Round, why: str) -> None:
    round_.ending = why
    await _move(work, round_, State.UNDECIDED)


async def abandon(app: App, server_id: int, round_id: int) -> None:
    """End a round that has no channel to go on in."""
    async with app.write(server_id) as work:
        round_ = await work.round(round_id)
        if State.UNDECIDED in _FOLLOWS[round_.state]:
            await end_undecided(work, round_, "I lost access to this channel.")
            await schedules.lose_channel(work, round_)


async def _move(work: Work, round_: Round, state: State) -> None:
    if state not in _FOLLOWS[round_.state]:
        raise RuntimeError(f"Round {round_.id} cannot go from {round_.state} to {state}")
    round_.state = state
    await work.changed(round_)
    if round_.follows_id and state in (State.SETTLED, State.UNDONE):  # Its reminder names the pick.
        await work.enqueue(JobKind.ROUND, round_.follows_id)


async def _due_step(app: App, round_: Round, votes: Votes | None) -> Step | None:
    """The roster is read only if it makes a difference."""
    step = partial(next_step, round_, app.clock(), votes)
    if step(all_in=True) is step(all_in=False):
        return step(all_in=False)
    async with app.read(round_.server_id) as work:
        return step(all_in=await is_all_in(work, round_))


async def _take_step(work: Work, round_: Round, votes: Votes | None) -> None:
    all_in = await is_all_in(work, round_)
    match step := next_step(round_, work.now, votes, all_in=all_in):
        case Step.SET_QUIET_TIME:
            round_.quiet_at = work.now + QUIET if all_in else None
        case Step.CLOSE:
            await close(work, round_)
        case Step.SETTLE:
            await settle(work, round_)
        case Step.VOTE_DOWN | Step.LAPSE:
            await _reject(work, round_, lapsed=step is Step.LAPSE)
        case Step.GIVE_UP:
            await end_undecided(work, round_, "Nobody made the choice in time.")


async def _deliberate(app: App, round_: Round) -> Round:
    """Decide outside any transaction. A verdict on a round that has changed is dropped."""
    procedure = PROCEDURES[round_.shape]
    version, decide = round_.version, await procedure.prepare(app, round_)
    try:
        outcome: Proposal | str = await compute(decide)
    except engine.PalaverError as error:
        outcome = f"I couldn't decide this one: {error}"
    if isinstance(outcome, Proposal) and not outcome.winners and await procedure.adapt(app, round_):
        return await app.round(round_.server_id, round_.id)  # Its job runs again.
    async with app.write(round_.server_id) as work:
        round_ = await work.resume(round_)
        if round_.version != version:
            return round_
        await schedules.note_turnout(work, round_)
        if isinstance(outcome, str):
            await end_undecided(work, round_, outcome)
        else:
            await _propose(work, round_, outcome)
    return round_


async def _propose(work: Work, round_: Round, proposal: Proposal) -> None:
    proposal.number = len(round_.proposals) + 1
    undecided = await PROCEDURES[round_.shape].review(work, round_, proposal)
    round_.proposals.append(proposal)
    await _move(work, round_, State.PROPOSED)
    if undecided:
        await end_undecided(work, round_, undecided)
    elif proposal.rule is Rule.NO_POLL:
        await settle(work, round_)


async def _reject(work: Work, round_: Round, *, lapsed: bool) -> None:
    proposal = round_.proposals[-1]
    proposal.rejected, proposal.lapsed, round_.poll_ends_at = True, lapsed, None
    for each in round_.everyone:
        each.vote = None
    turned_down = {item_id for each in round_.proposals for item_id in each.winners}
    if turned_down >= {option.item_id for option in round_.options}:
        await end_undecided(work, round_, "It didn't pass, and no other option is left.")
    elif len(round_.proposals) >= MOST_PROPOSALS:
        await end_undecided(work, round_, "Three proposals failed. Try /decide with fresh options.")
    else:
        await _move(work, round_, State.DECIDING)


async def _conclude(work: Work, round_: Round, winners: list[int], at: datetime) -> None:
    for option in round_.options:
        if option.item_id in winners:
            option.pick = winners.index(option.item_id)
    round_.settled_at = at
    await PROCEDURES[round_.shape].settle(work, round_)
    await _move(work, round_, State.SETTLED)
