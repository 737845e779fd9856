"""How far each participant trusts each other one. The factors and their weights are ours.

Every factor is a value from 0 to 1 with a weight that grows with the evidence for it.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from argumentation.graph import Floats
from engine.knowledge import Knowledge
from engine.memories import Memory
from engine.round import Round
from engine.taste.beliefs import Beliefs
from engine.tuning import TUNING

DEFAULT = TUNING.default_trust
ITEMS_COMPARED = 2000
"""Agreement is measured on at most this many remembered items: the most widely rated."""
MAX_GO_BETWEENS = 2000

Factor = tuple[Floats, Floats]


def trust(
    round_: Round, knowledge: Knowledge, beliefs: Beliefs, memories: Sequence[Memory]
) -> Floats:
    """Trust of the row in the column, from 0 to 1, with members sorted by id."""
    members = beliefs.members
    stated = _declarations(round_, knowledge)
    factors = [_agreement(beliefs, memories), *_history(round_, knowledge, members)]
    declared = None
    if any(stated.get(member) for member in members):
        declared = _table(stated, members, members)
        factors.append(_hearsay(stated, members))
    total, weights = np.full((len(members), len(members)), DEFAULT), np.ones(1)
    for value, weight in factors:
        total += value * weight
        weights = weights + weight
    total /= weights
    if declared is not None:
        total += np.nan_to_num(TUNING.declared_share * (declared - total))
    np.fill_diagonal(total, 1)
    return total


def _declarations(round_: Round, knowledge: Knowledge) -> dict[str, Mapping[str, float]]:
    """What the round says of a member's trust replaces what was known before."""
    everyone = round_.others | round_.members
    return {**knowledge.trusts, **{id_: it.trusts for id_, it in everyone.items() if it.trusts}}


def _table(
    stated: Mapping[str, Mapping[str, float]], rows: Sequence[str], columns: Sequence[str]
) -> Floats:
    """Declared trust, with NaN where there is none."""
    places = {id_: place for place, id_ in enumerate(columns)}
    table = np.full((len(rows), len(columns)), np.nan)
    for row, id_ in enumerate(rows):
        for other, value in stated.get(id_, {}).items():
            if other in places and other != id_:
                table[row, places[other]] = value
    return table


def _agreement(beliefs: Beliefs, memories: Sequence[Memory]) -> Factor:
    """The correlation of two members' ratings of the items that both have rated."""
    stars = np.where(beliefs.answered, beliefs.stars, 0)
    raters = np.bincount(np.concatenate([memory.items for memory in memories]))
    if (shared := np.flatnonzero(raters > 1)).size:
        shared = shared[np.argsort(-raters[shared], kind="stable")[:ITEMS_COMPARED]]
        places = np.full(len(raters), len(shared))
        places[shared] = np.arange(len(shared))
        remembered = np.zeros((len(memories), len(shared) + 1))
        for row, memory in enumerate(memories):
            remembered[row, places[memory.items]] = memory.stars
        stars = np.hstack([stars, remembered[:, :-1]])
    rated = (stars > 0).astype(float)
    usual = (stars.sum(axis=1) + 3) / (rated.sum(axis=1) + 1)
    stars = (stars - usual[:, None]) * rated
    spread = stars**2 @ rated.T
    correlation = stars @ stars.T / np.sqrt(spread * spread.T + 1e-12)
    weight = TUNING.agreement_weight * _confidence(rated @ rated.T)
    return (1 + correlation.clip(-1, 1)) / 2, weight


def _hearsay(stated: Mapping[str, Mapping[str, float]], members: Sequence[str]) -> Factor:
    """What those whom a member trusts, present or not, have declared: paths of two steps."""
    trusted = {other for member in members for other in stated.get(member, ())}
    between = sorted(trusted & stated.keys())[:MAX_GO_BETWEENS]
    first, second = _table(stated, members, between), _table(stated, between, members)
    first = np.where(first > DEFAULT, first, 0)
    paths = first @ ~np.isnan(second)
    return first @ np.nan_to_num(second) / paths.clip(1e-12), paths.clip(max=1)


def _history(round_: Round, knowledge: Knowledge, members: Sequence[str]) -> Iterator[Factor]:
    """Rounds attended together and how the other's suggestions went, for those who opt in."""
    learns = np.array([[round_.members[member].learns_trust] for member in members])
    past = knowledge.past_of(round_)
    if not past or not learns.any():
        return
    rows = {member: row for row, member in enumerate(members)}
    attended = np.zeros((len(members), len(past)))
    enjoyed, tried = np.zeros((2, len(members), len(members)))
    for number, earlier in enumerate(past):
        attended[[rows[member] for member in earlier.members if member in rows], number] = 1
        if earlier.suggested_by in rows:
            for member in earlier.feedback.keys() & rows.keys():
                pair = rows[member], rows[earlier.suggested_by]
                enjoyed[pair] += (earlier.feedback[member] - 1) / 4
                tried[pair] += 1
    yield np.ones(1), TUNING.company_weight * _confidence(attended @ attended.T) * learns
    yield enjoyed / tried.clip(1), TUNING.suggestion_weight * _confidence(tried) * learns


def _confidence(count: Floats) -> Floats:
    return count / (count + TUNING.half_confident_at)
