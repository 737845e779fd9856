"""Latent factors: a few hidden traits explain who likes what."""

from dataclasses import dataclass

import numpy as np

from engine.taste.estimators.traits import Traits, affinity, doubt
from engine.taste.features import ItemFeatures
from engine.taste.ratings import UNKNOWN, Floats, Indices


@dataclass(frozen=True, eq=False)
class Factors:
    """The traits of every member and item, and what to expect of strangers."""

    mean: float
    members: Traits
    items: Traits
    noise: Floats
    words: Floats
    """What each of the commonest words adds to the traits of an item that nobody has rated."""
    catalogue: "Factors | None" = None
    """If set, it speaks for such items instead."""
    effects: tuple[Floats, ...] = ()
    """The regressions behind the members' and the items' priors, from which a fit can go on."""

    def stars(self, rows: Indices, features: ItemFeatures) -> Floats:
        return self.mean + affinity(self.members.means[rows], self._means(features))

    def mean_stars(self, rows: Indices, features: ItemFeatures) -> Floats:
        return self.mean + affinity(self.members.means[rows].mean(axis=0), self._means(features))

    def variance(self, rows: Indices, features: ItemFeatures) -> Floats:
        return self.noise[rows] + doubt(self.members[rows], self.traits(features))

    def traits(self, features: ItemFeatures) -> Traits:
        covariances = self.items.covariances[features.columns]
        if self.catalogue:
            new = features.columns == UNKNOWN
            covariances[new] = self.catalogue.items.covariances[features.catalogue_columns[new]]
        return Traits(self._means(features), covariances)

    def _means(self, features: ItemFeatures) -> Floats:
        means = self.items.means[features.columns]
        new = np.flatnonzero(features.columns == UNKNOWN)
        if self.catalogue:
            means[new] = self.catalogue._means(features[new].in_catalogue())
        elif len(new) and len(self.words):
            means[new] += features[new].profiles(len(self.words)) @ self.words
        return means
