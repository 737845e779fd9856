"""`delegation`, with more voice for the dissatisfied (Quijano-Sánchez et al.; recalled).

p' = p + α · (1 − s) · p, where the ledger keeps s = (1 − δ) · last + δ · s.
"""

import numpy as np

from engine.methods.combining import aggregate
from engine.methods.contract import Aggregator, Outcome
from engine.methods.delegation import delegate
from engine.situation import Situation

ALPHA = 1.0


def memory(situation: Situation, aggregator: Aggregator) -> Outcome:
    remembered = situation.ledger.satisfaction if situation.round.keeps_ledger else {}
    satisfaction = np.array([remembered.get(member, 1) for member in situation.members])
    stars = delegate(situation, situation.persuasiveness * (1 + ALPHA * (1 - satisfaction)))
    how = (
        "I heard each member through the people they trust, with more voice for "
        "anyone whom earlier picks let down."
    )
    return aggregate(stars, situation, aggregator, how)
