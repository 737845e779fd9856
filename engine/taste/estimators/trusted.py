"""Three ways for trust to bring member neighbours closer (recalled, not checked with a paper)."""

import numpy as np

from engine.taste.estimators.contract import Evidence
from engine.taste.ratings import Floats, Indexes, Ratings

INDIFFERENT = 0.5
"""Trust above this makes a link."""
STEP = 0.1
"""What each link on a path of trust leaves of the boost."""


def by_centrality(evidence: Evidence, rows: Indexes) -> Floats:
    """*All*: the neighbour's in-degree centrality."""
    links = _links(evidence)
    return links.per_item[rows] / max(links.shape[0] - 2, 1)


def by_active_centrality(evidence: Evidence, rows: Indexes) -> Floats:
    """*Conditional*: the same, for neighbours whose out-degree is above the mean."""
    out_degree = _links(evidence).per_member
    return np.where(out_degree[rows] > out_degree.mean(), by_centrality(evidence, rows), 0)


def by_path(evidence: Evidence, rows: Indexes) -> Floats:
    """*Search*: a path of one or two links from the member to the neighbour."""
    links = _links(evidence)
    steps = links.matrix(STEP * links.stars)
    paths = steps[rows] + steps[rows] @ steps
    return np.minimum(paths[:, rows].toarray(), STEP)


def _links(evidence: Evidence) -> Ratings:
    trust = evidence.trust
    return trust.where((trust.stars > INDIFFERENT) & (trust.rows != trust.columns))
