"""Pick a few good items that are not all alike."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from engine.knowledge import Knowledge
from engine.round import Item
from engine.taste.index import NOTHING
from engine.taste.ratings import Floats
from engine.taste.similarity import resemblance

SAMENESS = 0.4
"""What an item's score loses for being just like one already picked."""


def ranked(ids: Sequence[str], scores: Floats) -> Iterator[tuple[str, float]]:
    """Ids with their scores, from the best down."""
    return ((ids[at], float(scores[at])) for at in np.argsort(-scores, kind="stable"))


def best(ids: Sequence[str], scores: Floats, count: int, but: Container[str]) -> dict[str, float]:
    return dict(islice((each for each in ranked(ids, scores) if each[0] not in but), count))


def vary(
    knowledge: Knowledge,
    scores: Mapping[str, float],
    count: int,
    newer: Mapping[str, Item] = NOTHING,
) -> list[str]:
    """Greedy maximal marginal relevance."""
    ids = knowledge.index.by_name(scores, newer)
    features = knowledge.index.features_of(ids, newer)
    alike = resemblance(knowledge, features, features)
    left, sameness = np.array([scores[id_] for id_ in ids], float), np.zeros(len(ids))
    picks = []
    for _ in range(min(count, len(ids))):
        pick = int((left - SAMENESS * sameness).argmax())
        picks.append(ids[pick])
        left[pick], sameness = -np.inf, np.maximum(sameness, alike[pick])
    return picks
