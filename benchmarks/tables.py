"""The complete tables of ratings on which groups are simulated."""

from collections.abc import Iterator

import numpy as np

from argumentation.graph import Floats
from benchmarks.data import DATA
from engine.seasons import Season, draw_seasons

SIZES = (3, 5, 9)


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


def _pub_rows() -> Floats:
    return np.loadtxt(DATA / "pubs" / "ratings.csv", delimiter=",", skiprows=1)
