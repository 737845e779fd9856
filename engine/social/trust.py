"""How far each participant trusts each other one."""

import numpy as np

from argumentation.graph import Floats
from engine.knowledge import Knowledge
from engine.round import Round

DEFAULT = 0.5


def trust(round_: Round, knowledge: Knowledge) -> Floats:
    """Trust of the row in the column, from 0 to 1, with members sorted by id."""
    members = sorted(round_.members)
    result = np.array(
        [[round_.members[u].trusts.get(v, DEFAULT) for v in members] for u in members]
    )
    np.fill_diagonal(result, 1)
    return result
