"""What a proxy asks its member in private. It follows only from what that member may know."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import engine
from bot.errors import Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.rounds import lifecycle, memory, options
from bot.services.rounds.answers import answer_of
from bot.services.rounds.engine_input import for_engine
from bot.services.rounds.shapes import PROCEDURES
from bot.services.rounds.shapes.motion import next_case
from bot.store import ratings
from bot.store.members import Member
from bot.store.rounds import Case, Option, Participant, Round
from config import limits
from config.kinds import Kind
from engine.limits import is_past_limits
from engine.schema import DISLIKED, HIGHEST
from engine.taste.questions import worth_asking

MOST_QUESTIONS, MOST_PROMPTS = 2, 3
_ARGUMENTS_TRIED = 3
_FORM_PATIENCE_SECONDS = 0.5
"""A form cannot be put on hold. After this, its options are chosen from the round alone."""


@dataclass(frozen=True)
class Question:
    """How do you feel about this option?"""

    option: Option
    argument: engine.Pitch | None


@dataclass(frozen=True)
class ReasonWanted:
    """Why do you feel so strongly about it?"""

    option: Option
    favours: bool
    reasons: dict[str, engine.Reason]


@dataclass(frozen=True)
class FeedbackWanted:
    """How was the club's last pick?"""

    option: Option


@dataclass(frozen=True)
class CaseDealt:
    """Is this a fair point?"""

    case: Case


Prompt = Question | ReasonWanted | FeedbackWanted | CaseDealt


@dataclass(frozen=True)
class LimitCheck:
    """What a member's limits make of a round's options."""

    ruled_out: list[Option]
    unchecked: dict[str, list[Option]]
    """By the fact that they lack: "length" or "tags"."""


@dataclass(frozen=True)
class Receipt:
    """Where a member stands in an open round, for their eyes only."""

    round: Round
    member: Member
    answer: engine.Answer
    vetoes: int
    limits: LimitCheck
    prompt: Prompt | None
    has_more: bool
    """Whether there is a question that they have not asked to hear."""
    is_known: bool | None
    """Whether their proxy has ratings or past answers of theirs to go by, if it has a say."""
    all_in: bool
    lifted: Sequence[int]
    """The vetoes that have just been taken back, or moved."""


@dataclass(frozen=True)
class RatingForm:
    """What a rating form should ask."""

    round: Round
    options: list[Option]
    answer: engine.Answer


async def receipt(
    app: App,
    actor: Actor,
    round_: Round,
    *,
    just_rated: Sequence[int] = (),
    lifted: Sequence[int] = (),
    insists: bool = False,
    about: Option | None = None,
) -> Receipt:
    """The member's answer, with one prompt. Whoever `insists` is asked past the usual number."""
    if PROCEDURES[round_.shape].by_vote:
        return await _without_a_proxy(app, actor, round_, about)
    kind, me = app.kind(round_.kind), str(actor.id)
    async with app.read(actor.server_id) as work:
        mine = await _mine(work, actor, round_)
        engine_round = await for_engine(work, round_, viewer=mine)
        prompt: Prompt | None = None
        if mine.prompts < MOST_PROMPTS and not insists:
            prompt = await _feedback_wanted(work, round_, mine)
            prompt = prompt or _reason_wanted(kind, round_, mine, just_rated)
        all_in = await lifecycle.is_all_in(work, round_)
        earlier = (past.answers[me] for past in engine_round.past if me in past.answers)
        is_known = any(not each.is_empty for each in earlier) or await ratings.exist(
            work.session, actor.server_id, round_.kind, actor.id
        )
    has_more = False
    if insists or (mine.prompts < MOST_PROMPTS and mine.questions < MOST_QUESTIONS):
        prompt = prompt or await _question(work, actor, round_, engine_round, about)
    elif not prompt:
        knowledge = await _known(work, actor, round_)
        has_more = bool(await asyncio.to_thread(worth_asking, engine_round, me, knowledge))
    return Receipt(
        round=round_,
        member=mine.member,
        answer=engine_round.answer(me),
        vetoes=rights.vetoes(work, round_),
        limits=_check_limits(round_, engine_round, mine.member),
        prompt=prompt,
        has_more=has_more,
        is_known=is_known,
        all_in=all_in,
        lifted=lifted,
    )


