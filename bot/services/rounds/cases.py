"""Members' own arguments."""

from enum import IntEnum

from bot.asking import ask
from bot.errors import NotAllowed, Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.parsing.text import check_length
from bot.services.rounds import options, removals
from bot.services.rounds.removals import Loss
from bot.services.rounds.shapes import PROCEDURES
from bot.services.runtime.workers import compute
from bot.sources.titles import normalise
from bot.store import round_queries
from bot.store.rounds import Case, Option, Round, Shape, State
from config import limits
from engine.motions.echoes import much_like


class Judgement(IntEnum):
    """What a member made of a case. Each is named after its list, and numbered for buttons."""

    AGREED = 1
    DISAGREED = 2
    PASSED = 3


def are_dealt(round_: Round) -> bool:
    return PROCEDURES[round_.shape].by_vote


def judgement_of(case: Case, member_id: int) -> Judgement | None:
    return next((how for how in Judgement if member_id in getattr(case, how.name.lower())), None)


def depth(round_: Round, case: Case) -> int:
    return 1 + (depth(round_, require(round_, case.parent_id)) if case.parent_id else 0)


def strongest_first(round_: Round) -> list[Case]:
    """Cases about the options, by how many stand behind each less how many rebut it.

    Dealt ones stay in the order in which they were made, since their standing is not yet shown.
    """
    direct = [case for case in round_.cases if not case.parent_id]
    if are_dealt(round_):
        return direct
    backing = {case.id: 1 + len(case.agreed) for case in round_.cases}
    for case in round_.cases:
        if case.parent_id:
            backing[case.parent_id] -= 1 + len(case.agreed)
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
            if is_here and live.state is State.OPEN and live.shape is not Shape.DATE:
                round_ = await work.round(live.id)
                named = [each for each in round_.options if each.item.key in said]
                found.append((round_, sorted(named, key=lambda each: -len(each.item.key))))
    return max(found, key=lambda pair: (bool(pair[1]), pair[0].id), default=None)


async def view(app: App, actor: Actor, round_id: int) -> tuple[Round, bool]:
    """A round whose cases can be read, and whether the actor may remove those of others."""
    async with app.read(actor.server_id) as work:
        round_ = await _readable(work, round_id)
        return round_, _moderates(work, actor, round_)


async def make(
    app: App, actor: Actor, round_id: int, item_id: int, text: str, *, supports: bool
) -> tuple[Round, Case]:
    """Return the new case, or the earlier one that the member chose to back instead."""
    return await _add(app, actor, round_id, Case(item_id=item_id, supports=supports, text=text))


async def rebut(
    app: App, actor: Actor, round_id: int, case_id: int, text: str
) -> tuple[Round, Case]:
    return await _add(app, actor, round_id, Case(parent_id=case_id, supports=False, text=text))


async def judge(app: App, actor: Actor, round_id: int, case_id: int, how: Judgement) -> Round:
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        rights.require_voting(actor, round_)
        await work.member(actor)
        # One that has been withdrawn since it was dealt just gives way to the next.
        for case in round_.cases:
            if case.id == case_id:
                _judge(round_, case, actor, how)
        return round_  # No message shows judgements yet, so none is out of date.


async def edit(
    app: App, actor: Actor, round_id: int, case_id: int, text: str
) -> tuple[Round, Case]:
    """Nobody is left agreeing with words that they have not read."""
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        if (case := own(round_, actor, case_id)).text != (text := _sentence(text)):
            case.text, case.edited = text, True
            case.agreed, case.disagreed, case.passed = [], [], []
            await work.changed(round_)
        return round_, case


def own(round_: Round, actor: Actor, case_id: int) -> Case:
    if (case := require(round_, case_id)).member_id != actor.id:
        raise NotAllowed("Only its author can edit a case.")
    return case


async def agree(app: App, actor: Actor, round_id: int, case_id: int) -> tuple[Round, Case]:
    """Agree with a case, or stop agreeing."""
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        case = require(round_, case_id)
        if are_dealt(round_):
            raise Refusal("Cases are weighed differently here. Find this one under All cases.")
        if case.member_id == actor.id:
            raise Refusal("That is your own case, so it already has you behind it.")
        await work.member(actor)
        case.agreed = sorted(set(case.agreed) ^ {actor.id})
        await work.changed(round_)
        return round_, case


