"""A newcomer borrows the ratings of whoever had their place in a similar group (recalled)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.taste.estimators.baseline import Correction
from engine.taste.estimators.contract import Dataset
from engine.taste.features import ItemFeatures
from engine.taste.ratings import UNKNOWN, Floats, Indices, Sparse

NEW_BELOW = 10
"""Members with fewer ratings are newcomers. Borrowing fades as they near it."""
BORROWED = 0.5
RECENT_GROUPS = 100


@dataclass(frozen=True, eq=False)
class ColdStart(Correction):
    """Each newcomer's counterpart, and how much is borrowed from them."""

    residuals: Sparse
    counterparts: Indices
    shares: Floats

    @classmethod
    def fit(cls, dataset: Dataset) -> Self:
        baseline, counts = dataset.baseline, dataset.ratings.per_member
        residuals = dataset.ratings.matrix(baseline.residuals)
        groups = [set(group.tolist()) for group in dataset.groups[-RECENT_GROUPS:]]
        latest = {row: group for group in groups for row in group if counts[row] < NEW_BELOW}
        regulars = set(np.flatnonzero(counts >= NEW_BELOW).tolist())
        counterparts, shares = np.full(len(counts), UNKNOWN), np.zeros(len(counts))
        for row, ours in latest.items():
            cases = [
                (len(ours & theirs) / len(ours | theirs), sorted(absent))
                for theirs in groups
                if row not in theirs and (absent := regulars & theirs - ours)
            ]
            if cases:
                likeness, absent_rows = max(cases)
                agreement = residuals[absent_rows] @ residuals[[row]].toarray()[0]
                counterparts[row] = absent_rows[agreement.argmax()]
                shares[row] = BORROWED * likeness * (1 - counts[row] / NEW_BELOW)
        return cls(baseline, residuals, counterparts, shares)

    def residual(self, rows: Indices, features: ItemFeatures) -> Floats:
        rows, columns = np.broadcast_arrays(rows, features.columns)
        result = self.shares[rows]
        if (new := result > 0).any():
            result[new] *= self.residuals[self.counterparts[rows[new]], columns[new]]
        return result
