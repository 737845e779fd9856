"""People like items that resemble those they liked."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.taste.estimators.baseline import Correction
from engine.taste.estimators.contract import Dataset
from engine.taste.features import ItemFeatures
from engine.taste.ratings import Floats, Indices

IMAGINARY = 3.0
"""How many neutral ratings of each word stand in a profile."""


@dataclass(frozen=True, eq=False)
class Content(Correction):
    """The cosine of item and member profiles, times the length of the member's."""

    profiles: Floats
    """Members by words: the mean residual of the items that carry the word. The last is unused."""

    @classmethod
    def fit(cls, dataset: Dataset) -> Self:
        ratings, features = dataset.ratings, dataset.features
        baseline = dataset.baseline
        width = features.width + 1
        cells = (ratings.rows[:, None] * width + features.words[ratings.columns]).ravel()
        weights = features.weights[ratings.columns]
        # An item's words share its residual, so that many words do not count it many times.
        shares = weights * weights.sum(axis=1, keepdims=True)
        size = ratings.shape[0] * width
        liking = np.bincount(cells, (weights * baseline.residuals[:, None]).ravel(), size)
        profiles = liking / (np.bincount(cells, shares.ravel(), size) + IMAGINARY)
        return cls(baseline, profiles.reshape(-1, width).astype(np.float32))

    def residual(self, rows: Indices, features: ItemFeatures) -> Floats:
        words = np.minimum(features.words, self.profiles.shape[1] - 1)
        liking = self.profiles[rows[..., None], words]
        return np.asarray(np.einsum("...k,...k", liking, features.weights))

    def mean_residual(self, rows: Indices, features: ItemFeatures) -> Floats:
        return np.asarray(
            features.profiles(self.profiles.shape[1]) @ self.profiles[rows].mean(axis=0)
        )
