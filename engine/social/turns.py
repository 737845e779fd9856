"""How the ledger tilts a round, and what a pick adds to it. The formulas are ours."""

from dataclasses import dataclass

import numpy as np

from argumentation.graph import Floats
from engine.limits import out_of_reach
from engine.situation import Situation
from engine.social import style
from engine.social.ledger import Entry, Share
from engine.tuning import TUNING

ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Say:
    """How much each member counts tonight."""

    weights: Floats
    cost: float = 0
    """What the purse pays for the winner under these weights."""
    tipped: bool = False
    """Whether credit changed the winner."""


def weigh(situation: Situation, stars: Floats) -> Say:
    """Tilt the weights towards those who are owed, as far as the purse can pay."""
    members, ledger = situation.members, situation.ledger
    equal = np.full(len(members), 1 / len(members))
    if not situation.round.keeps_ledger:
        return Say(equal)
    credit = np.array([ledger.credit.get(member, 0.0) for member in members])
    credit = np.where(situation.rated, credit, np.minimum(credit, 0))
    mood = np.array([ledger.mood.get(member, 0.0) for member in members]) * situation.rated
    claim = credit + mood + TUNING.style_offset * (situation.persuasiveness - style.NEUTRAL)
    plain = situation.best(equal @ stars)
    for tilt in TUNING.tilts:
        weights = np.exp(tilt * claim)
        weights /= weights.sum()
        winner = situation.best(weights @ stars)
        gain = stars[:, winner] - stars[:, plain]
        cost = max(-gain.mean(), 0) / max(gain.max(), ROUNDING)
        if cost <= ledger.purse + ROUNDING:
            return Say(weights, cost, tipped=credit @ gain > credit.mean() * gain.sum() + ROUNDING)
    return Say(equal)


def entry(situation: Situation, stars: Floats, picked: list[int], cost: float) -> Entry:
    """What settling the last of tonight's picks so far would write in the ledger."""
    *earlier, winner = picked
    rated, option = situation.rated, situation.options[winner]
    if rated.sum() < 2 or len(situation.options) < 2:
        return Entry(winner=option)
    wishes = np.where(out_of_reach(situation.round), 1, stars)
    wishes[:, earlier] = 1
    wishes[:, winner] = stars[:, winner]
    losses = (wishes.max(axis=1, keepdims=True) - wishes) / 4
    # Someone who would accept only their favourite is owed less for not getting it.
    spare = 1 - losses.mean(axis=1) - 1 / len(situation.options)
    owed = losses[:, winner] * np.clip(spare / TUNING.openness_scale, TUNING.openness_floor, 1)
    owed -= owed[rated].mean()
    columns = (rated, owed, stars[:, winner], 1 - losses[:, winner])
    shares = {
        member: Share(owed=net if settled else None, expected=expected, satisfaction=satisfaction)
        for member, settled, net, expected, satisfaction in zip(
            situation.members, *(column.tolist() for column in columns), strict=True
        )
    }
    return Entry(winner=option, cost=cost, shares=shares)
