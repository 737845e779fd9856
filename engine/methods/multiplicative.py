"""The product of the members' beliefs: one low rating costs more than in a mean."""

import numpy as np

from argumentation.graph import Floats
from engine.methods.contract import Outcome
from engine.situation import Situation


def multiplicative(stars: Floats, _: Situation) -> Outcome:
    # The geometric mean ranks as the product does, and cannot overflow in a large group.
    return Outcome(
        np.exp(np.log(stars).mean(axis=0)),
        "With everyone's ratings multiplied together, nothing beats {winner}.",
    )
