"""People agree with those who agreed with them before; items are liked alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from engine.taste.estimators.baseline import Correction
from engine.taste.estimators.contract import Dataset
from engine.taste.features import ItemFeatures
from engine.taste.ratings import UNKNOWN, Floats, Indices, unit

Similarity = Literal["jaccard", "cosine", "pearson"]
Boost = Callable[[Dataset, Indices], Floats]
"""For these rows, how far each raises its similarity to each other one towards 1."""

NEAREST = 100
MOST_COMPARED, MOST_COLUMNS = 2000, 5000
"""Only the busiest are compared, by the busiest on the other side, which bounds time and memory."""
FULL_OVERLAP = 25
"""A similarity that rests on this many shared ratings counts half."""
IMAGINARY_WEIGHT = 0.3
"""The similarity of an imaginary neighbour who agrees with the baseline."""
RIDGE = 100.0


@dataclass(frozen=True, eq=False)
class Neighbours(Correction):
    """A weighted mean of the residuals of the nearest members, or items."""

    of_items: bool
    compared: Indices
    """Each member's (or item's) row in `residuals`."""
    columns: Indices
    """Each item's (or member's) column in `residuals`."""
    residuals: Floats
    nearest: NDArray[np.int16]
    weights: Floats
    learned: bool
    """Learned weights are used as they are, and similarities as a mean's weights."""

    def residual(self, rows: Indices, features: ItemFeatures) -> Floats:
        ours, theirs = (features.columns, rows) if self.of_items else (rows, features.columns)
        ours, theirs = np.broadcast_arrays(self.compared[ours], self.columns[theirs])
        known = (ours != UNKNOWN) & (theirs != UNKNOWN)
        ours, theirs = ours[known], theirs[known]
        heard = self.residuals[self.nearest[ours], theirs[:, None]]
        weights = self.weights[ours] * (heard != 0)
        total = 1 if self.learned else weights.sum(axis=1) + IMAGINARY_WEIGHT
        result = np.zeros(known.shape)
        result[known] = np.einsum("nk,nk->n", weights, heard) / total
        return result


def fit_neighbours(
    dataset: Dataset,
    *,
    of_items: bool = False,
    similarity: Similarity = "pearson",
    learned: bool = False,
    boost: Boost | None = None,
) -> Neighbours:
    ratings, baseline = dataset.ratings, dataset.baseline
    sides = [(ratings.rows, ratings.per_member), (ratings.columns, ratings.per_item)]
    (ours, our_counts), (theirs, their_counts) = sides[::-1] if of_items else sides
    chosen, compared = _busiest(our_counts, MOST_COMPARED)
    heard, columns = _busiest(their_counts, MOST_COLUMNS)

    def dense(values: Floats) -> Floats:
        table = np.zeros((len(chosen) + 1, len(heard) + 1), np.float32)
        table[compared[ours], columns[theirs]] = values
        return table[:-1, :-1]

    stars, residuals = dense(ratings.stars), dense(baseline.residuals)
    alike = _similarities(similarity, stars, residuals)
    if boost:
        alike += (1 - alike) * boost(dataset, chosen)
    np.fill_diagonal(alike, -1)
    count = min(NEAREST, len(chosen) - 1)
    nearest = np.argpartition(-alike, count, axis=1)[:, :count].astype(np.int16)
    if learned:
        weights = _regress(residuals, nearest)
    else:
        weights = np.take_along_axis(alike, nearest, axis=1)
    return Neighbours(baseline, of_items, compared, columns, residuals, nearest, weights, learned)


def _busiest(counts: Indices, most: int) -> tuple[Indices, Indices]:
    """Those with the most ratings, and everyone's place among them."""
    chosen = np.argsort(-counts, kind="stable")[:most]
    places = np.full(len(counts), UNKNOWN)
    places[chosen] = np.arange(len(chosen))
    return chosen, places


def _similarities(similarity: Similarity, stars: Floats, residuals: Floats) -> Floats:
    """From 0 to 1 for each pair of rows. Pearson's is centred on the baseline."""
    rated = np.sign(stars)
    shared = rated @ rated.T
    if similarity == "jaccard":
        counts = rated.sum(axis=1)
        return np.asarray(shared / np.maximum(counts[:, None] + counts - shared, 1))
    vectors = unit(residuals if similarity == "pearson" else stars)
    return np.asarray(np.maximum(vectors @ vectors.T, 0) * (shared / (shared + FULL_OVERLAP)))


def _regress(residuals: Floats, nearest: NDArray[np.int16]) -> Floats:
    """Ridge regression of each row's residuals on its neighbours'."""
    weights = np.zeros(nearest.shape, np.float32)
    penalty = RIDGE * np.eye(nearest.shape[1])
    for row, neighbours in enumerate(nearest):
        rated = np.flatnonzero(residuals[row])
        heard = residuals[neighbours[:, None], rated]
        weights[row] = np.linalg.solve(heard @ heard.T + penalty, heard @ residuals[row, rated])
    return weights
