"""Which one? The proxies decide, with the ledger, and a contested pick is put to a poll."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

import engine
from bot.services.app import App, Work
from bot.services.parsing import recurrence
from bot.services.rounds import ledgers, polls, proposals, shortlists
from bot.services.rounds.answers import awaited
from bot.services.rounds.engine_input import for_engine
from bot.services.rounds.shapes.contract import Procedure
from bot.services.titles import lookups
from bot.store import history, round_queries
from bot.store.rounds import Origin, Proposal, Round, State
from bot.store.schedules import Schedule

_OFTEN = timedelta(days=2)
_FRESH_FOR_FEEDBACK = timedelta(days=7)


class Pick(Procedure):
    """A choice among titles."""

    def waits(self, round_: Round) -> bool:
        return bool(awaited(round_))

    async def adapt(self, app: App, round_: Round) -> bool:
        if round_.state is State.DECIDING:
            return await shortlists.rescue(app, round_)
        return round_.state is State.OPEN and await shortlists.top_up(app, round_)

    async def prepare(self, app: App, round_: Round) -> Callable[[], Proposal]:
        async with app.read(round_.server_id) as work:
            engine_round = await for_engine(work, round_)
        knowledge = await app.tastes.current(work.server, round_.kind)
        citable = await proposals.citable(app, work.server, round_, engine_round)
        return partial(proposals.propose, engine_round, knowledge, citable)

    async def review(self, work: Work, round_: Round, proposal: Proposal) -> str | None:
        proposal.rule = await polls.rule_for(work, round_, proposal)
        picks = [each.item for each in round_.options if each.item_id in proposal.winners]
        await lookups.want_blurbs(work, picks)
        return None if proposal.winners else proposals.view(proposal).headline

    async def settle(self, work: Work, round_: Round) -> None:
        if round_.proposals:  # A recorded pick has none, and changes nobody's credit.
            await _note_turns(work, round_, round_.proposals[-1])
        shortlists.note_past_options(work, round_)
        await _plan_feedback(work, round_)

    async def recount(self, work: Work, round_: Round) -> None:
        await ledgers.excuse_absent(work, round_)


async def _note_turns(work: Work, round_: Round, proposal: Proposal) -> None:
    await work.session.flush()
    if work.app.kind(round_.kind).ledger:
        entries = await round_queries.entries(work.session, proposal)
        picked = [engine.Entry.model_validate(entries[str(each)]) for each in proposal.winners]
        await ledgers.append(work, round_, picked)
        if round_.bystanders:  # Someone may have dropped out during the vote.
            await ledgers.excuse_absent(work, round_)
    turns = proposals.view(proposal).turns
    for each in round_.participants:
        each.turn = turns.get(str(each.member_id))


async def _plan_feedback(work: Work, round_: Round) -> None:
    at = round_.settled_at or work.now
    if work.app.kind(round_.kind).feedback != "after the event":
        return
    if await _meets_often(work, round_):
        round_.feedback_in_reply = True
    elif work.now - at <= _FRESH_FOR_FEEDBACK:
        event_at = max(round_.event_at or at, at)
        round_.feedback_at = max(event_at + work.settings.feedback_after, work.now)


async def _meets_often(work: Work, round_: Round) -> bool:
    """Whether a message that asks how each pick was would crowd the channel."""
    if round_.origin is Origin.RECORDED:
        return False
    if schedule := await work.session.get(Schedule, round_.club_id):
        return recurrence.parse(schedule.words).shortest_gap <= _OFTEN
    last = await history.opened_before(work.session, round_)
    return last is not None and round_.opened_at - last <= _OFTEN
