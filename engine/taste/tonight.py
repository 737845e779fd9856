"""What tonight's answers add to the fitted taste, without fitting it again."""

from math import sqrt

import numpy as np

from engine.taste.estimators.hybrid import Hybrid
from engine.taste.estimators.traits import Traits, times
from engine.taste.features import ItemFeatures
from engine.taste.ratings import Flags, Floats, Indices

MEMBER_MOOD, OPTION_MOOD = 0.05, 0.12
"""The variance of how much keener than usual a member is tonight, and everyone is on an option."""
TAG_MOOD = 0.55
"""The standard deviation of how much keener than usual a member is on a tag."""
MOST_TAGS = 8
CAMPS, CAMP_TRUST = 2, 0.5
SWEEPS = 3


def adjust(
    taste: Hybrid, rows: Indices, features: ItemFeatures, answers: Floats
) -> tuple[Floats, Floats]:
    """Stars and their variances, members by options. `answers` is NaN where there is none.

    Each option's traits, and each member's, move towards what explains the answers, as far as
    their uncertainty lets them.
    """
    factors = taste.factors
    stars = taste.stars(rows[:, None], features)
    members, options = factors.members[rows], factors.traits(features)
    given = ~np.isnan(answers)
    weights = given / factors.noise[rows, None]
    surprise = np.where(given, answers - stars, 0)
    of_options = _Regressions(options, OPTION_MOOD, members, _camps(surprise, given), weights.T)
    of_members = _Regressions(members, MEMBER_MOOD, options, _shared_tags(features), weights)
    by_member: Floats = np.zeros(stars.shape)
    for _ in range(SWEEPS):
        by_option = of_options.shift((surprise - by_member).T).T
        by_member = of_members.shift(surprise - by_option)
    variance = factors.noise[rows, None] + of_options.doubt().T + of_members.doubt()
    return stars + by_option + by_member, taste.widening * variance


class _Regressions:
    """A Bayesian linear regression for each member on the options' traits, or the reverse.

    `extra` holds more traits of the other side, whose coefficients have a prior variance of 1.
    """

    def __init__(
        self, ours: Traits, mood: float, theirs: Traits, extra: Floats, weights: Floats
    ) -> None:
        self.slopes, self.weights = np.concatenate([theirs.slopes, extra], axis=1), weights
        fitted, size = ours.means.shape[1], self.slopes.shape[1]
        identity = np.eye(size)
        prior = identity[None].repeat(len(weights), axis=0)
        prior[:, :fitted, :fitted] = ours.covariances
        prior[:, 0, 0] += mood
        self.products = (self.slopes[:, :, None] * self.slopes[:, None]).reshape(-1, size * size)
        system = prior @ (weights @ self.products).reshape(prior.shape)
        system += identity
        self.covariances = np.linalg.solve(system, prior)

    def shift(self, surprise: Floats) -> Floats:
        return times(self.covariances, (self.weights * surprise) @ self.slopes) @ self.slopes.T

    def doubt(self) -> Floats:
        return np.asarray(self.covariances.reshape(-1, self.products.shape[1]) @ self.products.T)


def _shared_tags(features: ItemFeatures) -> Floats:
    """Options by the commonest words that tell some of them from the rest."""
    if not features.words.size:
        return np.zeros((len(features), 0))
    counts = np.bincount(features.words[features.weights > 0])
    telling = np.flatnonzero((counts > 1) & (counts < len(features)))
    words = telling[np.argsort(-counts[telling], kind="stable")[:MOST_TAGS]]
    shares = np.einsum("nt,ntw->nw", features.weights, features.words[..., None] == words)
    return np.asarray(TAG_MOOD * shares)


def _camps(surprise: Floats, given: Flags) -> Floats:
    """Members by the main ways in which they disagree tonight, where that is more than chance."""
    left = surprise
    for axis in (0, 1):
        left = left - given * left.sum(axis, keepdims=True) / (given.sum(axis, keepdims=True) + 1)
    # Noise alone has singular values up to its standard deviation × (√height + √width).
    chance = sqrt((left**2).sum() / left.size) * sum(map(sqrt, left.shape))
    members, values, _ = np.linalg.svd(left, full_matrices=False)
    signal = np.sqrt(np.maximum(values[:CAMPS] ** 2 - chance**2, 0))
    answers_each = max(int(np.count_nonzero(given)), 1) / len(left)
    return np.asarray(CAMP_TRUST * members[:, :CAMPS] * signal / sqrt(answers_each))
