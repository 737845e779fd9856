"""Ways to estimate a rating that nobody gave. A new one is one module and one line here."""

from collections.abc import Mapping
from functools import partial
from operator import attrgetter
from typing import get_args

from engine.taste.estimators import trusted
from engine.taste.estimators.cold_start import ColdStart
from engine.taste.estimators.content import Content
from engine.taste.estimators.contract import Estimator
from engine.taste.estimators.factorisation import fit_factors, fit_svd
from engine.taste.estimators.hybrid import Hybrid
from engine.taste.estimators.neighbours import Similarity, fit_neighbours

ESTIMATORS: Mapping[str, Estimator] = {
    "baseline": attrgetter("baseline"),
    "content": Content.fit,
    **{
        f"{side}-{each}": partial(fit_neighbours, of_items=side == "item", similarity=each)
        for side in ("user", "item")
        for each in get_args(Similarity)
    },
    "item-learned": partial(fit_neighbours, of_items=True, learned=True),
    "svd": fit_svd,
    "factors": fit_factors,
    "trust-all": partial(fit_neighbours, boost=trusted.by_centrality),
    "trust-conditional": partial(fit_neighbours, boost=trusted.by_active_centrality),
    "trust-search": partial(fit_neighbours, boost=trusted.by_path),
    "cold-start": ColdStart.fit,
    "hybrid": Hybrid.fit,
}