async def withdraw(app: App, actor: Actor, round_id: int, case_id: int) -> None:
    """Remove a case and its rebuttals. Its author may while the round is open, and a moderator."""
    async with app.write(actor.server_id) as work:
        round_ = await _readable(work, round_id)
        case = require(round_, case_id)
        is_authors = case.member_id == actor.id and round_.state is State.OPEN
        if not (is_authors or _moderates(work, actor, round_)):
            raise rights.for_managers(work, actor, "its author, while the round is open")
        removals.note(work, round_, actor, Loss.CASE, [case.member_id])
        replying = {each.member_id for each in rebuttals(round_, case)} - {case.member_id}
        removals.note(work, round_, actor, Loss.REPLY, replying)
        round_.cases.remove(case)
        await work.changed(round_)


async def _readable(work: Work, round_id: int) -> Round:
    """Dealt cases are part of a record, and outlast the vote."""
    round_ = await work.round(round_id)
    return round_ if are_dealt(round_) else await rights.open_round(work, round_id)


def _moderates(work: Work, actor: Actor, round_: Round) -> bool:
    """Whoever puts a motion has a stake in it, and must not silence the other side."""
    return rights.manages(work, actor) if are_dealt(round_) else rights.steers(work, actor, round_)


async def _add(app: App, actor: Actor, round_id: int, case: Case) -> tuple[Round, Case]:
    case.text = _sentence(case.text)
    instead = await _made_already(await app.round(actor.server_id, round_id), actor, case)
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        member = await work.member(actor)
        if instead:
            _judge(round_, case := require(round_, instead), actor, Judgement.AGREED)
        else:
            _place(round_, actor, case)
            case.member = member
            round_.cases.append(case)
        if case.parent_id and are_dealt(round_):
            _judge(round_, require(round_, case.parent_id), actor, Judgement.DISAGREED, anew=False)
        await work.changed(round_)
    return round_, case


async def _made_already(round_: Round, actor: Actor, new: Case) -> int | None:
    """The id of a like case on the same side, if the member will make do with that."""
    rivals = {
        case: case.text
        for case in round_.cases
        if (case.parent_id, case.supports) == (new.parent_id, new.supports)
        and (new.parent_id or case.item_id == new.item_id)
    }
    if not (rivals and are_dealt(round_) and round_.state is State.OPEN):
        return None
    if (like := await compute(lambda: much_like(new.text, rivals))) is None:
        return None
    is_mine = like.member_id == actor.id
    can_agree = not is_mine and rights.may_vote(actor, round_)
    return ask(
        f"{'You have' if is_mine else f'{like.member.name} has'} made a case much like that:\n"
        f"“{like.text}”",
        {
            "Agree with that one" if can_agree else "Leave it at that": like.id,
            "Mine is different": None,
        },
    )


def _place(round_: Round, actor: Actor, case: Case) -> None:
    if case.parent_id:
        target = require(round_, case.parent_id)
        if depth(round_, target) >= limits.CASE_DEPTH:
            raise Refusal("This back-and-forth has gone far enough. Make a new case instead.")
        case.item_id = target.item_id
    elif case.item_id or not round_.voting_rule:
        options.require(round_, case.item_id)
    if len(round_.cases) >= limits.CASES:
        raise Refusal(f"This round has {limits.CASES} cases already. Agree with one of them.")
    if sum(each.member_id == actor.id for each in round_.cases) >= limits.CASES_PER_MEMBER:
        raise Refusal(f"You can make {limits.CASES_PER_MEMBER} cases in a round.")


def _judge(round_: Round, case: Case, actor: Actor, how: Judgement, *, anew: bool = True) -> None:
    """Unless it is `anew`, what the member has said of the case stands."""
    before = judgement_of(case, actor.id)
    if case.member_id == actor.id or not rights.may_vote(actor, round_) or (before and not anew):
        return
    if before is None and (mine := round_.participant(actor.id)):
        mine.prompts += 1
    for each in Judgement:
        others = set(getattr(case, each.name.lower())) - {actor.id}
        setattr(case, each.name.lower(), sorted(others | {actor.id} if each is how else others))


def _sentence(typed: str) -> str:
    if not (text := check_length(typed, limits.TEXT_LENGTH, "A case")):
        raise Refusal("Write a sentence for your case.")
    return text
