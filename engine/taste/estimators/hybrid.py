"""The default: a blend of the other estimators, each weighed by how much it adds."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from engine.taste.estimators.baseline import Baseline
from engine.taste.estimators.cold_start import ColdStart
from engine.taste.estimators.content import Content
from engine.taste.estimators.contract import Estimator, Evidence, Taste
from engine.taste.estimators.factors import Factors, fit_factors, fit_svd
from engine.taste.estimators.neighbours import fit_neighbours
from engine.taste.estimators.trusted import by_path
from engine.taste.ratings import HIGHEST, LOWEST, UNKNOWN, Floats, Indexes
from engine.taste.shelf import Shelf

CORRECTIONS: Mapping[str, Estimator] = {
    "content": Content.fit,
    "members": partial(fit_neighbours, boost=by_path),
    "items": partial(fit_neighbours, of_items=True),
    "cold start": ColdStart.fit,
}
SMALL_CLUB = np.array([0.4, 0.6, 0.2, 0.2, 1.0])
CROWD = np.array([0.8, 0.7, 0.15, 0.2, 1.0])
CATALOGUE = np.array([0.9, 0.5, 0.0, 0.0, 0.5])
"""Weights of the factors and then of each correction, until held-out ratings say otherwise."""
CROWD_MEMBERS, CROWD_RATINGS = 15, 1000
CROWD_SWEEPS = 20
CONVICTION = 20.0
"""How hard held-out ratings must pull to move a weight."""
FOLDS = 8
ENOUGH_HELD_OUT = 2000
FEWEST_TO_HOLD_OUT = 40
SKETCH_RANK = 3
SKETCH_WEIGHTS = np.array([0.5, 0.8])
IMAGINARY_ERRORS = 10


@dataclass(frozen=True, eq=False)
class Hybrid:
    """The baseline, plus a share of each part's departure from it."""

    baseline: Baseline
    factors: Factors
    parts: tuple[tuple[float, Taste], ...]
    widening: float = 1.0
    """Held-out squared errors over the variances that the factors claimed for them."""

    @classmethod
    def fit(cls, evidence: Evidence) -> Self:
        """Fit every part, and fit their weights to ratings that they were not shown."""
        weights, widening = _usual_weights(evidence), 1.0
        if len(evidence.ratings) >= FEWEST_TO_HOLD_OUT:
            weights, widening = _weigh(evidence, weights)
        factors = _fit_patiently(evidence)
        corrections = zip(weights[1:], CORRECTIONS.values(), strict=True)
        parts = [(weight, fit(evidence)) for weight, fit in corrections if weight > 0]
        return cls(evidence.baseline, factors, ((weights[0], factors), *parts), widening)

    @classmethod
    def sketch(cls, evidence: Evidence) -> Self:
        """Only the parts that take linear time, at their usual weights: enough for one round."""
        weights = SKETCH_WEIGHTS
        if _is_crowd(evidence):
            factors, weights = fit_factors(evidence), CROWD
        else:
            factors = fit_svd(evidence, SKETCH_RANK)
        parts: list[tuple[float, Taste]] = [(weights[0], factors)]
        if evidence.shelf.weights.size:
            parts.append((weights[1], Content.fit(evidence)))
        return cls(evidence.baseline, factors, tuple(parts))

    def stars(self, rows: Indexes, shelf: Shelf) -> Floats:
        base = self.baseline.stars(rows, shelf)
        return base + sum(weight * (part.stars(rows, shelf) - base) for weight, part in self.parts)

    def skim(self, rows: Indexes, shelf: Shelf) -> Floats:
        """Roughly the members' mean stars for each item of a long shelf, in one pass over it."""
        rows = rows if len(rows) else np.array([UNKNOWN])
        base = self.baseline.members[rows].mean() + self.baseline.items[shelf.columns]
        base += self.baseline.mean
        stars = base.copy()
        for weight, part in self.parts:
            if isinstance(part, Factors):
                stars += weight * (part.mean_stars(rows, shelf) - base)
            elif isinstance(part, Content):
                stars += weight * part.mean_residual(rows, shelf)
        return stars

    def variance(self, rows: Indexes, shelf: Shelf) -> Floats:
        return self.widening * self.factors.variance(rows, shelf)


def _is_crowd(evidence: Evidence) -> bool:
    """Whether enough members have rated enough for factors to be found."""
    ratings = evidence.ratings
    raters = int(np.count_nonzero(ratings.per_member))
    return raters >= CROWD_MEMBERS and len(ratings) >= CROWD_RATINGS


def _fit_patiently(evidence: Evidence) -> Factors:
    return fit_factors(evidence, CROWD_SWEEPS) if _is_crowd(evidence) else fit_factors(evidence)


def _usual_weights(evidence: Evidence) -> Floats:
    if evidence.catalogue:
        return CATALOGUE
    return CROWD if _is_crowd(evidence) else SMALL_CLUB


def _weigh(evidence: Evidence, usual: Floats) -> tuple[Floats, float]:
    """Non-negative ridge regression towards the usual weights, and the errors' widening."""
    trials = _hold_out(evidence)
    truth, base, variance = trials[:3]
    departures = trials[3:] - base
    gram = departures @ departures.T + CONVICTION * np.eye(len(usual))
    pull = departures @ (truth - base) + CONVICTION * usual
    weights = usual.copy()
    for _ in range(50):
        for part in range(len(weights)):
            step = (pull[part] - gram[part] @ weights) / gram[part, part]
            weights[part] = max(weights[part] + step, 0)
    errors = truth - (base + weights @ departures).clip(LOWEST, HIGHEST)
    surprise = (errors**2 / variance).sum()
    return weights, (surprise + IMAGINARY_ERRORS) / (len(errors) + IMAGINARY_ERRORS)


def _hold_out(evidence: Evidence) -> Floats:
    """For each held-out rating: its stars, the baseline, a variance and each part's estimate."""
    ratings = evidence.ratings
    folds = np.random.default_rng(0).permutation(len(ratings)) % FOLDS
    trials = []
    for fold in range(min(FOLDS // 2, ENOUGH_HELD_OUT * FOLDS // len(ratings) + 1)):
        shown, held = evidence.where(folds != fold), ratings.where(folds == fold)
        pairs = held.rows, evidence.shelf[held.columns]
        factors = _fit_patiently(shown)
        parts = [factors, *(fit(shown) for fit in CORRECTIONS.values())]
        base, variance = shown.baseline.stars(*pairs), factors.variance(*pairs)
        trials.append([held.stars, base, variance, *(part.stars(*pairs) for part in parts)])
    return np.hstack([np.array(trial) for trial in trials])
