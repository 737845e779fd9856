"""Saying when one can come, and the starter's choice where a needed member stays silent."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime

from bot.errors import Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.clubs import attendance
from bot.services.rounds import lifecycle
from bot.services.rounds.shapes.date import Facts, slot_of
from bot.store.rounds import Availability, Participant, Round, Shape, State

_PING_AFTER = 2 / 3


@dataclass(frozen=True)
class Receipt:
    """A member's answer as it now stands."""

    round: Round
    mine: Participant


async def tick(
    app: App, actor: Actor, round_id: int, how: Availability, numbers: Collection[int]
) -> Receipt:
    """Keep one menu's ticks in place of its earlier ones. A date is in one menu at most."""
    async with _answering(app, actor, round_id) as answer:
        keys = [key for number, key in enumerate(answer.round.slots, 1) if number in numbers]
        others = {key: given for key, given in answer.mine.dates.items() if given != how}
        answer.mine.dates = dict(sorted((others | dict.fromkeys(keys, how.value)).items()))
    return answer


async def answer_all(app: App, actor: Actor, round_id: int, *, can: bool) -> Receipt:
    """Say that every date suits, or that none does."""
    async with _answering(app, actor, round_id) as answer:
        answer.mine.dates = dict.fromkeys(answer.round.slots if can else (), Availability.YES.value)
    return answer


async def choose(app: App, actor: Actor, round_id: int, number: int) -> Round:
    """Settle on a date without waiting any longer."""
    async with app.write(actor.server_id) as work:
        round_ = await _of_dates(work, round_id)
        rights.require_steering(work, actor, round_)
        if round_.state is not State.PROPOSED:
            raise Refusal("That choice is no longer needed.")
        facts = Facts.of(round_)
        offered = (slot_of(round_, key) for key in facts.ranking)
        slot = next((each for each in offered if each.number == number), None)
        if slot is None or slot.at <= work.now:
            raise Refusal("That date has passed, or no longer suits. Choose another.")
        facts.ranking.sort(key=lambda key: key != slot.key)
        facts.chosen = True
        round_.proposals[-1].facts = facts.model_dump()
        await lifecycle.settle(work, round_)
        return round_


async def closed(app: App, actor: Actor, round_id: int) -> Round:
    """The round, once it may be seen who can come when."""
    async with app.read(actor.server_id) as work:
        round_ = await _of_dates(work, round_id)
    if not round_.proposals:
        raise Refusal("Who can come when is shown once the round has closed.")
    return round_


def takes_answers(round_: Round) -> bool:
    """It does until it is over, even while the starter is asked to choose."""
    return round_.state in (State.OPEN, State.PROPOSED) or (
        round_.state is State.DECIDING and bool(round_.proposals)
    )


def ping_time(round_: Round) -> datetime:
    """When the needed who are silent are told, if the round has not closed before."""
    return round_.opened_at + (round_.closes_at - round_.opened_at) * _PING_AFTER


@asynccontextmanager
async def _answering(app: App, actor: Actor, round_id: int) -> AsyncIterator[Receipt]:
    async with app.write(actor.server_id) as work:
        round_ = await _of_dates(work, round_id)
        if not (round_.proposals and takes_answers(round_)):
            await rights.open_round(work, round_id)
        member = await work.member(actor)
        mine = await attendance.join(work, round_, member)
        mine.secret |= member.secret
        yield Receipt(round_, mine)
        if round_.state is State.PROPOSED:
            await lifecycle.decide_again(work, round_)
        else:
            await work.changed(round_)


async def _of_dates(work: Work, round_id: int) -> Round:
    round_ = await work.round(round_id)
    if round_.shape is not Shape.DATE:
        raise Refusal("I can't find dates in that round. Start one with /when.")
    return round_
