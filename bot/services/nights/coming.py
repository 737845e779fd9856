"""A member's word on whether they are coming."""

from dataclasses import dataclass, field

from bot.errors import Refusal
from bot.services.app import Actor, App, Work
from bot.services.knowledge.describing import describe_member, describe_title
from bot.services.nights import night
from bot.services.rounds import lifecycle, proposals
from bot.store import round_queries
from bot.store.members import Member
from bot.store.rounds import LIVE, Option, Round, Shape
from engine.limits import is_past_limits
from engine.public.facts import Turn


@dataclass(frozen=True)
class Counted:
    """What the night's pick, if it has been made, means for that member. Only they may see it."""

    round: Round
    past_limits: list[Option] = field(default_factory=list)
    """The picks that their limits would have ruled out."""
    turn: Turn | None = None
    """How it went for them, where that counts for later."""
    unheard: bool = False
    """Whether it was made while their answers were set aside."""


async def say(app: App, actor: Actor, round_id: int, *, coming: bool) -> Counted:
    """It holds for the whole night, whichever of its messages was pressed."""
    async with app.write(actor.server_id) as work:
        round_ = await work.round(round_id)
        if not _is_on(round_):
            raise Refusal("That has been called off, so there is nothing to come to.")
        if not night.is_ahead(round_, work.now):
            raise Refusal("The time that this was for has come, so I'm no longer counting heads.")
        member = await work.member(actor)
        rounds = list(filter(_is_on, (await night.of(work, round_)).rounds))
        for each in rounds:
            await lifecycle.count_head(work, each, actor.id, coming=coming)
        return await _counted(work, round_, rounds[-1], member)


def _is_on(round_: Round) -> bool:
    return round_.state in LIVE or night.has_night(round_)


async def _counted(work: Work, pressed: Round, pick: Round, member: Member) -> Counted:
    proposal = pick.proposals[-1] if pick.shape is Shape.PICK and pick.proposals else None
    if not (proposal and proposals.still_stands(pick.state, proposal)):
        return Counted(pressed)
    await round_queries.load_briefs(work.session, proposal)
    kind, brief = work.app.kind(pick.kind), proposals.brief_of(proposal, member.id)
    me, picks = describe_member(member, kind), filter(None, map(pick.option, proposal.winners))
    return Counted(
        pressed,
        [each for each in picks if is_past_limits(describe_title(each.item), me)],
        turn=brief.turn if brief and proposals.takes_turns(work, pick) else None,
        unheard=brief is None and pick.participant(member.id) is not None,
    )
