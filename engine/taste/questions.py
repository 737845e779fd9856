"""Which few questions are worth a member's time."""

from collections.abc import Collection, Iterable
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from engine.knowledge import Knowledge
from engine.limits import ruled_out
from engine.round import Round
from engine.taste.beliefs import Beliefs, believe

OPTIMISM = 0.75
"""How many standard errors above its mean an option is given credit for."""


def questions(round_: Round, knowledge: Knowledge | None = None) -> dict[str, list[str]]:
    """Each member's unrated options, the most useful first."""
    beliefs = believe(round_, knowledge or Knowledge.of(round_))
    return rank_questions(beliefs, set(round_.options) - ruled_out(round_))


def rank_questions(beliefs: Beliefs, allowed: Collection[str]) -> dict[str, list[str]]:
    """Rank by an upper bound on the group's mean.

    Options that await a second rating come first, and others that may not win come last.
    """
    members, options = beliefs.members, beliefs.options
    if beliefs.given.all():
        return {member: [] for member in members}
    rated = beliefs.given.sum(axis=0)
    missing = len(members) - rated
    error = np.sqrt(missing + missing**2 / (rated + 3)) / len(members)
    bound = (beliefs.stars.mean(axis=0) + OPTIMISM * error).round(6)
    tier = [0 if each in beliefs.awaited else 1 if each in allowed else 2 for each in options]
    # Members who open their forms together would otherwise all get the same five of many ties.
    lots = _hashes(members)[:, None] * _hashes(options)
    orders = np.lexsort(np.broadcast_arrays(lots, -bound, np.array(tier)))
    return {
        member: [options[column] for column in order[~given[order]].tolist()]
        for member, order, given in zip(members, orders, beliefs.given, strict=True)
    }


def _hashes(ids: Iterable[str]) -> NDArray[np.uint64]:
    digests = (blake2b(id_.encode(errors="replace"), digest_size=8).digest() for id_ in ids)
    return np.frombuffer(b"".join(digests), "<u8")
