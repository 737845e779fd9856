"""The member whom the others trust most decides."""

from random import Random

import numpy as np

from argumentation.graph import Floats
from engine.methods.contract import Outcome
from engine.situation import Situation


def most_respected(stars: Floats, situation: Situation) -> Outcome:
    respect = situation.trust.sum(axis=0)
    equals = np.flatnonzero(np.isclose(respect, respect.max()))
    # Among equals, someone who has answered knows their mind better than a proxy's guess does.
    candidates = [row for row in equals if situation.rated[row]] or list(equals)
    return Outcome(
        stars[Random(situation.round.seed).choice(candidates)],
        "One of the group's most trusted members had the say, and nothing suits them better "
        "than {winner}.",
    )
