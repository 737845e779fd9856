"""How alike two items are."""

from collections.abc import Sequence

import numpy as np

from engine.knowledge import Knowledge
from engine.round import Round
from engine.taste.ratings import Floats


def similarity(
    round_: Round, knowledge: Knowledge, rows: Sequence[str], columns: Sequence[str]
) -> Floats:
    """From 0 to 1 for each pair of a row and a column. An item is 1 to itself."""
    tags = {
        id_: {tag.casefold() for tag in round_.items.get(id_, knowledge.item(id_)).tags} or {id_}
        for id_ in (*rows, *columns)
    }
    shared = [
        len(tags[a] & tags[b]) / (len(tags[a]) * len(tags[b])) ** 0.5 for a in rows for b in columns
    ]
    return np.reshape(shared, (len(rows), len(columns)))
