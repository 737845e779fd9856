"""The baseline: the mean of the members' beliefs, with no debate and no ledger."""

from argumentation.graph import Floats
from engine.methods.contract import Outcome
from engine.situation import Situation


def average(stars: Floats, _: Situation) -> Outcome:
    return Outcome(stars.mean(axis=0), "On average, nothing suits the group better than {winner}.")
