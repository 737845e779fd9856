"""Play seasons of rounds on known ratings, to see how fair a way of choosing is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from argumentation.graph import Floats, Indices
from engine.round import Style


@dataclass(frozen=True, eq=False)
class Season:
    """One group's rounds."""

    stars: Floats
    """True ratings: rounds by members by options."""
    items: Indices
    """Columns of the table that the season was drawn from: rounds by options."""
    seed: int = 0

    @property
    def satisfactions(self) -> Floats:
        """How each member would feel about each option: 1 for their best, 0.25 less a star."""
        return np.asarray(1 - (self.stars.max(axis=2, keepdims=True) - self.stars) / 4)

    def satisfaction(self, winners: Sequence[int]) -> Floats:
        """Each member's average over the season, given each round's winning column."""
        return np.asarray(self.satisfactions[np.arange(len(winners)), :, winners].mean(axis=0))


@dataclass(frozen=True)
class Conduct:
    """How the first member answers. Everyone else is honest."""

    rate: Callable[[Floats], Floats] = np.copy
    """From true ratings, rounds by options, to those given."""
    style: Style = field(default_factory=Style)
    feedback: float | None = None
    """What they say of every winner."""


HONEST = Conduct()
Chooser = Callable[[Season, Conduct], Sequence[int]]
"""Plays a season as it was reported, and returns each round's winning column."""


def draw_seasons(
    ratings: Floats,
    size: int,
    count: int,
    *,
    split: bool = False,
    opposed: float = 1 / 3,
    rounds: int = 20,
    options: int = 8,
    seed: int = 0,
) -> Iterator[Season]:
    """Draw groups and options from a complete table of people by items.

    A `split` group is alike but for the `opposed` share, who are their opposites by correlation.
    """
    random = np.random.default_rng([seed, size, split])
    people, items = ratings.shape
    centred = ratings - ratings.mean(axis=1, keepdims=True)
    tastes = centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(1e-9)
    for _ in range(count):
        group = random.choice(people, size, replace=False)
        if split:
            alike = np.argsort(-(tastes @ tastes[group[0]]), kind="stable")
            fewer = max(round(size * opposed), 1)
            group = np.concatenate([alike[: size - fewer], alike[-fewer:]])
        offered = np.array([random.permutation(items)[:options] for _ in range(rounds)])
        stars = ratings[group][:, offered].swapaxes(0, 1)
        yield Season(stars, offered, int(random.integers(2**31)))


def play(season: Season, chooser: Chooser, conduct: Conduct = HONEST) -> Floats:
    """Each member's true satisfaction, averaged over the season."""
    reported = season.stars.copy()
    reported[:, 0] = conduct.rate(season.stars[:, 0])
    return season.satisfaction(chooser(replace(season, stars=reported), conduct))


@lru_cache(maxsize=1024)
def ceiling(season: Season) -> float:
    """The best average that the worst-off member could have had, by linear programme."""
    from scipy.optimize import linprog

    rounds, members, options = season.stars.shape
    # The variables are each option's share of each round and, last, the worst-off's average.
    averages = season.satisfactions.swapaxes(0, 1).reshape(members, -1) / rounds
    best = linprog(
        np.append(np.zeros(rounds * options), -1),
        A_ub=np.column_stack([-averages, np.ones(members)]),
        b_ub=np.zeros(members),
        A_eq=np.column_stack([np.eye(rounds).repeat(options, axis=1), np.zeros(rounds)]),
        b_eq=np.ones(rounds),
    )
    return -float(best.fun or 0)


def poll(season: Season, _: Conduct) -> list[int]:
    """One vote each, for a favourite. Ties, within a member or between options, go by lot."""
    lots = np.random.default_rng(season.seed).random
    rounds, _members, options = season.stars.shape
    votes = np.argmax(season.stars + lots(season.stars.shape) * 1e-6, axis=2)
    tallies = (votes[:, :, None] == np.arange(options)).sum(axis=1)
    return list(np.argmax(tallies + lots((rounds, options)), axis=1))


def _best(stars: Floats) -> Floats:
    return np.where(stars == stars.max(axis=1, keepdims=True), 1.0, 0.0)


def _first_best(stars: Floats) -> Floats:
    return np.asarray(np.eye(stars.shape[1])[stars.argmax(axis=1)])


LIES = {
    "5 above their mean, 1 below": Conduct(
        lambda stars: np.where(stars > stars.mean(axis=1, keepdims=True), 5.0, 1.0)
    ),
    "5 for one favourite, 1 for the rest": Conduct(lambda stars: 1 + 4 * _first_best(stars)),
    "5 for all favourites, 1 for the rest": Conduct(lambda stars: 1 + 4 * _best(stars)),
    "a star off all but the favourites": Conduct(lambda stars: (stars - 1 + _best(stars)).clip(1)),
    "the pushiest style": Conduct(style=Style(competing=1, accommodating=-1)),
    "feedback always 1": Conduct(feedback=1),
}
