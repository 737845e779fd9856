"""What the social methods share: handing adjusted stars to an aggregator, and breaking ties."""

import numpy as np

from argumentation.graph import Floats
from engine.methods.contract import Aggregator, Outcome
from engine.situation import Situation
from engine.taste.ratings import HIGHEST, LOWEST

DIGITS = 9
"""Rounding to this many keeps equal values equal for the rules that rank or count."""


def aggregate(stars: Floats, situation: Situation, aggregator: Aggregator, how: str) -> Outcome:
    """Aggregate stars that were adjusted as the sentence `how` says."""
    outcome = aggregator(on_scale(stars), situation)
    reason = outcome.reason[0].lower() + outcome.reason[1:]
    return Outcome(outcome.scores, f"{how} After that, {reason}")


def on_scale(stars: Floats) -> Floats:
    return stars.clip(LOWEST, HIGHEST).round(DIGITS)


def first_by(scores: Floats, then: Floats) -> Floats:
    """Ranks by `scores`, whose ties `then` breaks."""
    pairs = np.column_stack([scores, then]).round(DIGITS)
    return np.unique(pairs, axis=0, return_inverse=True)[1].ravel().astype(float)


def trust_in_others(situation: Situation) -> Floats:
    return situation.trust * (1 - np.eye(len(situation.members)))
