"""What every estimator is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol, Self

import numpy as np

from engine.taste.estimators.baseline import Baseline
from engine.taste.estimators.factors import Factors
from engine.taste.features import ItemFeatures
from engine.taste.lazy import lazy
from engine.taste.ratings import Flags, Floats, Indices, Ratings, Sparse


@dataclass(frozen=True, eq=False)
class Dataset:
    """All that there is to learn from."""

    ratings: Ratings
    features: ItemFeatures
    """One item for each column of `ratings`."""
    trust: Ratings
    """Members by members: how far the row trusts the column, where declared."""
    groups: tuple[Indices, ...] = ()
    """The rows that took part in each past round, oldest first."""
    catalogue: Factors | None = None

    @lazy
    def baseline(self) -> Baseline:
        return Baseline.fit(self.ratings)

    @lazy
    def item_residuals(self) -> Sparse:
        """Items by members: what the baseline leaves, with each item's row at length 1."""
        ratings, residuals = self.ratings, self.baseline.residuals
        lengths = np.sqrt(ratings.by_item(residuals**2)) + 1e-9
        return ratings.matrix(residuals / lengths[ratings.columns]).T.tocsr()

    def where(self, kept: Flags) -> Self:
        return replace(self, ratings=self.ratings.where(kept))


class Taste(Protocol):
    """A fitted estimator.

    `rows` broadcasts against the items: a column of rows gives members by items, and one row an
    item gives pairs. Strangers are `UNKNOWN`, and get an estimate too.
    """

    def stars(self, rows: Indices, features: ItemFeatures) -> Floats:
        """The expected rating, not yet clipped to the scale."""

    def variance(self, rows: Indices, features: ItemFeatures) -> Floats:
        """The expected squared error of `stars`."""


Estimator = Callable[[Dataset], Taste]
