"""Each member drifts towards those they trust (Quijano-Sánchez et al.; recalled).

r'_u = r_u + (1 − p_u) · Σ t_uv · (r_v − r_u) / (n − 1) over v ≠ u.
"""

from engine.methods.combining import aggregate, trust_in_others
from engine.methods.contract import Aggregator, Outcome
from engine.situation import Situation


def influence(situation: Situation, aggregator: Aggregator) -> Outcome:
    stars, trust = situation.beliefs.stars, trust_in_others(situation)
    pull = (trust @ stars - trust.sum(axis=1, keepdims=True) * stars) / max(len(stars) - 1, 1)
    swayed = stars + (1 - situation.persuasiveness[:, None]) * pull
    how = "Everyone's view could be swayed by those they trust."
    return aggregate(swayed, situation, aggregator, how)
