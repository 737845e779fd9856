"""Members and items as uncertain vectors, and how ratings make them more certain.

A rating is the mean + the two biases + the dot product of the two sides' factors. Updating each
side in turn is alternating least squares that also counts the other side's uncertainty, known as
variational Bayes.
"""

from dataclasses import dataclass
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

    @property
    def slopes(self) -> Floats:
        """How a rating changes with each of the other side's traits."""
        slopes = self.means.copy()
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
        total += np.einsum("...j,...jk,...k", slopes, ours.covariances, slopes)
    return np.asarray(total)


def update(means: Floats, precisions: Floats, others: Traits, weights: Any, pulls: Any) -> Traits:
    """The posterior of one side, from its prior means and precisions.

    `weights` is a matrix of this side by `others` that holds one over each rating's noise, and
    `pulls` holds that times the centred rating.
    """
    slopes, size = others.slopes, means.shape[1]
    moments = np.einsum("nj,nk->njk", slopes, slopes) + others.covariances
    moments[:, 0] = moments[:, :, 0] = slopes
    explained = slopes * others.means[:, :1]
    explained[:, 1:] += others.covariances[:, 0, 1:]
    learnt = (weights @ moments.reshape(-1, size * size)).reshape(-1, size, size)
    covariances = invert(precisions + learnt)
    pull = times(precisions, means) + pulls @ slopes - weights @ explained
    return Traits(times(covariances, pull), covariances)


def times(matrices: Floats, vectors: Floats) -> Floats:
    return np.asarray(np.einsum("...jk,...k->...j", matrices, vectors))


def invert(matrices: Floats) -> Floats:
    """Invert many small positive definite matrices by Gauss–Jordan elimination, all at once.

    This is several times quicker than `np.linalg.inv`, which takes them one by one.
    """
    work = matrices.transpose(1, 2, 0).copy()
    for step in range(len(work)):
        column = work[:, step].copy()
        work[:, step] = 0
        work[step, step] = 1
        row = work[step] / column[step]
        work -= column[:, None] * row
        work[step] = row
    return np.ascontiguousarray(work.transpose(2, 0, 1))
