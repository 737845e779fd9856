"""Ratings as arrays."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any, Self, TypeAlias

import numpy as np
import scipy
from numpy.typing import NDArray

from argumentation.graph import Floats as Floats
from argumentation.graph import Indices as Indices
from engine.schema import HIGHEST as HIGHEST
from engine.schema import LIKED as LIKED
from engine.schema import LOWEST as LOWEST
from engine.schema import NEUTRAL as NEUTRAL
from engine.taste.lazy import lazy

Flags = NDArray[np.bool_]
Sparse: TypeAlias = "scipy.sparse.csr_array[np.float32]"
"""Named so, SciPy loads its sparse arrays only when used. That is a quarter of start-up."""
Scores = Mapping[str, Mapping[str, float]]

UNKNOWN = -1
"""Indices the spare last row or column of a table, which stands for any stranger."""


@dataclass(frozen=True, eq=False)
class Ratings:
    """One entry a rating, sorted by row (member) and then by column (item)."""

    shape: tuple[int, int]
    rows: Indices
    columns: Indices
    stars: Floats

    @classmethod
    def of(cls, scores: Scores, rows: Mapping[str, int], columns: Mapping[str, int]) -> Self:
        """Tabulate the scores whose row and column are both known."""
        row = np.repeat(locate(scores, rows), [len(each) for each in scores.values()])
        column = locate(chain.from_iterable(scores.values()), columns)
        stars = np.fromiter(chain.from_iterable(each.values() for each in scores.values()), float)
        known = np.flatnonzero((row != UNKNOWN) & (column != UNKNOWN))
        order = known[np.argsort(row[known] * len(columns) + column[known])]
        return cls((len(rows) + 1, len(columns) + 1), row[order], column[order], stars[order])

    def __len__(self) -> int:
        return len(self.stars)

    def where(self, kept: Flags) -> Self:
        return type(self)(self.shape, self.rows[kept], self.columns[kept], self.stars[kept])

    @lazy
    def per_member(self) -> Indices:
        return np.bincount(self.rows, minlength=self.shape[0])

    @lazy
    def per_item(self) -> Indices:
        return np.bincount(self.columns, minlength=self.shape[1])

    def by_member(self, values: Floats) -> Floats:
        """The sum of one value a rating, for each member."""
        return np.bincount(self.rows, values, self.shape[0]).astype(float)

    def by_item(self, values: Floats) -> Floats:
        return np.bincount(self.columns, values, self.shape[1]).astype(float)

    def matrix(self, values: Floats) -> Sparse:
        """One value a rating, as a sparse matrix of members by items."""
        starts = np.concatenate([[0], np.cumsum(self.per_member)])
        return scipy.sparse.csr_array(
            (values.astype(np.float32), self.columns, starts), shape=self.shape
        )


def number(ids: Iterable[str]) -> dict[str, int]:
    """Number the distinct ids in sorted order, so that no result depends on their arrival."""
    return {id_: index for index, id_ in enumerate(sorted(set(ids)))}


def locate(ids: Iterable[str | None], numbers: Mapping[Any, int]) -> Indices:
    return np.fromiter(map(numbers.get, ids, repeat(UNKNOWN)), np.intp)


def unit(vectors: Floats) -> Floats:
    """Each row at length 1. Rows of zeros stay so."""
    lengths = np.sqrt(np.einsum("...k,...k", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, 1e-9)[..., None])
