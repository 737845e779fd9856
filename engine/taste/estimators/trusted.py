"""Three ways for trust to bring member neighbours closer (recalled, not checked with a paper)."""

from engine.taste.estimators.contract import Dataset
from engine.taste.estimators.neighbours import Pairwise
from engine.taste.ratings import Floats, Indices, Ratings
from engine.tuning import TUNING

STEP = 0.1
"""What each link on a path of trust leaves of the boost."""


def by_centrality(dataset: Dataset, rows: Indices) -> Pairwise:
    """*All*: the neighbour's in-degree centrality."""
    boosts = _centrality(_links(dataset))[rows]
    return lambda _: boosts


def by_active_centrality(dataset: Dataset, rows: Indices) -> Pairwise:
    """*Conditional*: the same, for neighbours whose out-degree is above the mean."""
    links = _links(dataset)
    boosts = (_centrality(links) * (links.per_member > links.per_member.mean()))[rows]
    return lambda _: boosts


def by_path(dataset: Dataset, rows: Indices) -> Pairwise:
    """*Search*: a path of one or two links from the member to the neighbour."""
    links = _links(dataset)
    steps = links.matrix(STEP * links.stars)
    paths = (steps[rows] + steps[rows] @ steps)[:, rows].minimum(STEP)
    return lambda block: paths[block].toarray()


def _centrality(links: Ratings) -> Floats:
    return links.per_item / max(links.shape[0] - 2, 1)


def _links(dataset: Dataset) -> Ratings:
    trust = dataset.trust
    return trust.where((trust.stars > TUNING.default_trust) & (trust.rows != trust.columns))
