"""How alike two items are, by their tags and by who liked them."""

from collections.abc import Sequence

import numpy as np

from engine.knowledge import Knowledge
from engine.round import Round
from engine.taste.features import ItemFeatures
from engine.taste.ratings import UNKNOWN, Floats, Indices, locate

HALF_OVERLAP = 5
"""Agreement that rests on this many shared raters counts half."""


def similarity(
    round_: Round, knowledge: Knowledge, rows: Sequence[str], columns: Sequence[str]
) -> Floats:
    """From 0 to 1 for each pair of a row and a column. An item is 1 to itself."""
    features = knowledge.index.features_of([*rows, *columns], round_.items)
    alike = resemblance(knowledge, features[: len(rows)], features[len(rows) :])
    numbers = {id_: at for at, id_ in enumerate(columns)}
    alike[locate(rows, numbers)[:, None] == locate(columns, numbers)] = 1
    return alike


def resemblance(knowledge: Knowledge, many: ItemFeatures, few: ItemFeatures) -> Floats:
    """Tags, the server's raters and the catalogue's each close part of the gap to 1."""
    gap = 1 - _by_tags(many.tags_only(), few.tags_only()).astype(float)
    gap *= 1 - _by_raters(knowledge, many.columns, few.columns)
    if knowledge.catalogue:
        gap *= 1 - _by_raters(knowledge.catalogue, many.catalogue_columns, few.catalogue_columns)
    return np.asarray((1 - gap).clip(0, 1))


def _by_tags(many: ItemFeatures, few: ItemFeatures) -> Floats:
    if not few.weights.any():
        return np.zeros((len(many), len(few)))
    # Items have few words each, so looking them up is quicker than a sparse product.
    table = np.zeros((max(many.width, few.width), len(few)), np.float32)
    rows, places = few.weights.nonzero()
    table[few.words[rows, places], rows] = few.weights[rows, places]
    alike = np.zeros((len(many), len(few)), np.float32)
    for words, weights in zip(many.words.T, many.weights.T, strict=True):
        alike += table[words] * weights[:, None]
    return alike


def _by_raters(knowledge: Knowledge, many: Indices, few: Indices) -> Floats:
    """The cosine of the items' residuals, shrunk where few have rated both."""
    if (few == UNKNOWN).all():
        return np.zeros((len(many), len(few)))
    residuals = knowledge.dataset.item_residuals
    ours, theirs = residuals[many], residuals[few].toarray().T
    shared = ours.astype(bool) @ (theirs != 0).astype(np.float32)
    return np.asarray(np.maximum(ours @ theirs, 0) * shared / (shared + HALF_OVERLAP))
