"""A member's word on whether they are coming."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.services.app import Actor, App
from bot.services.knowledge.describing import describe_member, describe_title
from bot.services.nights import night
from bot.services.rounds import lifecycle, proposals
from bot.store.members import Member
from bot.store.rounds import LIVE, Option, Round, Shape
from config.kinds import Kind
from engine.limits import is_past_limits


@dataclass(frozen=True)
class Counted:
    """What follows from it for that member, for their eyes only."""

    round: Round
    past_limits: list[Option]
    """The night's picks that their limits would have ruled out."""
    gave_way: bool
    """Whether they did so openly for the night's pick, which earns a turn only if they come."""


async def say(app: App, actor: Actor, round_id: int, *, coming: bool) -> Counted:
    """It holds for the whole night, whichever of its messages was pressed."""
    async with app.write(actor.server_id) as work:
        round_ = await work.round(round_id)
        if not _is_on(round_):
            raise Refusal("That has been called off, so there is nothing to come to.")
        if round_.event_at is None or work.now >= round_.event_at:
            raise Refusal("The time that this was for has come, so I'm no longer counting heads.")
        member = await work.member(actor)
        rounds = list(filter(_is_on, (await night.of(work, round_)).rounds))
        for each in rounds:
            await lifecycle.count_head(work, each, actor.id, coming=coming)
    return _counted(round_, rounds[-1], member, app.kind(rounds[-1].kind))


def _is_on(round_: Round) -> bool:
    return round_.state in LIVE or night.has_night(round_)


def _counted(pressed: Round, pick: Round, member: Member, kind: Kind) -> Counted:
    proposal = pick.proposals[-1] if pick.shape is Shape.PICK and pick.proposals else None
    if not (proposal and proposals.still_stands(pick.state, proposal)):
        return Counted(pressed, [], gave_way=False)
    me, picks = describe_member(member, kind), filter(None, map(pick.option, proposal.winners))
    return Counted(
        pressed,
        [each for each in picks if is_past_limits(describe_title(each.item), me)],
        gave_way=kind.ledger and proposals.view(proposal).turns.get(str(member.id)) == "gave way",
    )
