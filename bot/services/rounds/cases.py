"""Members' own arguments."""

from bot.errors import Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.parsing.text import check_length
from bot.services.rounds import options
from bot.sources.titles import normalise
from bot.store import round_queries
from bot.store.rounds import Case, Option, Round, Shape, State
from config import limits


def strongest_first(round_: Round) -> list[Case]:
    """Cases about the options, by how many stand behind each less how many rebut it."""
    backing = {case.id: 1 + len(case.agreed) for case in round_.cases}
    for case in round_.cases:
        if case.parent_id:
            backing[case.parent_id] -= 1 + len(case.agreed)
    direct = [case for case in round_.cases if not case.parent_id]
    return sorted(direct, key=lambda case: -backing[case.id])


def rebuttals(round_: Round, case: Case) -> list[Case]:
    """All that was said in reply to a case, each followed by the replies to it."""
    direct = [each for each in round_.cases if each.parent_id == case.id]
    return [each for reply in direct for each in (reply, *rebuttals(round_, reply))]


def require(round_: Round, case_id: int) -> Case:
    if case := next((case for case in round_.cases if case.id == case_id), None):
        return case
    raise Refusal("That case is no longer part of the round.")


async def subject_of(app: App, actor: Actor, text: str) -> tuple[Round, list[Option]] | None:
    """The channel's open round that a chat message is likeliest about, and the options it names."""
    said, found = normalise(text), []
    async with app.read(actor.server_id) as work:
        for live in await round_queries.live(work.session, actor.server_id):
            is_here = live.channel_id in (actor.channel_id, actor.home_id)
            if is_here and live.state is State.OPEN and live.shape is Shape.PICK:
                round_ = await work.round(live.id)
                named = [each for each in round_.options if each.item.key in said]
                found.append((round_, sorted(named, key=lambda each: -len(each.item.key))))
    return max(found, key=lambda pair: (bool(pair[1]), pair[0].id), default=None)


async def make(
    app: App, actor: Actor, round_id: int, item_id: int, text: str, *, supports: bool
) -> tuple[Round, Case]:
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        options.require(round_, item_id)
        return await _add(work, actor, round_, Case(item_id=item_id, supports=supports, text=text))


async def rebut(
    app: App, actor: Actor, round_id: int, case_id: int, text: str
) -> tuple[Round, Case]:
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        target = require(round_, case_id)
        if _depth(round_, target) >= limits.CASE_DEPTH:
            raise Refusal("This back-and-forth has gone far enough. Make a new case instead.")
        rebuttal = Case(item_id=target.item_id, parent_id=case_id, supports=False, text=text)
        return await _add(work, actor, round_, rebuttal)


async def agree(app: App, actor: Actor, round_id: int, case_id: int) -> tuple[Round, Case]:
    """Agree with a case, or stop agreeing."""
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        case = require(round_, case_id)
        if case.member_id == actor.id:
            raise Refusal("That is your own case, so it already has you behind it.")
        await work.member(actor)
        case.agreed = sorted(set(case.agreed) ^ {actor.id})
        await work.changed(round_)
        return round_, case


async def withdraw(app: App, actor: Actor, round_id: int, case_id: int) -> None:
    """Remove a case and its rebuttals. Its author may, and whoever steers the round."""
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        case = require(round_, case_id)
        if case.member_id != actor.id:
            rights.require_steering(work, actor, round_)
        round_.cases.remove(case)
        await work.changed(round_)


async def _add(work: Work, actor: Actor, round_: Round, case: Case) -> tuple[Round, Case]:
    case.text = check_length(case.text, limits.TEXT_LENGTH, "A case")
    if not case.text:
        raise Refusal("Write a sentence for your case.")
    if len(round_.cases) >= limits.CASES:
        raise Refusal(f"This round has {limits.CASES} cases already. Agree with one of them.")
    if sum(each.member_id == actor.id for each in round_.cases) >= limits.CASES_PER_MEMBER:
        raise Refusal(f"You can make {limits.CASES_PER_MEMBER} cases in a round.")
    case.member = await work.member(actor)
    round_.cases.append(case)
    await work.changed(round_)
    return round_, case


def _depth(round_: Round, case: Case) -> int:
    return 1 + (_depth(round_, require(round_, case.parent_id)) if case.parent_id else 0)
