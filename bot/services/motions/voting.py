"""A member's vote on a motion, and the cases that they are then dealt."""

import asyncio
from dataclasses import dataclass

from bot.asking import ask
from bot.errors import Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.clubs import attendance
from bot.services.parsing.text import check_length
from bot.services.rounds import cases
from bot.services.rounds.cases import Judgement
from bot.services.rounds.shapes.motion import next_case
from bot.store.rounds import Case, Participant, Round
from config import limits
from engine.motions.format import Position


@dataclass(frozen=True)
class Hand:
    """Where a member stands, for their eyes only."""

    round: Round
    member_id: int
    mine: Participant | None
    case: Case | None
    """The one that they are asked about."""
    has_more: bool
    """Whether there is another that they have not asked to see."""


async def to_vote(app: App, actor: Actor, round_id: int, wording: int) -> Round:
    """The motion, if the actor may vote on it as they last saw it."""
    async with app.read(actor.server_id) as work:
        return await _votable(work, actor, round_id, wording)


async def vote(
    app: App, actor: Actor, round_id: int, wording: int, position: Position, objection: str = ""
) -> Hand:
    """`wording` is how many amendments the motion had when the member read it."""
    objection = check_length(objection, limits.TEXT_LENGTH, "A reason")
    async with app.write(actor.server_id) as work:
        round_ = await _votable(work, actor, round_id, wording)
        if position == "block" and round_.voting_rule != "consent":
            raise Refusal("Only a motion by consent can be blocked. Disagree instead.")
        if position == "block" and not objection:
            raise Refusal("A block needs a reason, so that the others can answer it.")
        member = await work.member(actor)
        if member.secret and not round_.secret and not round_.participant(actor.id):
            ask(
                "You keep your answers secret, but votes on this motion go on record by name. "
                "Nothing is counted unless you go ahead.",
                {"Vote on the record": True},
            )
        mine = await attendance.join(work, round_, member)
        mine.position, mine.first_position = position, mine.first_position or position
        mine.objection, mine.secret = objection or None, round_.secret
        await work.changed(round_)
    return await hand(round_, actor)


async def judge(app: App, actor: Actor, round_id: int, case_id: int, judgement: Judgement) -> Hand:
    return await hand(await cases.judge(app, actor, round_id, case_id, judgement), actor)


async def deal(app: App, actor: Actor, round_id: int) -> Hand:
    """A case that the member asked for, however many they have had."""
    async with app.read(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        rights.require_voting(actor, round_)
    return await hand(round_, actor, insists=True)


async def hand(round_: Round, actor: Actor, *, insists: bool = False) -> Hand:
    mine = round_.participant(actor.id)
    case = await asyncio.to_thread(next_case, round_, actor.id) if round_.cases else None
    is_dealt = insists or (mine is not None and mine.prompts < limits.CASES_DEALT)
    return Hand(
        round_, actor.id, mine, case if is_dealt else None, has_more=bool(case) and not is_dealt
    )


async def _votable(work: Work, actor: Actor, round_id: int, wording: int) -> Round:
    round_ = await rights.open_motion(work, round_id)
    rights.require_voting(actor, round_)
    if wording != len(round_.amendments):
        raise Refusal("This motion has been amended since. Read its card again, and vote there.")
    return round_
