"""The default: a blend of the other estimators, each weighed by how much it adds."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from engine.taste.estimators.baseline import Baseline
from engine.taste.estimators.content import Content
from engine.taste.estimators.contract import Dataset, Estimator, Taste
from engine.taste.estimators.factorisation import LONG_STRIDE, fit_factors, fit_svd, sweep
from engine.taste.estimators.factors import Factors
from engine.taste.estimators.neighbours import Neighbours
from engine.taste.estimators.registry import PARTS
from engine.taste.features import ItemFeatures
from engine.taste.ratings import HIGHEST, LOWEST, UNKNOWN, Flags, Floats, Indices

Recipe = Mapping[Estimator, float]
"""Estimators with their weights. One of them finds factors."""

SMALL_CLUB: Recipe = {part.fit: part.small for part in PARTS.values() if part.small}
LARGE_CLUB: Recipe = {part.fit: part.large for part in PARTS.values() if part.large}
WITH_CATALOGUE: Recipe = {part.fit: part.catalogue for part in PARTS.values() if part.catalogue}
SMALL_SKETCH: Recipe = {partial(fit_svd, rank=3): 0.5, Content.fit: 0.8}
LARGE_SKETCH: Recipe = {fit_factors: 0.9, Content.fit: 0.7}
LARGE_MEMBERS, LARGE_RATINGS = 15, 1000

CONVICTION = 20.0
"""How hard held-out ratings must pull to move a weight from its recipe's."""
FOLDS, MOST_FOLDS_TRIED = 8, 4
FEWEST_TO_HOLD_OUT, ENOUGH_HELD_OUT = 40, 2000
ONE_IN, LAST_SWEEPS = 10, 7
"""Of many ratings, how few are held out, and how many sweeps then take them in."""
IMAGINARY_ERRORS = 10
LEAST_WIDENING = 0.5


@dataclass(frozen=True, eq=False)
class Hybrid:
    """The baseline, plus a share of each part's departure from it."""

    baseline: Baseline
    factors: Factors
    parts: tuple[tuple[float, Taste], ...]
    widening: float
    """Held-out squared errors over the variances that the factors claimed for them."""

    @classmethod
    def fit(cls, dataset: Dataset) -> Self:
        """Fit every useful part, and fit their weights to ratings that they were not shown."""
        recipe = LARGE_CLUB if _is_large(dataset) else SMALL_CLUB
        if dataset.catalogue:
            recipe = WITH_CATALOGUE
        if len(dataset.ratings) < FEWEST_TO_HOLD_OUT:
            return cls.blend(dataset, recipe)
        if recipe is LARGE_CLUB and len(dataset.ratings) >= FOLDS * ENOUGH_HELD_OUT:
            return cls._in_one_go(dataset, recipe)
        trials = [_trial(dataset, recipe, held)[1] for held in _folds(len(dataset.ratings))]
        return cls.blend(dataset, *_reweigh(np.hstack(trials), recipe))

    @classmethod
    def _in_one_go(cls, dataset: Dataset, recipe: Recipe) -> Self:
        """So few are held out that the slow parts need not be fitted again from scratch."""
        held = np.random.default_rng(0).permutation(len(dataset.ratings)) % ONE_IN == 0
        model, trial = _trial(dataset, recipe, held)
        weights, widening = _reweigh(trial, recipe)
        finishing: dict[Estimator, float] = {}
        for (fit, weight), (_, part) in zip(weights.items(), model.parts, strict=True):
            if isinstance(part, Factors):
                finishing[partial(sweep, part, sweeps=LAST_SWEEPS, stride=LONG_STRIDE)] = weight
            else:
                finishing[part.hearing if isinstance(part, Neighbours) else fit] = weight
        return cls.blend(dataset, finishing, widening)

    @classmethod
    def sketch(cls, dataset: Dataset) -> Self:
        """Only the parts that take linear time, at fixed weights: enough for one round."""
        return cls.blend(dataset, LARGE_SKETCH if _is_large(dataset) else SMALL_SKETCH)

    @classmethod
    def blend(cls, dataset: Dataset, recipe: Recipe, widening: float = 1) -> Self:
        parts = tuple((weight, fit(dataset)) for fit, weight in recipe.items())
        factors = next(part for _, part in parts if isinstance(part, Factors))
        return cls(dataset.baseline, factors, parts, widening)

    def stars(self, rows: Indices, features: ItemFeatures) -> Floats:
        base = self.baseline.stars(rows, features)
        return base + sum(
            weight * (part.stars(rows, features) - base) for weight, part in self.parts
        )

    def variance(self, rows: Indices, features: ItemFeatures) -> Floats:
        return self.widening * self.factors.variance(rows, features)

    def mean_stars(self, rows: Indices, features: ItemFeatures) -> Floats:
        """Roughly the members' mean stars for each of many items, in one pass over them."""
        rows = rows if len(rows) else np.array([UNKNOWN])
        baseline = self.baseline
        base = baseline.mean + baseline.members[rows].mean() + baseline.items[features.columns]
        stars: Floats = base.copy()
        for weight, part in self.parts:
            if isinstance(part, Factors):
                stars += weight * (part.mean_stars(rows, features) - base)
            elif isinstance(part, Content):
                stars += weight * part.mean_residual(rows, features)
        return stars


ESTIMATORS: Mapping[str, Estimator] = {
    **{name: part.fit for name, part in PARTS.items()},
    "hybrid": Hybrid.fit,
}


def _is_large(dataset: Dataset) -> bool:
    """Whether enough members have rated enough for factors to be found."""
    raters = int(np.count_nonzero(dataset.ratings.per_member))
    return raters >= LARGE_MEMBERS and len(dataset.ratings) >= LARGE_RATINGS


def _reweigh(trials: Floats, recipe: Recipe) -> tuple[Recipe, float]:
    """Non-negative ridge regression towards the recipe's weights, and the errors' widening."""
    from scipy.optimize import nnls  # Late, for the memory that it takes.

    truth, base, variance = trials[:3]
    departures, weights = trials[3:] - base, np.array(list(recipe.values()), float)
    pull = np.sqrt(CONVICTION) * np.eye(len(weights))
    weights, _ = nnls(np.vstack([departures.T, pull]), np.append(truth - base, pull @ weights))
    errors = truth - (base + weights @ departures).clip(LOWEST, HIGHEST)
    widening = ((errors**2 / variance).sum() + IMAGINARY_ERRORS) / (len(errors) + IMAGINARY_ERRORS)
    return dict(zip(recipe, weights.tolist(), strict=True)), max(widening, LEAST_WIDENING)


def _folds(count: int) -> list[Flags]:
    folds = np.random.default_rng(0).permutation(count) % FOLDS
    tried = min(MOST_FOLDS_TRIED, ENOUGH_HELD_OUT * FOLDS // count + 1)
    return [folds == fold for fold in range(tried)]


def _trial(dataset: Dataset, recipe: Recipe, held_out: Flags) -> tuple[Hybrid, Floats]:
    """A fit without some ratings, and for each: its stars, baseline, variance and estimates."""
    model, held = Hybrid.blend(dataset.where(~held_out), recipe), dataset.ratings.where(held_out)
    pairs = held.rows, dataset.features[held.columns]
    guesses = (part.stars(*pairs) for _, part in model.parts)
    found = [held.stars, model.baseline.stars(*pairs), model.variance(*pairs), *guesses]
    return model, np.array(found)
