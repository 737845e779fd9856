"""Fit latent factors to ratings."""

from dataclasses import replace
from typing import Any

import numpy as np

from engine.taste.estimators.baseline import IMAGINARY, noise_by_member
from engine.taste.estimators.contract import Dataset
from engine.taste.estimators.factors import Factors
from engine.taste.estimators.traits import Traits, affinity, doubt, invert, update
from engine.taste.ratings import UNKNOWN, Flags, Floats, Indices, Ratings

FACTORS = 8
SWEEPS, FOLD_IN_SWEEPS = 9, 3
LONG_STRIDE = 1.7
MEMBER_BIAS, ITEM_BIAS, FACTOR = 0.2, 0.07, 0.17
"""The variance of each kind of trait about its prior mean."""
WORDS = 48
"""How many of the commonest words shape an item's prior."""
RIDGE = 10.0
SAMPLED_DOUBTS = 500
SVD_SCALE, SVD_DAMPING = 1.2, 20
"""From a member's singular vector to factors, which shrink for those with few ratings."""


def fit_svd(dataset: Dataset, rank: int = FACTORS) -> Factors:
    """Members' factors from a truncated SVD of the baseline's residuals, and items' to fit them."""
    ratings, baseline, variances = dataset.ratings, dataset.baseline, _variances(rank, MEMBER_BIAS)
    prior = np.zeros((ratings.shape[1], rank + 1), np.float32)
    if not len(ratings):  # A new club's rounds then need no sparse arrays.
        members, items = (_strangers(count, variances) for count in ratings.shape)
        return Factors(baseline.mean, members, items, baseline.noise, prior[:0])
    busy = np.sqrt(ratings.per_member + SVD_DAMPING)
    scaled = baseline.residuals / busy[ratings.rows] * (ratings.per_item[ratings.columns] > 1)
    factors = _left_singular(ratings.matrix(scaled), rank) * SVD_SCALE
    doubts = np.diag(variances) * (IMAGINARY / (ratings.per_member + IMAGINARY))[:, None, None]
    means = np.column_stack([baseline.members, factors])
    members = Traits(means.astype(np.float32), doubts.astype(np.float32))
    weights, pulls = _weigh(ratings, baseline.mean, baseline.noise)
    items = update(prior, np.diag(1 / variances), members, weights.T, pulls.T)
    return Factors(baseline.mean, members, items.by_row(), baseline.noise, prior[:0])


def fit_factors(dataset: Dataset, sweeps: int = SWEEPS, stride: float = 1) -> Factors:
    """Alternating least squares from the SVD, or from the catalogue's items if there is one."""
    if dataset.catalogue:
        return _fold_in(dataset, dataset.catalogue)
    return sweep(fit_svd(dataset, FACTORS), dataset, sweeps, stride)


def sweep(model: Factors, dataset: Dataset, sweeps: int, stride: float) -> Factors:
    """Go on from a fit to these ratings, or to most of them.

    Each sweep but the first and last goes `stride` times its step (successive over-relaxation).
    """
    ratings = dataset.ratings
    words = dataset.features.profiles(min(WORDS, dataset.features.width)).toarray()
    member_prior = _Prior(_fame(ratings.per_member), _variances(FACTORS, MEMBER_BIAS))
    item_prior = _Prior(np.hstack([words, _fame(ratings.per_item)]), _variances(FACTORS, ITEM_BIAS))
    if model.effects:
        member_prior.effects, item_prior.effects = (each.copy() for each in model.effects)
    for done in range(sweeps):
        weights, pulls = _weigh(ratings, model.mean, model.noise)
        beyond = stride - 1 if 0 < done < sweeps - 1 else 0
        members = member_prior.fit(model.items, weights, pulls)
        members.means[:] += beyond * (members.means - model.members.means)
        items = item_prior.fit(members, weights.T, pulls.T)
        items.means[:] += beyond * (items.means - model.items.means)
        model = _with_noise(replace(model, members=members, items=items), ratings)
    members = _with_typical_strangers(model.members, ratings.per_member > 0)
    effects = member_prior.effects, item_prior.effects
    by_word = effects[1][: words.shape[1]]
    return Factors(model.mean, members, model.items.by_row(), model.noise, by_word, effects=effects)


