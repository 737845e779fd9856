"""Each member takes the view of those they trust (Quijano-Sánchez et al.; recalled).

r'_u = Σ t_uv · (r_v + θ(r_v) · (p_v − p_u)) / Σ t_uv over v ≠ u, with θ(r) = (r − 3) / 2.
"""

import numpy as np

from argumentation.graph import Floats
from engine.methods.combining import aggregate, trust_in_others
from engine.methods.contract import Aggregator, Outcome
from engine.situation import Situation
from engine.taste.ratings import NEUTRAL


def delegation(situation: Situation, aggregator: Aggregator) -> Outcome:
    stars = delegate(situation, situation.persuasiveness)
    how = "I heard each member through the people they trust."
    return aggregate(stars, situation, aggregator, how)


def delegate(situation: Situation, persuasiveness: Floats) -> Floats:
    """The delegated stars. A member who trusts nobody keeps their own."""
    stars, trust = situation.beliefs.stars, trust_in_others(situation)
    theta = (stars - NEUTRAL) / 2
    edge = persuasiveness - persuasiveness[:, None]
    heard, total = trust @ stars + (trust * edge) @ theta, trust.sum(axis=1, keepdims=True)
    return np.asarray(np.divide(heard, total, out=stars.copy(), where=total > 0))
