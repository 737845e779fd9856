"""Which few questions are worth a member's time."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from engine.knowledge import Knowledge
from engine.limits import ruled_out
from engine.round import Round
from engine.taste.beliefs import Beliefs, believe


def questions(round_: Round, knowledge: Knowledge | None = None) -> dict[str, list[str]]:
    """Each member's unrated options, the most useful first."""
    beliefs = believe(round_, knowledge or Knowledge.of(round_))
    return rank_questions(beliefs, set(round_.options) - ruled_out(round_))


def rank_questions(beliefs: Beliefs, allowed: Collection[str]) -> dict[str, list[str]]:
    """Rank by an upper bound on the group's mean; options not `allowed` to win come last."""
    if not beliefs.members:
        return {}
    rated = beliefs.given.sum(axis=0)
    missing = len(beliefs.members) - rated
    doubt = np.sqrt(missing + missing**2 / (rated + 3)) / len(beliefs.members)
    barred = [option not in allowed for option in beliefs.options]
    order = np.lexsort((-beliefs.stars.mean(axis=0) - doubt, barred))
    return {
        member: [beliefs.options[column] for column in order[~given[order]]]
        for member, given in zip(beliefs.members, beliefs.given, strict=True)
    }


def quiz(knowledge: Knowledge, member: str, count: int = 5) -> list[str]:
    """Well-known items that the member has not rated."""
    known = Counter(item for history in knowledge.ratings.values() for item in history)
    unrated = (set(known) | set(knowledge.items)) - set(knowledge.history(member))
    return sorted(unrated, key=lambda item: (-known[item], item))[:count]
