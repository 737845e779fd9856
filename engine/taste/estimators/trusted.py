"""Three ways for trust to bring member neighbours closer (recalled, not checked with a paper)."""

import numpy as np

from engine.taste.estimators.contract import Dataset
from engine.taste.ratings import Floats, Indices, Ratings
from engine.tuning import TUNING

STEP = 0.1
"""What each link on a path of trust leaves of the boost."""


def by_centrality(dataset: Dataset, rows: Indices) -> Floats:
    """*All*: the neighbour's in-degree centrality."""
    links = _links(dataset)
    return links.per_item[rows] / max(links.shape[0] - 2, 1)


def by_active_centrality(dataset: Dataset, rows: Indices) -> Floats:
    """*Conditional*: the same, for neighbours whose out-degree is above the mean."""
    out_degree = _links(dataset).per_member
    return np.where(out_degree[rows] > out_degree.mean(), by_centrality(dataset, rows), 0)


def by_path(dataset: Dataset, rows: Indices) -> Floats:
    """*Search*: a path of one or two links from the member to the neighbour."""
    links = _links(dataset)
    steps = links.matrix(STEP * links.stars)
    paths = steps[rows] + steps[rows] @ steps
    return np.minimum(paths[:, rows].toarray(), STEP)


def _links(dataset: Dataset) -> Ratings:
    trust = dataset.trust
    return trust.where((trust.stars > TUNING.default_trust) & (trust.rows != trust.columns))
