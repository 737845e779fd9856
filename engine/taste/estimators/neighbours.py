"""People agree with those who agreed with them before; items are liked alike."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, Self

import numpy as np
import scipy
from numpy.typing import NDArray

from engine.taste.estimators.baseline import Correction
from engine.taste.estimators.contract import Dataset
from engine.taste.features import ItemFeatures
from engine.taste.ratings import UNKNOWN, Floats, Indices, Sparse

Similarity = Literal["jaccard", "cosine", "pearson"]
Pairwise = Callable[[slice], Floats]
"""A number for each pair of a row in this block and any row."""
Boost = Callable[[Dataset, Indices], Pairwise]
"""For these rows, how far each raises its similarity to each other one towards 1."""

NEAREST = 100
MOST_COMPARED, MOST_COLUMNS = 2000, 5000
"""Only the busiest are compared, by the busiest on the other side, which bounds time and memory."""
FEWEST_RATERS = 3
"""Where there are many items, one with fewer is too little like any other to count."""
FULL_OVERLAP = 25
"""A similarity that rests on this many shared ratings counts half."""
IMAGINARY_WEIGHT = 0.3
"""The similarity of an imaginary neighbour who agrees with the baseline."""
RIDGE = 100.0
FULL_COLUMN = 0.08
"""The share of its cells that a column must fill for a dense product to be the quicker."""
ROWS_AT_ONCE, PAIRS_AT_ONCE = 128, 512
"""Work goes in blocks that fit the processor's cache."""


@dataclass(frozen=True, eq=False)
class Neighbours(Correction):
    """A weighted mean of the residuals of the nearest members, or items."""

    of_items: bool
    compared: Indices
    """Each member's (or item's) row in `nearest`, and column in `residuals`."""
    columns: Indices
    """Each item's (or member's) row in `residuals`, which holds all that one estimate reads."""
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
        means = np.empty(len(ours))
        for block in _blocks(len(ours), PAIRS_AT_ONCE):
            means[block] = self._mean(ours[block], theirs[block])
        result = np.zeros(known.shape)
        result[known] = means
        return result

    def _mean(self, ours: Indices, theirs: Indices) -> Floats:
        heard = self.residuals.take(self.nearest[ours] + theirs[:, None] * len(self.nearest))
        weights = self.weights[ours]
        total = 1 if self.learned else np.vecdot(weights, heard != 0) + IMAGINARY_WEIGHT
        return np.asarray(np.vecdot(weights, heard) / total)

    def hearing(self, dataset: Dataset) -> Self:
        """The same neighbours, with a few more ratings of theirs."""
        baseline = dataset.baseline
        table = _table(dataset, baseline.residuals, self.of_items, self.compared, self.columns)
        return replace(self, baseline=baseline, residuals=table.T.toarray("C"))


def fit_neighbours(
    dataset: Dataset,
    *,
    of_items: bool = False,
    similarity: Similarity = "pearson",
    learned: bool = False,
    boost: Boost | None = None,
) -> Neighbours:
    ratings, baseline = dataset.ratings, dataset.baseline
    our_counts, their_counts = (ratings.per_member, ratings.per_item)[:: -1 if of_items else 1]
    busy = int((our_counts >= FEWEST_RATERS).sum()) if of_items else MOST_COMPARED
    chosen, compared = _busiest(our_counts, min(max(busy, NEAREST + 1), MOST_COMPARED))
    _, columns = _busiest(their_counts, MOST_COLUMNS)
    table = _table(dataset, baseline.residuals, of_items, compared, columns)
    residuals = table.T.toarray("C")
    if similarity != "pearson":
        table = _table(dataset, ratings.stars, of_items, compared, columns)
    boosts = boost(dataset, chosen) if boost else None
    nearest, weights = _nearest(len(chosen), _similarities(similarity, table), boosts)
    if learned:
        weights = _regress(residuals.T, nearest)
    return Neighbours(baseline, of_items, compared, columns, residuals, nearest, weights, learned)


