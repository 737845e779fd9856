"""A club's past picks, and how fairly they fell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import cast, get_args

from bot.services.app import Actor, App
from bot.services.clubs import channels
from bot.services.parsing import zones
from bot.services.parsing.days import say_day
from bot.store import history, motions
from bot.store.base import Json
from bot.store.clubs import Club
from bot.store.ratings import Rating
from bot.store.rounds import Round, Shape
from engine.public.view import Turn
from engine.tuning import CROWD

PAGE = 10
CHARTED = 40
TURNS: tuple[Turn, ...] = get_args(Turn)

_SEARCHED = 200
_LONGEST_CHOICE = 100
_RECEPTIONS = ((4, "a hit"), (3.4, "went down well"), (2.6, "a mixed reception"), (0, "fell flat"))


@dataclass(frozen=True)
class Past:
    """A round on record, with only the winners among its options."""

    round: Round
    receptions: Mapping[int, str | None]
    """What may be said in public of how each winner went, by item id."""
    result: Json | None = None
    """What is stored of a motion that was counted."""


@dataclass(frozen=True)
class Page:
    """Some of a club's rounds, the latest first."""

    club: Club
    rounds: list[Past]
    number: int
    total: int


@dataclass(frozen=True)
class Fairness:
    """How open answers have fared in one ledger, by name, for those who took part most."""

    club: Club
    kind: str
    turns: Sequence[tuple[str, Mapping[Turn, int]]]


async def page(app: App, actor: Actor, club_id: int, number: int) -> Page:
    async with app.read(actor.server_id) as work:
        club = await channels.club(work, club_id)
        total = await history.count(work.session, club.id)
        number = min(number, max(total - 1, 0) // PAGE)
        rounds = await history.page(work.session, club.id, number * PAGE, PAGE)
        results = await motions.results(
            work.session, [each.id for each in rounds if each.shape is Shape.MOTION]
        )
        given: dict[int, dict[int, list[Rating]]] = {round_.id: {} for round_ in rounds}
        for rating in await history.feedback(work.session, list(given)):
            given[rating.round_id].setdefault(rating.item_id, []).append(rating)
    past = [
        Past(
            round_,
            {item_id: _reception(each) for item_id, each in given[round_.id].items()},
            results.get(round_.id),
        )
        for round_ in rounds
    ]
    return Page(club, past, number, total)


async def fairness(app: App, actor: Actor, club_id: int, typed_kind: str) -> Fairness:
    async with app.read(actor.server_id) as work:
        club = await channels.club(work, club_id)
        kind = app.find_kind(typed_kind) if typed_kind else await channels.usual_kind(work, club)
        counted = await history.turns(work.session, club.id, kind)
    regulars = sorted(counted, key=lambda member: -sum(counted[member].values()))[:CHARTED]
    regulars.sort(key=lambda member: member[1].casefold())
    turns = [(name, cast("dict[Turn, int]", counted[id_, name])) for id_, name in regulars]
    return Fairness(club, kind, turns)


async def recent_picks(app: App, actor: Actor, club_id: int) -> list[tuple[str, int]]:
    """Labels with their round's id, the latest first. A vote is among them if it has a time.

    What picked no title, such as a date, goes by its day and its topic.
    """
    async with app.read(actor.server_id) as work:
        club = await channels.club(work, club_id)
        rounds = await history.last_settled(work.session, club.id, _SEARCHED)
    picks = (each for each in rounds if each.shape is Shape.PICK or each.event_at)
    return [(label, round_.id) for round_ in picks for label in _labels(round_)]


def _labels(round_: Round) -> list[str]:
    if round_.winners or round_.event_at is None:
        return [option.label for option in round_.winners]
    day = zones.local_day(round_.event_at, round_.time_zone)
    return [f"{say_day(day)}: {round_.topic}"[:_LONGEST_CHOICE].strip()]


def _reception(feedback: Sequence[Rating]) -> str | None:
    """Anyone can subtract the reactions, so private answers count only as a crowd of their own."""
    public = [rating.stars for rating in feedback if rating.by_reaction]
    private = [rating.stars for rating in feedback if not rating.by_reaction]
    stars = public + (private if len(private) >= CROWD else [])
    if len(stars) < 2:
        return None
    return next(words for least, words in _RECEPTIONS if fmean(stars) >= least)
