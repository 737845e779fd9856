"""The Borda count: the sum of each member's ranks, with ties sharing their ranks."""

import numpy as np

from argumentation.graph import Floats
from engine.methods.contract import Outcome
from engine.situation import Situation


def borda(stars: Floats, situation: Situation) -> Outcome:
    from scipy.stats import rankdata  # Slow to import.

    points = np.zeros(stars.shape[1])
    points[situation.allowed] = (rankdata(stars[:, situation.allowed], axis=1) - 1).sum(axis=0)
    return Outcome(points, "Adding up its place in everyone's ranking, nothing beats {winner}.")
