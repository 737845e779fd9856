"""Ratings as arrays, with the items' tags and the members' trust beside them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]
Scores = Mapping[str, Mapping[str, float]]

LOWEST, NEUTRAL, HIGHEST = 1.0, 3.0, 5.0
LIKED = 4.0
UNKNOWN = -1


@dataclass(frozen=True, eq=False)
class Ratings:
    """One entry a rating, sorted by row (member) and then by column (item)."""

    shape: tuple[int, int]
    rows: Indexes
    columns: Indexes
    stars: Floats

    @classmethod
    def of(cls, scores: Scores, rows: Mapping[str, int], columns: Mapping[str, int]) -> "Ratings":
        """Tabulate the scores whose row and column are both known."""
        row = np.repeat(locate(scores, rows), [len(each) for each in scores.values()])
        column = locate(chain.from_iterable(scores.values()), columns)
        stars = np.fromiter(chain.from_iterable(each.values() for each in scores.values()), float)
        known = np.flatnonzero((row != UNKNOWN) & (column != UNKNOWN))
        order = known[np.argsort(row[known] * len(columns) + column[known], kind="stable")]
        return cls((len(rows), len(columns)), row[order], column[order], stars[order])

    def __len__(self) -> int:
        return len(self.stars)

    def where(self, kept: Flags) -> "Ratings":
        return replace(
            self, rows=self.rows[kept], columns=self.columns[kept], stars=self.stars[kept]
        )

    @cached_property
    def per_member(self) -> Indexes:
        return np.bincount(self.rows, minlength=self.shape[0])

    @cached_property
    def per_item(self) -> Indexes:
        return np.bincount(self.columns, minlength=self.shape[1])

    def matrix(self, values: Floats) -> csr_array:
        """One value a rating, as a sparse matrix of members by items."""
        starts = np.concatenate([[0], np.cumsum(self.per_member)])
        return csr_array((values, self.columns, starts), shape=self.shape)


def number(ids: Iterable[str]) -> dict[str, int]:
    """Number the distinct ids in sorted order, so that no result depends on their arrival."""
    return {id_: index for index, id_ in enumerate(sorted(set(ids)))}


def locate(ids: Iterable[str | None], numbers: Mapping[str, int]) -> Indexes:
    return np.fromiter(map(numbers.get, ids, repeat(UNKNOWN)), np.intp)  # type: ignore[arg-type]
