"""The lowest belief: a group is as happy as its unhappiest member."""

from argumentation.graph import Floats
from engine.methods.contract import Outcome
from engine.situation import Situation


def least_misery(stars: Floats, _: Situation) -> Outcome:
    return Outcome(
        stars.min(axis=0), "Judging each option by whoever likes it least, nothing beats {winner}."
    )