async def ask(app: App, actor: Actor, round_id: int, item_id: int | None = None) -> Receipt:
    """A question that the member asked for: about this option, or else the next."""
    async with app.read(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
    about = options.require(round_, item_id) if item_id else None
    return await receipt(app, actor, round_, insists=True, about=about)


async def rating_form(
    app: App, actor: Actor, round_id: int, chosen: Sequence[int] = ()
) -> RatingForm:
    """The chosen options, else all of a short list, else those whose answers matter most."""
    async with app.read(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        mine = await _mine(work, actor, round_)
        ids = list(chosen) or [option.item_id for option in round_.options]
        engine_round = (
            await for_engine(work, round_, viewer=mine) if len(ids) > limits.FORM_OPTIONS else None
        )
    if engine_round:
        knowledge = None
        with suppress(TimeoutError):
            async with asyncio.timeout(_FORM_PATIENCE_SECONDS):
                knowledge = await _known(work, actor, round_)
        ranked = await asyncio.to_thread(
            engine.questions_for, engine_round, str(actor.id), knowledge
        )
        tapped = [item_id for item_id in mine.ticks if str(item_id) not in mine.answers][:1]
        ids = list(dict.fromkeys([*tapped, *map(int, ranked), *ids]))[: limits.FORM_OPTIONS]
    if not (asked := [option for option in round_.options if option.item_id in ids]):
        raise Refusal("Those options have been removed from the round.")
    return RatingForm(round_, asked, answer_of(round_, mine))


def reasons_for(kind: Kind, mine: Participant, item_id: int) -> dict[str, engine.Reason]:
    """The reasons that fit a member's rating of an option. Only a strong one has any."""
    stars = mine.answers.get(str(item_id))
    if stars is None or DISLIKED < stars < HIGHEST:
        return {}
    return {id_: each for id_, each in kind.reasons.items() if each.favours == (stars == HIGHEST)}


async def _mine(work: Work, actor: Actor, round_: Round) -> Participant:
    """The actor's place in the round, or the one that they would have on joining it."""
    if mine := round_.place_of(actor.id):
        return mine
    member = await work.session.get(Member, (actor.server_id, actor.id))
    return Participant.new(member or Member.new(actor.server_id, actor.id, actor.name))


async def _without_a_proxy(app: App, actor: Actor, round_: Round, about: Option | None) -> Receipt:
    """Where only given answers count, nothing is guessed, and the prompts are members' cases."""
    async with app.read(actor.server_id) as work:
        mine = await _mine(work, actor, round_)
    prompt: Prompt | None = Question(about, None) if about else None
    if not prompt and round_.cases and mine.prompts < limits.CASES_DEALT:
        case = await asyncio.to_thread(next_case, round_, actor.id)
        prompt = CaseDealt(case) if case else None
    return Receipt(
        round=round_,
        member=mine.member,
        answer=answer_of(round_, mine),
        vetoes=0,
        limits=LimitCheck([], {}),
        prompt=prompt,
        has_more=False,
        is_known=None,
        all_in=False,
        lifted=(),
    )


async def _known(work: Work, actor: Actor, round_: Round) -> engine.Knowledge:
    about = {option.item_id for option in round_.options}
    return await work.app.tastes.shown(work.server, round_.kind, actor.sight, about)


async def _question(
    work: Work, actor: Actor, round_: Round, engine_round: engine.Round, about: Option | None
) -> Question | None:
    knowledge, me = await _known(work, actor, round_), str(actor.id)

    def choose() -> Question | None:
        items = [str(about.item_id)] if about else worth_asking(engine_round, me, knowledge)
        asked = [
            Question(
                options.require(round_, int(item)),
                engine.best_argument(engine_round, me, item, knowledge),
            )
            for item in items[:_ARGUMENTS_TRIED]
        ]
        return max(asked, key=lambda each: _could_sway(each, engine_round, me), default=None)

    return await asyncio.to_thread(choose)


def _could_sway(question: Question, round_: engine.Round, me: str) -> bool:
    """Whether someone has spoken tonight against what the member has said of the option so far.

    A new answer is then likelier, so the question goes before others that matter a little more.
    """
    item, argument = str(question.option.item_id), question.argument
    if argument is None or argument.favours == round_.answer(me).likes(item):
        return False
    has_reason = any(each.named and item in each.reasons for each in round_.members.values())
    return has_reason or any(case.target == item for case in round_.cases)


def _reason_wanted(
    kind: Kind, round_: Round, mine: Participant, just_rated: Sequence[int]
) -> ReasonWanted | None:
    """About the lowest rating if there is a choice, since objections tell the most."""
    strong = [item_id for item_id in just_rated if reasons_for(kind, mine, item_id)]
    if not strong:
        return None
    item_id = min(strong, key=lambda each: mine.answers[str(each)])
    favours = mine.answers[str(item_id)] == HIGHEST
    return ReasonWanted(options.require(round_, item_id), favours, reasons_for(kind, mine, item_id))


async def _feedback_wanted(work: Work, round_: Round, mine: Participant) -> FeedbackWanted | None:
    pick = None if mine.prompts else await memory.unrated_pick(work, round_, mine.member_id)
    return FeedbackWanted(pick) if pick else None


def _check_limits(round_: Round, engine_round: engine.Round, member: Member) -> LimitCheck:
    me = engine_round.members[str(member.id)]
    items = {option: engine_round.items[str(option.item_id)] for option in round_.options}
    ruled_out = [option for option, item in items.items() if is_past_limits(item, me)]
    left = {option: item for option, item in items.items() if option not in ruled_out}
    unchecked = {
        "length": [option for option, item in left.items() if me.max_minutes and not item.minutes],
        "tags": [option for option, item in left.items() if me.avoids and not item.tags],
    }
    return LimitCheck(ruled_out, {fact: some for fact, some in unchecked.items() if some})
