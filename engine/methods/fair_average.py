"""The mean less a penalty for disagreement: mean − ω · standard deviation."""

from argumentation.graph import Floats
from engine.methods.contract import Outcome
from engine.situation import Situation

OMEGA = 0.5


def fair_average(stars: Floats, _: Situation) -> Outcome:
    return Outcome(
        stars.mean(axis=0) - OMEGA * stars.std(axis=0),
        "Weighing how much each option is liked against how evenly, nothing beats {winner}.",
    )