def _busiest(counts: Indices, most: int) -> tuple[Indices, Indices]:
    """Those with the most ratings, and everyone's place among them."""
    chosen = np.argsort(-counts, kind="stable")[:most]
    places = np.full(len(counts), UNKNOWN)
    places[chosen] = np.arange(len(chosen))
    return chosen, places


def _table(
    dataset: Dataset, values: Floats, of_items: bool, rows: Indices, columns: Indices
) -> Sparse:
    """One value a rating, in the places that `_busiest` gave."""
    ours, theirs = (dataset.ratings.rows, dataset.ratings.columns)[:: -1 if of_items else 1]
    ours, theirs = rows[ours], columns[theirs]
    kept = (ours != UNKNOWN) & (theirs != UNKNOWN)
    cells = values[kept].astype(np.float32), (ours[kept], theirs[kept])
    return scipy.sparse.csr_array(cells, shape=(rows.max() + 1, columns.max() + 1))


def _blocks(count: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))


def _nearest(
    rows: int, similarities: Pairwise, boosts: Pairwise | None
) -> tuple[NDArray[np.int16], Floats]:
    """For each row, the others that are most like it, and how much."""
    count = min(NEAREST, rows - 1)
    nearest, weights = np.empty((rows, count), np.int16), np.empty((rows, count), np.float32)
    for block in _blocks(rows, ROWS_AT_ONCE):
        alike = similarities(block)
        if boosts:
            alike += (1 - alike) * boosts(block)
        np.fill_diagonal(alike[:, block], -1)
        nearest[block] = np.argpartition(-alike, count, axis=1)[:, :count]
        weights[block] = np.take_along_axis(alike, nearest[block], axis=1)
    return nearest, weights


def _similarities(similarity: Similarity, table: Sparse) -> Pairwise:
    """From 0 to 1 for each pair of rows. Pearson's is the cosine of the baseline's residuals."""
    rated = table.copy()
    rated.data[:] = 1
    overlaps = _products(rated)
    if similarity == "jaccard":
        return partial(_jaccard, overlaps, rated.sum(axis=1))
    lengths = np.sqrt(table.power(2).sum(axis=1)).clip(1e-9)
    return partial(
        _shrunken, overlaps, _products(scipy.sparse.csr_array(table * (1 / lengths[:, None])))
    )


def _jaccard(overlaps: Pairwise, counts: Floats, block: slice) -> Floats:
    shared = overlaps(block)
    return np.asarray(shared / np.maximum(counts[block, None] + counts - shared, 1))


def _shrunken(overlaps: Pairwise, cosines: Pairwise, block: slice) -> Floats:
    shared = overlaps(block)
    return np.asarray(np.maximum(cosines(block), 0) * shared / (shared + FULL_OVERLAP))


def _products(table: Sparse) -> Pairwise:
    """The dot product of each pair of rows. Only the full columns are worth a dense product."""
    columns = table.tocsc()
    is_full = np.diff(columns.indptr) > FULL_COLUMN * table.shape[0]
    full, thin = columns[:, is_full].toarray(), columns[:, ~is_full]
    rows, across = thin.tocsr(), thin.T
    return lambda block: full[block] @ full.T + (rows[block] @ across).toarray()


def _regress(residuals: Floats, nearest: NDArray[np.int16]) -> Floats:
    """Ridge regression of each row's residuals on its neighbours'."""
    weights = np.zeros(nearest.shape, np.float32)
    penalty = RIDGE * np.eye(nearest.shape[1])
    for row, neighbours in enumerate(nearest):
        rated = np.flatnonzero(residuals[row])
        heard = residuals[neighbours[:, None], rated]
        weights[row] = np.linalg.solve(heard @ heard.T + penalty, heard @ residuals[row, rated])
    return weights