def _fold_in(dataset: Dataset, catalogue: Factors) -> Factors:
    """What the catalogue has learnt is the prior, so only this server's ratings are visited."""
    ratings, everyone = dataset.ratings, np.full(dataset.ratings.shape[0], UNKNOWN)
    stranger, listed = (
        catalogue.members[everyone],
        catalogue.traits(dataset.features.in_catalogue()),
    )
    member_prior = stranger.means, invert(stranger.covariances)
    item_prior = listed.means, invert(listed.covariances)
    noise = catalogue.noise[everyone]
    model = Factors(catalogue.mean, stranger, listed, noise, catalogue.words, catalogue)
    for _ in range(FOLD_IN_SWEEPS):
        weights, pulls = _weigh(ratings, model.mean, model.noise)
        members = update(*member_prior, model.items, weights, pulls)
        items = update(*item_prior, members, weights.T, pulls.T)
        model = _with_noise(replace(model, members=members, items=items), ratings)
    return replace(model, members=model.members.by_row(), items=model.items.by_row())


class _Prior:
    """One side's prior, whose means are a ridge regression on what else is known of that side."""

    def __init__(self, features: Floats, variances: Floats) -> None:
        self.features = np.asfortranarray(features)
        self.variances = variances
        self.effects = np.zeros((features.shape[1], len(variances)), np.float32)

    def fit(self, others: Traits, weights: Any, pulls: Any) -> Traits:
        """Update this side, then take one Newton step on each trait's regression."""
        features, variances = self.features, self.variances
        prior = (self.effects.T @ features.T).T
        traits = update(prior, np.diag(1 / variances), others, weights, pulls)
        certainty = 1 - np.einsum("nkk->nk", traits.covariances) / variances
        ridge = RIDGE * np.eye(features.shape[1], dtype=np.float32)
        # Each row's greatest certainty bounds the curvature of every trait, so one matrix serves.
        gain = np.linalg.inv((features.T * certainty.max(axis=1)) @ features + ridge)
        means = traits.means
        for trait in range(len(variances)):
            slope = (means[:, trait] - prior[:, trait]) @ features - RIDGE * self.effects[:, trait]
            step = gain @ slope
            self.effects[:, trait] += step
            means += traits.covariances[..., trait] * (features @ step / variances[trait])[:, None]
        return traits


def _strangers(count: int, variances: Floats) -> Traits:
    means = np.zeros((count, len(variances)), np.float32)
    return Traits(means, np.tile(np.diag(variances), (count, 1, 1)))


def _with_typical_strangers(members: Traits, rated: Flags) -> Traits:
    """Someone who has rated nothing could be any of those who have, or anyone at all."""
    known, count = members[np.flatnonzero(rated)], rated.sum() + IMAGINARY
    mean = known.means.sum(axis=0) / count
    spread = (known.means - mean).T @ (known.means - mean) + known.covariances.sum(axis=0)
    means, covariances = members.means.copy(), members.covariances.copy()
    means[~rated] = mean
    covariances[~rated] = (spread + IMAGINARY * members.covariances[UNKNOWN]) / count
    return Traits(means, covariances)


def _fame(counts: Indices) -> Floats:
    """A constant and the log of the number of ratings: people rate what they expect to like."""
    fame = np.log1p(counts)
    return np.column_stack([np.ones(len(counts)), fame - fame.mean()]).astype(np.float32)


def _left_singular(matrix: Any, rank: int) -> Floats:
    """The first left singular vectors times their values, by subspace iteration."""
    across, height, width = matrix.T, matrix.shape[0], rank + 6
    basis = np.eye(height, width, dtype=np.float32)
    if height > width:
        basis = np.random.default_rng(0).standard_normal(basis.shape, np.float32)
        for _ in range(3):
            basis = np.linalg.qr(matrix @ (across @ basis))[0]
    image = across @ basis
    squares, vectors = np.linalg.eigh(image.T @ image)
    return np.asarray(basis @ (vectors * np.sqrt(squares.clip(0)))[:, : -rank - 1 : -1])


def _variances(rank: int, bias: float) -> Floats:
    return np.array([bias, *[FACTOR] * rank], np.float32)


def _weigh(ratings: Ratings, mean: float, noise: Floats) -> tuple[Any, Any]:
    weights = 1 / noise[ratings.rows]
    return ratings.matrix(weights), ratings.matrix(weights * (ratings.stars - mean))


def _with_noise(model: Factors, ratings: Ratings) -> Factors:
    members = model.members.means.take(ratings.rows, axis=0)
    items = model.items.means.take(ratings.columns, axis=0)
    errors = ratings.stars - model.mean - affinity(members, items)
    sample = np.arange(0, len(ratings), len(ratings) // SAMPLED_DOUBTS + 1)
    doubts = doubt(model.members[ratings.rows[sample]], model.items[ratings.columns[sample]])
    squares = errors**2 + doubts.sum() / max(len(sample), 1)
    return replace(model, noise=noise_by_member(ratings, squares))
