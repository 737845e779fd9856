"""Play several methods through the same seasons, for `palaver compare` and the benchmarks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from argumentation.graph import Floats
from engine.decide import choose
from engine.errors import PalaverError
from engine.knowledge import learn
from engine.round import Member, PastRound, Round, Style
from engine.seasons import LIES, Chooser, Conduct, Season, draw_seasons, play
from engine.social.ledger import Ledger
from engine.taste.ratings import HIGHEST, LOWEST, Scores

POOL = 2
"""A group's options come from at least this many rounds' worth of items."""


@dataclass(frozen=True)
class Result:
    """How a method fared. Satisfaction is 1 for a member's best option, and 0.25 less a star."""

    mean: float
    worst_off: float
    best_lie: str | None
    """The lie that paid most, if any paid."""
    lie_gain: float | None
    """None if no lie was tried."""


@dataclass(frozen=True)
class Fixtures:
    """Seasons drawn from a table of ratings."""

    seasons: list[Season]
    estimated: float
    """The share of the groups' ratings that the table lacked, and that were estimated."""


def assess(
    chooser: Chooser,
    seasons: Sequence[Season],
    lies: Mapping[str, Conduct] = LIES,
    played: Callable[[], object] = lambda: None,
) -> Result:
    """Play each season honestly, and again with its first member telling each lie."""
    honest, gains = [], dict.fromkeys(lies, 0.0)
    for season in seasons:
        honest.append(play(season, chooser))
        for name, lie in lies.items():
            gains[name] += float(play(season, chooser, lie)[0] - honest[-1][0]) / len(seasons)
        played()
    best = max((name for name in gains if gains[name] > 1e-9), key=gains.__getitem__, default=None)
    return Result(
        mean=float(np.mean([each.mean() for each in honest])),
        worst_off=float(np.mean([each.min() for each in honest])),
        best_lie=best,
        lie_gain=max(0.0, *gains.values()) if lies else None,
    )


def as_club(
    method: str, aggregator: str = "average", *, social: bool = False, keeps_ledger: bool = True
) -> Chooser:
    """Choose as a club does, keeping its ledger and its past picks with feedback.

    `social` members have random styles and trust, the same for every method. Others are neutral.
    """

    def chooser(season: Season, conduct: Conduct) -> list[int]:
        people = _people(season, social=social)
        if conduct.style != Style():
            people["0"] = people["0"].model_copy(update={"style": conduct.style})
        told = {"0": conduct.feedback} if conduct.feedback else {}
        ledger, past, winners = Ledger(), list[PastRound](), list[int]()
        for number, (stars, items) in enumerate(zip(season.stars, season.items, strict=True)):
            options = tuple(map(str, items))
            members = {
                id_: member.model_copy(update={"ratings": dict(zip(options, given, strict=True))})
                for (id_, member), given in zip(people.items(), stars.tolist(), strict=True)
            }
            round_ = Round(
                options=options,
                members=members,
                method=method,
                aggregator=aggregator,
                seed=season.seed + number,
                ledger=ledger,
                keeps_ledger=keeps_ledger,
                past=tuple(past),
                feedback=past[-1].feedback if past else {},
            )
            [winner], ledger = choose(round_)
            felt = {id_: member.ratings[winner] for id_, member in members.items()} | told
            past.append(PastRound(members=tuple(members), picks=(winner,), feedback=felt))
            winners.append(options.index(winner))
        return winners

    return chooser


def regulars(ratings: Scores) -> list[str]:
    """Those who have rated enough to prefer one thing to another."""
    return sorted(id_ for id_, rated in ratings.items() if len(rated) > 1)


def draw_fixtures(
    ratings: Scores, *, size: int, count: int, rounds: int, options: int, seed: int
) -> Fixtures:
    """Draw groups from a table that may have gaps, and give each the items it knows best."""
    people = regulars(ratings)
    if len(people) < size:
        raise PalaverError(
            f"Groups of {size} need that many members with two ratings or more, and this table "
            f"has {len(people)}. Give a table that names who gave each rating, or a smaller size."
        )
    random, knowledge = np.random.default_rng(seed), None
    seasons, gaps = list[Season](), []
    for _ in range(count):
        group = [people[row] for row in random.choice(len(people), size, replace=False)]
        items, stars = _best_known([ratings[id_] for id_ in group], POOL * options)
        missing = np.isnan(stars)
        if missing.any():
            knowledge = knowledge or learn(ratings)
            stars[missing] = knowledge.estimate(group, items)[missing].clip(LOWEST, HIGHEST)
        lot = int(random.integers(2**31))
        seasons += draw_seasons(stars, size, 1, rounds=rounds, options=options, seed=lot)
        gaps.append(missing.mean())
    return Fixtures(seasons, float(np.mean(gaps)))


def _best_known(group: Sequence[Mapping[str, float]], fewest: int) -> tuple[list[str], Floats]:
    """The items that all have rated, topped up with those that most have. Gaps are NaN."""
    items = sorted(set[str]().union(*group))
    stars = np.array([[rated.get(item, np.nan) for item in items] for rated in group])
    gaps = np.isnan(stars).sum(axis=0)
    kept = np.argsort(gaps, kind="stable")[: max(fewest, int((gaps == 0).sum()))]
    return [items[column] for column in kept], stars[:, kept]


def _people(season: Season, *, social: bool) -> dict[str, Member]:
    ids = [str(row) for row in range(season.stars.shape[1])]
    if not social:
        return dict.fromkeys(ids, Member())
    random = np.random.default_rng(season.seed)
    return {
        id_: Member(
            style=Style.model_validate(
                {m: int(random.integers(-1, 2)) for m in Style.model_fields}
            ),
            trusts={other: random.random() for other in ids if other != id_},
        )
        for id_ in ids
    }
