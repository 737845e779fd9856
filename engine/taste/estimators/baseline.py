"""Shrunken means: the mean, plus how generous the member is, plus how good the item is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.taste.features import ItemFeatures
from engine.taste.ratings import NEUTRAL, Floats, Indices, Ratings

IMAGINARY = 3
"""How many neutral ratings stand in every mean."""
USUAL_NOISE = 0.9
"""The variance of a rating about its estimate, until ratings say otherwise."""
IMAGINARY_ERRORS = 20
LEAST_NOISE = 0.15
"""Someone who has given everything five stars so far can still surprise."""


@dataclass(frozen=True, eq=False)
class Baseline:
    """Mean + member bias + item bias."""

    ratings: Ratings
    mean: float
    members: Floats
    items: Floats
    residuals: Floats
    """What the means leave of each rating."""
    noise: Floats
    """For each member, the variance that is left once every bias is known."""

    @classmethod
    def fit(cls, ratings: Ratings) -> Self:
        mean = (ratings.stars.sum() + IMAGINARY * NEUTRAL) / (len(ratings) + IMAGINARY)
        centred = ratings.stars - mean
        per_member, per_item = ratings.per_member + IMAGINARY, ratings.per_item + IMAGINARY
        items = np.zeros(ratings.shape[1])
        for _ in range(3):
            members = ratings.by_member(centred - items[ratings.columns]) / per_member
            items = ratings.by_item(centred - members[ratings.rows]) / per_item
        residuals = centred - members[ratings.rows] - items[ratings.columns]
        leverage = 1 / per_member[ratings.rows] + 1 / per_item[ratings.columns]
        noise = noise_by_member(ratings, residuals**2 / (1 - leverage))
        return cls(ratings, mean, members, items, residuals, noise)

    def stars(self, rows: Indices, features: ItemFeatures) -> Floats:
        return self.mean + self.members[rows] + self.items[features.columns]

    def variance(self, rows: Indices, features: ItemFeatures) -> Floats:
        member = 1 / (self.ratings.per_member[rows] + IMAGINARY)
        item = 1 / (self.ratings.per_item[features.columns] + IMAGINARY)
        return self.noise[rows] * (1 + member + item)


@dataclass(frozen=True, eq=False)
class Correction(ABC):
    """An estimator of what the baseline leaves. That is little, so it errs about as much."""

    baseline: Baseline

    @abstractmethod
    def residual(self, rows: Indices, features: ItemFeatures) -> Floats: ...

    def stars(self, rows: Indices, features: ItemFeatures) -> Floats:
        return self.baseline.stars(rows, features) + self.residual(rows, features)

    def variance(self, rows: Indices, features: ItemFeatures) -> Floats:
        return self.baseline.variance(rows, features)


def noise_by_member(ratings: Ratings, squares: Floats) -> Floats:
    """Each member's mean squared error, shrunk towards everyone's."""
    usual = (squares.sum() + IMAGINARY_ERRORS * USUAL_NOISE) / (len(ratings) + IMAGINARY_ERRORS)
    total = ratings.by_member(squares) + IMAGINARY_ERRORS * usual
    return np.asarray(np.maximum(total / (ratings.per_member + IMAGINARY_ERRORS), LEAST_NOISE))
