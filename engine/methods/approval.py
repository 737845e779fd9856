"""Approval voting: how many members give four stars or more."""

from argumentation.graph import Floats
from engine.methods.contract import Outcome
from engine.situation import Situation
from engine.taste.ratings import LIKED


def approval(stars: Floats, _: Situation) -> Outcome:
    return Outcome(
        (stars >= LIKED).sum(axis=0, dtype=float),
        "Counting those who like each option, nothing beats {winner}.",
    )
