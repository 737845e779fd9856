"""The complete tables of ratings on which groups are simulated."""

from collections.abc import Iterable, Iterator

import numpy as np

from argumentation.graph import Floats
from benchmarks.clubs import recurring
from benchmarks.data import DATA
from engine.seasons import Season, draw_seasons

SIZES = (3, 5, 9)
POOL = 20


def jester() -> Floats:
    scores = np.loadtxt(DATA / "jester" / "ratings.csv", delimiter=",", skiprows=1)
    return np.asarray(np.ceil((scores + 10) / 4).clip(1, 5))


def pubs() -> Floats:
    return _pub_rows()[:, 1:].clip(1, 5)


def pub_friends() -> Floats:
    """1 where two rows of `pubs` are friends, else 0."""
    rows = {int(person): row for row, person in enumerate(_pub_rows()[:, 0])}
    friends = np.zeros((len(rows), len(rows)))
    for one, other in np.loadtxt(DATA / "pubs" / "friends.csv", int, delimiter=",", skiprows=1):
        if one in rows and other in rows:
            friends[rows[one], rows[other]] = friends[rows[other], rows[one]] = 1
    return friends


def seasons(each: int, *, split: bool = False) -> Iterator[Season]:
    """This many seasons for each data set and each size of group."""
    for ratings in (jester(), pubs()):
        for size in SIZES:
            yield from draw_seasons(ratings, size, each, split=split)


def club_seasons(
    each: int, *, split: bool = False, tables: Iterable[Floats] = (), seed: int = 0
) -> list[Season]:
    """As `seasons`, but with options that come round again from a pool."""
    return [
        recurring(pool)
        for ratings in tables or (jester(), pubs())
        for size in SIZES
        for pool in draw_seasons(
            ratings, size, each, split=split, rounds=1, options=POOL, seed=seed
        )
    ]


def films() -> list[Floats]:
    """Complete tables cut from FilmTrust and MovieLens. No constant was chosen on them."""
    return [_complete("filmtrust", 4), _complete("movielens-small", 5)]


def _complete(folder: str, top: float) -> Floats:
    """Fill a pool with the film that most have rated, each time dropping those who have not."""
    rows = np.loadtxt(DATA / folder / "folds.csv", delimiter=",", skiprows=1)
    people, items = (np.unique(ids, return_inverse=True)[1] for ids in rows.T[:2])
    table = np.zeros((people.max() + 1, items.max() + 1))
    table[people, items] = np.ceil(rows[:, 2] * 5 / top)
    taken: list[int] = []
    for _ in range(POOL):
        raters = np.count_nonzero(table, axis=0)
        raters[taken] = 0
        taken.append(int(raters.argmax()))
        table = table[table[:, taken[-1]] > 0]
    return table[:, taken]


def _pub_rows() -> Floats:
    return np.loadtxt(DATA / "pubs" / "ratings.csv", delimiter=",", skiprows=1)
