"""The most assertive members recruit allies (Quijano-Sánchez et al.; recalled).

A leader's allies trust them and like their favourite. An alliance of more than half the group
wins, the largest first; `delegation` settles the rest.
"""

import numpy as np

from engine.methods.combining import first_by
from engine.methods.contract import Aggregator, Outcome
from engine.methods.delegation import delegation
from engine.situation import Situation
from engine.taste.ratings import LIKED

TRUSTED = 0.5

# One sentence for both endings, since which it was would tell of members' styles and trust.
REASON = (
    "The pick goes to a leader's favourite if most of the group rallies to it, and otherwise "
    "follows those whom members trust. That made it {winner}."
)


def coalition(situation: Situation, aggregator: Aggregator) -> Outcome:
    stars, persuasiveness = situation.beliefs.stars, situation.persuasiveness
    leads = np.isclose(persuasiveness, persuasiveness.max())
    backs = leads[:, None] & (stars == stars[:, situation.allowed].max(axis=1, keepdims=True))
    courted = (situation.trust >= TRUSTED).astype(float) @ backs > 0
    allies = (backs | (courted & (stars >= LIKED))).sum(axis=0)
    majorities = np.where(allies > len(stars) / 2, allies, 0.0)
    return Outcome(first_by(majorities, then=delegation(situation, aggregator).scores), REASON)
