"""What tonight's answers add to the fitted taste, without fitting it again."""

import numpy as np

from engine.taste.estimators.hybrid import Hybrid
from engine.taste.estimators.traits import Traits, times
from engine.taste.ratings import Floats, Indexes
from engine.taste.shelf import Shelf

MEMBER_MOOD, OPTION_MOOD = 0.1, 0.12
"""The variance of how much keener than usual a member is tonight, and everyone is on an option."""
TAG_MOOD = 0.3
"""The same, of a member on a tag."""
MOST_TAGS = 8
CAMPS = 2
CAMP = 0.5
CAMP_FLOOR = 1.0
ROUNDS = 3


def adjust(taste: Hybrid, rows: Indexes, shelf: Shelf, answers: Floats) -> tuple[Floats, Floats]:
    """Stars and their variances, members by options. `answers` is NaN where there is none.

    Each option's traits, and each member's, move as far as their uncertainty lets them towards
    what explains the answers.
    """
    factors = taste.factors
    stars = taste.stars(rows[:, None], shelf)
    members, options = factors.members[rows], factors.traits(shelf)
    given = ~np.isnan(answers)
    weights = given / factors.noise[rows, None]
    surprise = np.where(given, answers - stars, 0)
    tags = _shared_tags(shelf)
    for_option = _Side(options, OPTION_MOOD, members.slopes, _camps(surprise, given), weights.T, 1)
    for_member = _Side(members, MEMBER_MOOD, options.slopes, tags, weights, TAG_MOOD)
    by_member = np.zeros(stars.shape)
    for _ in range(ROUNDS):
        by_option = for_option.shift((surprise - by_member).T).T
        by_member = for_member.shift(surprise - by_option)
    variance = factors.noise[rows, None] + for_option.doubt().T + for_member.doubt()
    return stars + by_option + by_member, taste.widening * variance


class _Side:
    """A Bayesian linear regression for each member on the options' traits, or the reverse."""

    def __init__(
        self, ours: Traits, mood: float, slopes: Floats, extra: Floats, weights: Floats, var: float
    ) -> None:
        self.slopes, self.weights = np.hstack([slopes, extra]), weights
        fitted, size = slopes.shape[1], self.slopes.shape[1]
        prior = np.tile(var * np.eye(size), (len(weights), 1, 1))
        prior[:, :fitted, :fitted] = ours.covariances
        prior[:, 0, 0] += mood
        self.products = np.einsum("nj,nk->njk", self.slopes, self.slopes).reshape(-1, size * size)
        learnt = (weights @ self.products).reshape(prior.shape)
        self.covariances = np.linalg.solve(np.eye(size) + prior @ learnt, prior)

    def shift(self, surprise: Floats) -> Floats:
        return times(self.covariances, (self.weights * surprise) @ self.slopes) @ self.slopes.T

    def doubt(self) -> Floats:
        return self.covariances.reshape(-1, self.products.shape[1]) @ self.products.T


def _shared_tags(shelf: Shelf) -> Floats:
    """Options by the commonest words that tell some of them from the rest."""
    counts = np.bincount(shelf.words[shelf.weights > 0])
    telling = np.flatnonzero((counts > 1) & (counts < len(shelf)))
    words = telling[np.argsort(-counts[telling], kind="stable")[:MOST_TAGS]]
    return np.asarray(np.einsum("nt,ntw->nw", shelf.weights, shelf.words[..., None] == words))


def _camps(surprise: Floats, given: Floats) -> Floats:
    """Members by the main ways in which they disagree tonight, where that is more than chance."""
    left = surprise
    for axis in (0, 1):
        left = left - given * left.sum(axis, keepdims=True) / (given.sum(axis, keepdims=True) + 1)
    members, values, _ = np.linalg.svd(left, full_matrices=False)
    chance = CAMP_FLOOR * np.sqrt((left**2).mean()) * np.sqrt(left.shape).sum()
    signal = np.sqrt(np.maximum(values[:CAMPS] ** 2 - chance**2, 0))
    return CAMP * members[:, :CAMPS] * signal * np.sqrt(len(left) / max(given.sum(), 1))
