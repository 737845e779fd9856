"""A member's answer in an open round. Each use case returns what their proxy says back."""

from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TypeVar

from bot.errors import Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.clubs import attendance
from bot.services.rounds import lifecycle, options, prompts
from bot.services.rounds.answers import answer_of
from bot.services.rounds.prompts import Receipt
from bot.store import round_queries
from bot.store.rounds import Participant, Round
from engine.schema import DISLIKED

Value = TypeVar("Value")


@dataclass(frozen=True)
class Powers:
    """What a member may do in an open round."""

    round: Round
    steers: bool
    vetoes: int


@dataclass(frozen=True)
class Hearing:
    """Whose argument came with a question, and which way it pointed."""

    speaker_id: int
    favours: bool


async def tick(
    app: App,
    actor: Actor,
    round_id: int,
    ticked: Collection[int],
    shown: Collection[int],
    *,
    secret: bool = False,
) -> Receipt:
    """Keep the ticks of one menu, in place of any earlier ones among the options it showed."""
    async with _answering(app, actor, round_id, secret=secret) as (_, round_, mine):
        present = {option.item_id for option in round_.options}
        if ticked and present.isdisjoint(ticked):
            options.require(round_, next(iter(ticked)))
        before = answer_of(round_, mine)
        lifted = [item_id for item_id in mine.vetoes if item_id in ticked]
        for item_id in ticked:
            if before.mark(str(item_id)) and not before.likes(str(item_id)):
                _rate(mine, item_id, None)
        for item_id in set(mine.ticks).intersection(shown).difference(ticked):
            if before.likes(str(item_id)):  # Or what they dropped would outrank their new choice.
                _rate(mine, item_id, None)
        mine.vetoes = [item_id for item_id in mine.vetoes if item_id not in ticked]
        mine.ticks = sorted(present & {*set(mine.ticks).difference(shown), *ticked})
        mine.shown = sorted(present & {*mine.shown, *shown})
    return await prompts.receipt(app, actor, round_, lifted=lifted)


async def rate(
    app: App, actor: Actor, round_id: int, stars: Mapping[int, int | None], *, secret: bool
) -> Receipt:
    """Keep a form's answers. A blank takes a rating back; a removed option is passed over."""
    async with _answering(app, actor, round_id, secret=secret) as (_, round_, mine):
        changed = [
            item_id
            for item_id, value in stars.items()
            if round_.option(item_id) and mine.answers.get(str(item_id)) != value
        ]
        for item_id in changed:
            _rate(mine, item_id, stars[item_id])
    return await prompts.receipt(app, actor, round_, just_rated=changed)


async def reject_all(app: App, actor: Actor, round_id: int) -> Receipt:
    """*None of these*: every option is *Rather not*, unless the member has rated it lower."""
    async with _answering(app, actor, round_id) as (_, round_, mine):
        mine.ticks = []
        for option in round_.options:
            stars = min(mine.answers.get(str(option.item_id), DISLIKED), DISLIKED)
            _rate(mine, option.item_id, round(stars))
    return await prompts.receipt(app, actor, round_)


async def answer_question(
    app: App, actor: Actor, round_id: int, item_id: int, stars: int, heard: Hearing | None
) -> Receipt:
    async with _answering(app, actor, round_id) as (_, round_, mine):
        options.require(round_, item_id)
        before = answer_of(round_, mine)
        _rate(mine, item_id, stars)
        if heard and answer_of(round_, mine).moved(str(item_id), before, up=heard.favours):
            mine.swayed = mine.swayed | {str(item_id): heard.speaker_id}
        mine.questions, mine.prompts = mine.questions + 1, mine.prompts + 1
    return await prompts.receipt(app, actor, round_, just_rated=[item_id])


async def give_reason(app: App, actor: Actor, round_id: int, item_id: int, reason: str) -> Receipt:
    async with _answering(app, actor, round_id) as (_, round_, mine):
        options.require(round_, item_id)
        if reason not in prompts.reasons_for(app.kind(round_.kind), mine, item_id):
            raise Refusal("Your answer has changed since, so that reason no longer fits it.")
        mine.reasons, mine.prompts = mine.reasons | {str(item_id): reason}, mine.prompts + 1
    return await prompts.receipt(app, actor, round_)


async def pass_prompt(app: App, actor: Actor, round_id: int) -> Receipt:
    """Count a prompt that needs nothing kept in this round, and go on to the next."""
    async with _answering(app, actor, round_id) as (_, round_, mine):
        mine.prompts += 1
    return await prompts.receipt(app, actor, round_)


async def leave_to_proxy(app: App, actor: Actor, round_id: int) -> Receipt:
    """Take part on the strength of what the proxy remembers."""
    async with _answering(app, actor, round_id) as (_, round_, _mine):
        pass
    return await prompts.receipt(app, actor, round_)


async def veto(app: App, actor: Actor, round_id: int, item_id: int) -> Receipt:
    """Veto an option, or take that veto back. Past the allowance, the oldest veto moves."""
    async with _answering(app, actor, round_id) as (work, round_, mine):
        options.require(round_, item_id)
        before, allowed = mine.vetoes, rights.vetoes(work, round_)
        if item_id in before:
            mine.vetoes = [each for each in before if each != item_id]
        elif allowed:
            mine.vetoes = [*before, item_id][-allowed:]
        else:
            raise Refusal("There are no vetoes in this round. Rate it “Really not” instead.")
    lifted = [each for each in before if each not in mine.vetoes]
    return await prompts.receipt(app, actor, round_, lifted=lifted)


async def leave(app: App, actor: Actor, round_id: int) -> Round:
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        if (mine := round_.participant(actor.id)) is None:
            raise Refusal("You haven't answered in this round, so there is nothing to take back.")
        round_.participants.remove(mine)
        round_.top_up_due = round_.drawn
        if round_.follows_id:  # They are still coming on its date.
            await work.session.flush()
            await attendance.expect(work, round_, [actor.id])
        await work.changed(round_)
        return round_


async def powers(app: App, actor: Actor, round_id: int, *, must_steer: bool = False) -> Powers:
    async with app.read(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        if must_steer:
            rights.require_steering(work, actor, round_)
        return Powers(round_, rights.steers(work, actor, round_), rights.vetoes(work, round_))


@asynccontextmanager
async def _answering(
    app: App, actor: Actor, round_id: int, *, secret: bool = False
) -> AsyncIterator[tuple[Work, Round, Participant]]:
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_with_options(work, round_id)
        member = await work.member(actor)
        if round_.follows_id and not round_.participant(member.id):
            await _come_on_the_date(work, round_.follows_id, member.id)
        mine = await attendance.join(work, round_, member)
        mine.secret |= secret or member.secret
        yield work, round_, mine
        await work.changed(round_)


async def _come_on_the_date(work: Work, date_id: int, member_id: int) -> None:
    date = await round_queries.load(work.session, work.server.id, date_id)
    if date and all(each.member_id != member_id for each in date.coming):
        await lifecycle.count_head(work, date, member_id, coming=True)


def _rate(mine: Participant, item_id: int, stars: int | None) -> None:
    """A new rating leaves behind the reason for the old one, and whatever led to it."""
    key = str(item_id)
    mine.answers = _without(mine.answers, key) | ({key: stars} if stars else {})
    mine.reasons, mine.swayed = _without(mine.reasons, key), _without(mine.swayed, key)


def _without(by_item: Mapping[str, Value], key: str) -> dict[str, Value]:
    return {each: value for each, value in by_item.items() if each != key}
