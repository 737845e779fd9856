"""What is kept of a verdict, and a member's own account of it."""

import asyncio

from pydantic import BaseModel

import engine
from bot.errors import Refusal
from bot.services.app import Actor, App, Work
from bot.services.knowledge.sight import Sight
from bot.services.rounds import ledgers
from bot.store import round_queries
from bot.store.base import Json
from bot.store.rounds import Participant, Proposal, Round, Rule, State
from bot.store.servers import Server
from engine.knowledge import NOTHING_KNOWN
from engine.public.explain import explain
from engine.public.facts import Disclosure
from engine.social.standing import sacrifices
from engine.why import Brief, account, brief

_STANDINGS = {
    "owed": "owed a turn: lately you have given way more than the others",
    "even": "even: you have had your way about as much as the others",
    "ahead": "ahead: lately you have given way less than the others",
}
_DESPITE = {("got their way", "owed"), ("gave way", "ahead")}


def propose(
    engine_round: engine.Round, knowledge: engine.Knowledge, citable: engine.Knowledge
) -> Proposal:
    """Decide a round, and keep what its messages and *Why?* need."""
    verdict = engine.decide(engine_round, knowledge, citable, workings=False)
    asks, entries = verdict.confirmation, engine.entries(verdict)
    if entries and entries[0].shares:
        apparent = sacrifices(engine_round, verdict.winners)
        entries[0] = entries[0].model_copy(update={"apparent": apparent})
    return Proposal(
        rule=Rule.MAJORITY
        if asks.needs_majority
        else Rule.SILENCE
        if asks.contested
        else Rule.NO_POLL,
        turn_of=list(map(int, asks.turn_of)),
        winners=[int(winner) for winner in verdict.winners],
        facts=_stored(verdict.facts),
        entries={entry.winner: entry.model_dump(mode="json") for entry in entries},
        briefs={
            id_: _stored(brief(engine_round, verdict.facts, id_)) for id_ in engine_round.members
        },
    )


async def citable(
    app: App, server: Server, round_: Round, engine_round: engine.Round
) -> engine.Knowledge:
    """The ratings that proxies may quote in this round's channel. Call it outside a transaction."""
    if not any(member.named and member.cites for member in engine_round.members.values()):
        return NOTHING_KNOWN
    return await app.tastes.shown(server, round_.kind, Sight.of_channel(round_.club.channel_id))


def view(proposal: Proposal) -> engine.PublicView:
    """What the group was told of a proposal when it was made."""
    return explain(Disclosure.model_validate(proposal.facts))


def view_now(round_: Round, proposal: Proposal) -> engine.PublicView:
    """The same, with only the promises that still hold. Nobody gives way on a pick they miss."""
    known = Disclosure.model_validate(proposal.facts)
    away = {str(each.member_id) for each in round_.bystanders if each.away} & known.voices.keys()
    absent = {id_: known.voices[id_].model_copy(update={"turn": None}) for id_ in away}
    known = known.model_copy(update={"voices": known.voices | absent})
    return explain(known, stands=still_stands(round_.state, proposal))


def still_stands(state: State, proposal: Proposal) -> bool:
    """Whether it is settled, or still may be."""
    return state in (State.PROPOSED, State.SETTLED) and not proposal.rejected


def is_debated(round_: Round, proposal: Proposal, shown: engine.PublicView) -> bool:
    """A round is debated again only for a reason or a case that the group has not yet heard."""
    if not _merits_debate(proposal, shown):
        return False
    earlier = [(each, view(each)) for each in round_.proposals if each.number < proposal.number]
    heard = [_own_words(said) for each, said in earlier if _merits_debate(each, said)]
    return not heard or bool(_own_words(shown).difference(*heard))


def _merits_debate(proposal: Proposal, shown: engine.PublicView) -> bool:
    """An easy round's result is all of it, unless members said more than it can quote."""
    return bool(shown.debate) and (proposal.rule is not Rule.NO_POLL or shown.more_said)


def _own_words(shown: engine.PublicView) -> set[str]:
    return {node.label for node in shown.nodes if node.role in ("case", "reason")}


def brief_of(proposal: Proposal, member_id: int) -> Brief | None:
    """What the member's proxy had been told, if it weighed in."""
    stored = proposal.briefs.get(str(member_id))
    return None if stored is None else Brief.model_validate(stored)


def takes_turns(work: Work, round_: Round) -> bool:
    return work.app.kind(round_.kind).ledger and engine.METHODS[work.settings.method].keeps_ledger


async def why(app: App, actor: Actor, round_id: int, number: int) -> list[str]:
    """Why the pick won, what the member's proxy did, and where they stand now."""
    async with app.read(actor.server_id) as work:
        found = await round_queries.proposal(work.session, actor.server_id, round_id, number)
        if found is None:
            raise Refusal("The details of this debate are no longer kept.")
        round_, proposal = found
        stands = still_stands(round_.state, proposal)
        now = await ledgers.standing(work, round_.club_id, round_.kind, actor.id)
        place = await work.session.get(Participant, (round_.id, actor.id))
    known, me = Disclosure.model_validate(proposal.facts), str(actor.id)
    mine = brief_of(proposal, actor.id)
    about = {int(option.id) for option in known.options}
    knowledge = await app.tastes.shown(work.server, round_.kind, actor.sight, about)
    lines = await asyncio.to_thread(account, known, me, mine, knowledge, stands=stands)
    if takes_turns(work, round_) and (mine or now != "even"):
        opening = "You are now"
        if mine and stands and mine.turn == "gave way" and place and place.away:
            opening = "Giving way earns no turn, as you said that you can't come. You are"
        elif mine and stands and round_.state is State.PROPOSED:
            opening = "This round counts once it settles. Without it, you are"
        elif mine and stands and (mine.turn, now) in _DESPITE:
            opening = "You are still"
        lines.append(f"{opening} {_STANDINGS[now]}.")
    return lines


def _stored(facts: BaseModel) -> Json:
    return facts.model_dump(mode="json", exclude_defaults=True)
