"""What proxies remember of a club's earlier rounds."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from operator import attrgetter

from pydantic_core import from_json

import engine
from bot.services.app import Work
from bot.services.rounds.answers import ballot
from bot.services.runtime.workers import in_proportion
from bot.store import history, ratings
from bot.store.clubs import Club
from bot.store.history import Answered, Offered, Said
from bot.store.rounds import Option, Round

_ROUNDS = 30
_ANSWERS, _OPTIONS = 1500, 600
"""A large club remembers fewer rounds, so that a tap there is answered as quickly."""
_TIME_TO_TRY_IT = timedelta(hours=3)
_WEEKS = {1: "a week", 2: "two weeks", 3: "three weeks", 4: "a month"}


@dataclass(frozen=True)
class Memory:
    """Earlier rounds, oldest first, and the options that they offered."""

    rounds: tuple[engine.PastRound, ...]
    options: list[Offered]


async def recall(
    work: Work, club: Club, kind: str, member_ids: Collection[int], confiding: Collection[int] = ()
) -> Memory:
    """What these members answered before, and how those who are `confiding` found the picks."""
    most = min(_ROUNDS, _ANSWERS // max(len(member_ids), 1))
    rounds = await history.remembered(work.session, club, kind, most, _OPTIONS)
    offered = await history.offered(work.session, rounds)
    answers = await history.answers(work.session, rounds, member_ids)
    felt = await ratings.felt(work.session, list(offered))
    picks = {round_id: _winners(options) for round_id, options in offered.items()}

    def describe() -> list[engine.PastRound]:
        return [
            engine.PastRound(
                options=tuple(str(option.item_id) for option in offered[round_.id]),
                picks=tuple(str(option.item_id) for option in picks[round_.id]),
                answers={str(each.member_id): _answer(round_, each) for each in answers[round_.id]},
                when=_when(round_.closes_at, work.now) if ago else "last time",
                suggested_by=str(picks[round_.id][0].added_by or round_.starter_id or "") or None,
                feedback={
                    id_: stars
                    for id_, stars in felt.get(round_.id, {}).items()
                    if int(id_) in confiding
                },
            )
            for ago, round_ in enumerate(rounds)
        ]

    cells = sum(len(offered[id_]) * len(answers[id_]) for id_ in offered)
    past = await in_proportion(describe, cells)
    return Memory(
        tuple(past[::-1]), [each for round_ in rounds[::-1] for each in offered[round_.id]]
    )


async def unrated_pick(work: Work, round_: Round, member_id: int) -> Option | None:
    """The club's last pick, if the member took part and is to be asked in private how it was."""
    session = work.session
    for last in await history.remembered(session, round_.club, round_.kind, 1, _OPTIONS):
        wait = min(work.settings.feedback_after, _TIME_TO_TRY_IT)
        is_due = last.feedback_in_reply and work.now >= (last.event_at or last.closes_at) + wait
        if is_due and (await history.answers(session, [last], [member_id]))[last.id]:
            given = await ratings.feedback_on(session, last.id)
            rated = {rating.item_id for rating in given if rating.member_id == member_id}
            for pick in _winners((await history.offered(session, [last]))[last.id]):
                if pick.item_id not in rated:
                    return await session.get(Option, (last.id, pick.item_id))
    return None


def _winners(options: list[Offered]) -> list[Offered]:
    return sorted((each for each in options if each.pick is not None), key=attrgetter("pick"))


def _answer(round_: Round, participant: Answered) -> engine.Answer:
    """It may be cited if it was open, and the member knew that or allows it anyway."""
    may_cite = round_.may_be_cited or participant.cites
    return _parsed(participant.said, named=may_cite and not round_.hides(participant))


@lru_cache(maxsize=_ANSWERS + 500)
def _parsed(said: tuple[str, ...], *, named: bool) -> engine.Answer:
    """Every tap reads the same answers. Kept by their text, they are nobody's and never stale."""
    return engine.Answer(**ballot(Said(*map(from_json, said))), named=named)


def _when(then: datetime, now: datetime) -> str:
    days = (now - then) / timedelta(days=1)
    if days < 5:
        return "the other day" if days >= 1 else "earlier"
    if words := _WEEKS.get(round(days / 7)):
        return f"{words} ago"
    return f"in {then:%B}" if days < 300 else f"in {then:%B %Y}"
