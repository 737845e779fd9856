"""The highest belief: a group is as happy as its happiest member."""

from argumentation.graph import Floats
from engine.methods.contract import Outcome
from engine.situation import Situation


def most_pleasure(stars: Floats, _: Situation) -> Outcome:
    return Outcome(
        stars.max(axis=0), "Judging each option by its biggest fan, nothing beats {winner}."
    )
