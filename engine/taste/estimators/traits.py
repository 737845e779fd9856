"""Members and items as uncertain vectors, and how ratings make them more certain.

A rating is the mean + the two biases + the dot product of the two sides' factors. Updating each
side in turn is alternating least squares that also counts the other side's uncertainty, known as
variational Bayes.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np

from engine.taste.ratings import Floats, Indices


@dataclass(frozen=True, eq=False)
class Traits:
    """A Gaussian for each member, or each item, over a bias followed by some factors."""

    means: Floats
    covariances: Floats

    def __getitem__(self, at: Indices) -> Self:
        return type(self)(self.means[at], self.covariances[at])

    def by_row(self) -> Self:
        """Laid out for looking up a few. `update` lays them out for arithmetic on all."""
        return type(self)(np.ascontiguousarray(self.means), np.ascontiguousarray(self.covariances))

    @property
    def slopes(self) -> Floats:
        """How a rating changes with each of the other side's traits."""
        slopes = self.means.copy("K")
        slopes[..., 0] = 1
        return slopes


def affinity(members: Floats, items: Floats) -> Floats:
    """Stars above the mean, from the two sides' means."""
    shared = np.einsum("...k,...k", members[..., 1:], items[..., 1:])
    return np.asarray(members[..., 0] + items[..., 0] + shared)


def doubt(members: Traits, items: Traits) -> Floats:
    """The variance of `affinity`."""
    total = np.einsum(
        "...jk,...jk", members.covariances[..., 1:, 1:], items.covariances[..., 1:, 1:]
    )
    for ours, slopes in ((members, items.slopes), (items, members.slopes)):
        total += np.einsum("...j,...j", slopes, times(ours.covariances, slopes))
    return np.asarray(total)


def update(means: Floats, precisions: Floats, others: Traits, weights: Any, pulls: Any) -> Traits:
    """The posterior of one side, from its prior means and precisions.

    `weights` is a matrix of this side by `others` that holds one over each rating's noise, and
    `pulls` holds that times the centred rating.
    """
    # Members, or items, run along the last axis here, so that NumPy's inner loops are long.
    slopes, doubts, size = others.slopes.T, others.covariances.T, means.shape[1]
    rows, columns, places = _triangle(size)
    moments = slopes[rows] * slopes[columns]
    moments[size:] += doubts[rows[size:], columns[size:]]
    explained = slopes * others.means[:, 0]
    explained[1:] += doubts[0, 1:]
    sums = np.ascontiguousarray((weights @ np.vstack([moments, explained]).T).T)
    learnt = sums[places].T
    learnt += precisions
    covariances = invert(learnt)
    pull = np.asfortranarray(times(precisions, means) + pulls @ slopes.T) - sums[len(rows) :].T
    return Traits(times(covariances, pull), covariances)


@cache
def _triangle(size: int) -> tuple[Indices, Indices, Indices]:
    """The half of a symmetric matrix that is worth summing, and every cell's place in that half."""
    rows, columns = np.triu_indices(size)
    places = np.empty((size, size), np.intp)
    places[rows, columns] = places[columns, rows] = np.arange(len(rows))
    return rows, columns, places


def times(matrices: Floats, vectors: Floats) -> Floats:
    return np.asarray(np.einsum("...jk,...k->...j", matrices, vectors))


def invert(matrices: Floats) -> Floats:
    """Invert many small positive definite matrices at once, adding a row and a column at a time.

    This is several times quicker than `np.linalg.inv`, which takes them one by one.
    """
    work = matrices.T.copy()
    for step in range(len(work)):
        corner, border = work[:step, :step], work[step, :step]
        solved = np.einsum("jkn,kn->jn", corner, border)
        pivot = 1 / (work[step, step] - np.einsum("jn,jn->n", solved, border))
        edge = solved * -pivot
        corner -= solved[:, None] * edge
        work[step, :step], work[:step, step], work[step, step] = edge, edge, pivot
    return work.T
