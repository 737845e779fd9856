"""Every estimator but the hybrid, which blends them. A new one is one module and one line here."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from engine.taste.estimators import trusted
from engine.taste.estimators.cold_start import ColdStart
from engine.taste.estimators.content import Content
from engine.taste.estimators.contract import Estimator
from engine.taste.estimators.factorisation import LONG_STRIDE, fit_factors, fit_svd
from engine.taste.estimators.neighbours import fit_neighbours


@dataclass(frozen=True)
class Part:
    """An estimator, and the weight at which it starts in each recipe of the hybrid."""

    fit: Estimator
    small: float = 0
    large: float = 0
    catalogue: float = 0


_items = partial(fit_neighbours, of_items=True)

PARTS: Mapping[str, Part] = {
    "baseline": Part(attrgetter("baseline")),
    "content": Part(Content.fit, small=0.6, large=0.7, catalogue=0.5),
    "user-jaccard": Part(partial(fit_neighbours, similarity="jaccard")),
    "user-cosine": Part(partial(fit_neighbours, similarity="cosine")),
    "user-pearson": Part(fit_neighbours),
    "item-jaccard": Part(partial(_items, similarity="jaccard")),
    "item-cosine": Part(partial(_items, similarity="cosine")),
    "item-pearson": Part(_items, large=0.2),
    "item-learned": Part(partial(_items, learned=True)),
    "svd": Part(fit_svd),
    "factors": Part(fit_factors, small=0.4, catalogue=0.9),
    "factors-long": Part(partial(fit_factors, sweeps=13, stride=LONG_STRIDE), large=0.8),
    "trust-all": Part(partial(fit_neighbours, boost=trusted.by_centrality)),
    "trust-conditional": Part(partial(fit_neighbours, boost=trusted.by_active_centrality)),
    "trust-search": Part(partial(fit_neighbours, boost=trusted.by_path), small=0.2, large=0.15),
    "cold-start": Part(ColdStart.fit, small=1, large=1, catalogue=0.5),
}
