"""Voting on a motion, and judging the cases that are then dealt."""

from bot.chat.features.rounds.answer import say_back
from bot.chat.messages.motion import ballot, hand
from bot.chat.parts import Form, action, field, text_box
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control
from bot.services.motions import voting
from bot.services.rounds import answering
from bot.services.rounds.cases import Judgement
from config import limits
from engine.motions.count import POSITIONS


@control("cast")
async def cast(request: Request, round_id: int, wording: int, position: int) -> Reply:
    return hand(
        await voting.vote(request.app, request.actor, round_id, wording, POSITIONS[position])
    )


@control("revote")
async def revote(request: Request, round_id: int) -> Reply:
    return ballot((await answering.powers(request.app, request.actor, round_id)).round)


@control("block")
async def block(request: Request, round_id: int, wording: int) -> Reply:
    round_ = await voting.to_vote(request.app, request.actor, round_id, wording)
    mine = round_.participant(request.actor.id)
    said = (mine and mine.objection) or ""
    reason = text_box("reason", said, most=limits.TEXT_LENGTH, long=True, needed=True)
    seen = "in the result, unsigned" if round_.secret else "now, with your name"
    return Form(
        "Block the motion",
        action("blocked", round_id, wording),
        field("Why can't you live with it?", reason, f"One block stops it. All see this {seen}."),
    )


@control("blocked")
async def blocked(request: Request, round_id: int, wording: int) -> Reply:
    reason = request.fields["reason"] or ""
    return hand(await voting.vote(request.app, request.actor, round_id, wording, "block", reason))


@control("none-of-these")
async def none_of_these(request: Request, round_id: int) -> Reply:
    return say_back(request, await answering.reject_all(request.app, request.actor, round_id))


@control("judge")
async def judge(request: Request, round_id: int, case_id: int, how: int) -> Reply:
    return hand(await voting.judge(request.app, request.actor, round_id, case_id, Judgement(how)))


@control("deal")
async def deal(request: Request, round_id: int) -> Reply:
    return hand(await voting.deal(request.app, request.actor, round_id))
