"""The titles that tell most about a newcomer's taste."""

import numpy as np

from engine.knowledge import Knowledge
from engine.taste.ratings import Floats, Ratings
from engine.taste.variety import best, vary

QUIZ_POOL = 8
"""How many items are considered for each one that a quiz asks about."""


def quiz(knowledge: Knowledge, member: str, count: int = 5) -> list[str]:
    """Varied, well-known items that divide people, and that the member has not rated.

    A catalogue without ratings cannot tell what is well known, so it adds none.
    """
    index, history = knowledge.index, knowledge.history(member)
    features, pool = index.features[:-1], QUIZ_POOL * count
    ours, found = _telling(knowledge.dataset.ratings)[features.columns], {}
    if catalogue := knowledge.catalogue:
        theirs = _telling(catalogue.dataset.ratings)
        ours = np.maximum(ours, theirs[features.catalogue_columns])
        found = best(list(catalogue.index.columns), theirs[:-1], pool, but=index.catalogue_ids)
    found |= best(index.ids, ours, pool, but=history)
    most = max(found.values(), default=0) or 1
    return vary(knowledge, {id_: worth / most for id_, worth in found.items()}, count)


def _telling(ratings: Ratings) -> Floats:
    """The chance that a member knows each item, times how widely its ratings vary."""
    counts = ratings.per_item
    means = ratings.by_item(ratings.stars) / np.maximum(counts, 1)
    squares = ratings.by_item((ratings.stars - means[ratings.columns]) ** 2)
    return counts / (ratings.shape[0] + 3) * np.sqrt((squares + 3) / (counts + 3))
