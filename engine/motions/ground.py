"""Finding common ground with few judgements.

A case's worth is the share that agrees with it on the side that likes it less. The belief about a
case is a distribution over a grid of both sides' shares.
"""

import math
from collections.abc import Iterable
from itertools import filterfalse
from zlib import crc32

import numpy as np

from argumentation.graph import Floats
from engine.motions.format import Motion
from engine.motions.opinions import AGAINST, FOR, NEITHER, Opinions

SOUGHT = 3
"""How many cases the result names as common ground."""

_STEPS = (np.arange(12) + 0.5) / 12
_SHARES = np.stack([axis.ravel() for axis in np.meshgrid(_STEPS, _STEPS)])
_WORTH = _SHARES.min(0)
_LOG_CHANCES = np.log([_SHARES[FOR], 1 - _SHARES[FOR], _SHARES[AGAINST], 1 - _SHARES[AGAINST]])
# A case that one side likes is a little likelier to be a good case, which the other likes too.
_LOG_PRIOR = (2 * _SHARES - 1).prod(0)
_LOOK_AHEAD = 2
"""One judgement seldom changes the best three, so it is valued as the first of a few."""


def best_first(motion: Motion, opinions: Opinions) -> list[str]:
    """Every case's id, by its expected worth."""
    worth, liked = (_beliefs(opinions) @ _WORTH).round(9), agreement(opinions)
    ids = [case.id for case in motion.cases]
    return [id_ for *_, id_ in sorted(zip(-worth, -liked, ids, strict=True))]


def agreement(opinions: Opinions) -> Floats:
    """The share of all members that agrees with each case, by Laplace's rule."""
    return np.asarray((opinions.overall[:, 0] + 1) / (opinions.overall.sum(1) + 2))


def questions(motion: Motion, opinions: Opinions, members: Iterable[str]) -> dict[str, list[str]]:
    """For each member, the cases that they have yet to judge, the most useful first."""
    ids, orders = [case.id for case in motion.cases], _orders(motion, opinions)
    done: dict[str, list[str]] = {member: [] for member in members}
    for case in motion.cases:
        for member in done.keys() & {case.by, *case.judges}:
            done[member].append(case.id)

    def order(member: str) -> list[str]:
        if motion.secret and not opinions.sizes:  # Nothing is known yet, so share the cases out.
            start = crc32(member.encode(errors="replace")) % max(len(ids), 1)
            return ids[start:] + ids[:start]
        return orders[opinions.side_of.get(member, NEITHER)]

    return {
        member: list(filterfalse(set(seen).__contains__, order(member)))
        for member, seen in done.items()
    }


def _orders(motion: Motion, opinions: Opinions) -> dict[int, list[str]]:
    """For each side, the cases that it is most useful to hear about first."""
    beliefs, judged = _beliefs(opinions), opinions.overall.sum(1)
    gains = {side: _gain(beliefs, side) for side in (FOR, AGAINST)} | {NEITHER: -judged}
    return {
        side: [motion.cases[place].id for place in np.lexsort((judged, -gain.round(12)))]
        for side, gain in gains.items()
    }


def _beliefs(opinions: Opinions) -> Floats:
    logs = opinions.by_side.reshape(-1, 4) @ _LOG_CHANCES + _LOG_PRIOR
    weights = np.exp(logs - logs.max(1, keepdims=True))
    return np.asarray(weights / weights.sum(1, keepdims=True))


def _gain(beliefs: Floats, side: int) -> Floats:
    """How much better the best three should get, on hearing from this side about each case.

    It is the knowledge gradient (Frazier, Powell and Dayanik 2008), for a set instead of one best.
    """
    worth, share = beliefs @ _WORTH, beliefs @ _SHARES[side]
    covariance = beliefs @ (_WORTH * _SHARES[side]) - worth * share
    shift = _LOOK_AHEAD * np.abs(covariance) / np.sqrt(share * (1 - share)) + 1e-9
    if len(worth) <= SOUGHT:
        return np.asarray(shift)
    last_in, first_out = np.sort(worth)[[-SOUGHT, -SOUGHT - 1]]
    gap = -np.where(worth >= last_in, worth - first_out, last_in - worth) / shift
    below = np.array([math.erfc(-each / math.sqrt(2)) / 2 for each in gap.tolist()])
    return np.asarray(shift * (gap * below + np.exp(-(gap**2) / 2) / np.sqrt(2 * np.pi)))
