"""A member's answer in an open round."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass

import engine
from bot.errors import Refusal
from bot.services import options, rights
from bot.services.app import Actor, App, Work
from bot.services.briefing import brief
from bot.store import ratings
from bot.store.members import Member
from bot.store.rounds import Option, Participant, Round
from config import limits

QUESTIONS = 5
TOP_STARS = 5


@dataclass(frozen=True)
class Answer:
    """Where a member stands in a round, for their eyes only."""

    round: Round
    participant: Participant
    vetoes_allowed: int


@dataclass(frozen=True)
class Questions:
    """What a rating form should ask."""

    round: Round
    options: list[Option]
    given: Mapping[int, float]
    secret: bool


@dataclass(frozen=True)
class Standing:
    """What a member may do in an open round."""

    round: Round
    steers: bool
    vetoes_allowed: int


def stars_given(participant: Participant | None) -> dict[int, float]:
    """A participant's stars by item id, their favourite included."""
    if participant is None:
        return {}
    favourite = {participant.favourite: float(TOP_STARS)} if participant.favourite else {}
    return favourite | {int(key): stars for key, stars in participant.answers.items()}


async def questions(
    app: App, actor: Actor, round_id: int, chosen: list[int] | None = None
) -> Questions:
    """The chosen options, else all of a short list, else those whose answers matter most."""
    async with app.read(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        mine = round_.participant(actor.id)
        member = mine.member if mine else await work.session.get(Member, (work.server.id, actor.id))
        given = stars_given(mine)
        ids = chosen or [option.item_id for option in round_.options]
        briefed = None
        if len(ids) > QUESTIONS:
            asker = member or Member(id=actor.id, avoids=[], cites=False, learns_trust=False)
            briefed = await brief(work.session, round_, app.kind(round_.kind), work.settings, asker)
    if briefed:
        knowledge = app.tastes.at_hand(work.server, round_.kind)
        ranked = await asyncio.to_thread(engine.questions, briefed, knowledge)
        ids = [int(item) for item in ranked[str(actor.id)][:QUESTIONS]] or ids[:QUESTIONS]
    secret = round_.hides(mine) if mine else round_.secret or bool(member and member.secret)
    asked = [option for option in round_.options if option.item_id in ids]
    if not asked:
        raise Refusal("Those options have been removed from the round.")
    return Questions(round_, asked, given, secret)


async def rate(
    app: App, actor: Actor, round_id: int, stars: Mapping[int, int | None], *, secret: bool
) -> Answer:
    """Keep a form's answers. A blank takes an answer back; a removed option is passed over."""
    async with _answering(app, actor, round_id) as (_, answer):
        mine = answer.participant
        mine.secret |= secret
        answers = dict(mine.answers)
        for item_id, value in stars.items():
            answers.pop(str(item_id), None)
            if value and answer.round.option(item_id):
                answers[str(item_id)] = value
            if item_id == mine.favourite and value != TOP_STARS:
                mine.favourite = None
        mine.answers = answers
    return answer


async def pick_favourite(app: App, actor: Actor, round_id: int, item_id: int) -> Answer:
    async with _answering(app, actor, round_id) as (_, answer):
        options.require(answer.round, item_id)
        mine = answer.participant
        mine.favourite = item_id
        mine.answers = {key: stars for key, stars in mine.answers.items() if key != str(item_id)}
        mine.vetoes = [veto for veto in mine.vetoes if veto != item_id]
    return answer


async def leave_to_proxy(app: App, actor: Actor, round_id: int) -> tuple[Answer, bool]:
    """Take part on the strength of one's history, and learn whether there is any."""
    async with _answering(app, actor, round_id) as (work, answer):
        known = await ratings.exist(work.session, work.server.id, answer.round.kind, actor.id)
    return answer, known


async def veto(app: App, actor: Actor, round_id: int, item_id: int) -> Answer:
    """Veto an option, or take that veto back. Past the allowance, the oldest veto moves."""
    async with _answering(app, actor, round_id) as (_, answer):
        options.require(answer.round, item_id)
        mine = answer.participant
        if item_id in mine.vetoes:
            mine.vetoes = [each for each in mine.vetoes if each != item_id]
        elif answer.vetoes_allowed:
            mine.vetoes = [*mine.vetoes, item_id][-answer.vetoes_allowed :]
            mine.favourite = None if mine.favourite == item_id else mine.favourite
        else:
            raise Refusal("This server has turned vetoes off. Rate it “Really not” instead.")
    return answer


async def leave(app: App, actor: Actor, round_id: int) -> None:
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        if (mine := round_.participant(actor.id)) is None:
            raise Refusal("You haven't answered in this round, so there is nothing to take back.")
        round_.participants.remove(mine)
        await work.changed(round_)


async def standing(app: App, actor: Actor, round_id: int, *, must_steer: bool = False) -> Standing:
    async with app.read(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        if must_steer:
            rights.require_steering(work, actor, round_)
        return Standing(round_, rights.steers(work, actor, round_), work.settings.vetoes)


@asynccontextmanager
async def _answering(app: App, actor: Actor, round_id: int) -> AsyncIterator[tuple[Work, Answer]]:
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        member = await work.member(actor)
        mine = round_.participant(actor.id) or _join(round_, member)
        mine.secret |= member.secret
        yield work, Answer(round_, mine, work.settings.vetoes)
        await work.changed(round_)


def _join(round_: Round, member: Member) -> Participant:
    if len(round_.participants) >= limits.PARTICIPANTS:
        raise Refusal(f"This round is full: {limits.PARTICIPANTS} members have answered.")
    mine = Participant(member=member, member_id=member.id, secret=False, answers={}, vetoes=[])
    round_.participants.append(mine)
    return mine
