"""Copeland's rule: head-to-head wins minus losses."""

import numpy as np

from argumentation.graph import Floats
from engine.methods.contract import Outcome
from engine.situation import Situation


def copeland(stars: Floats, situation: Situation) -> Outcome:
    prefer = np.zeros((len(situation.allowed),) * 2, np.int16)
    for row in stars[:, situation.allowed]:
        prefer += row[:, None] > row
    record = np.zeros(stars.shape[1])
    record[situation.allowed] = np.sign(prefer - prefer.T).sum(axis=1)
    return Outcome(record, "In head-to-head votes, nothing has a better record than {winner}.")
