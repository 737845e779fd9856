"""What each proxy believes about each option before any debate."""

from dataclasses import dataclass

import numpy as np

from engine.knowledge import Knowledge
from engine.round import Round
from engine.taste.ratings import HIGHEST, LOWEST, NEUTRAL, Flags, Floats

SEEN_APPETITE = 0.4
"""How much of a seen item's appeal is left where things do not repeat."""
SEEN_UNCERTAINTY = 0.3
WINNER_FATIGUE = 1.5
"""Stars taken off the last round's winner."""
FATIGUE_LEFT = 0.6
"""The share of that which outlasts each further round."""


@dataclass(frozen=True, eq=False)
class Beliefs:
    """Arrays of members (sorted by id) by options (in the round's order)."""

    members: tuple[str, ...]
    options: tuple[str, ...]
    stars: Floats
    uncertainty: Floats
    """From 0 for an answer that was given to 1 for a member who has rated nothing."""
    given: Flags


def believe(round_: Round, knowledge: Knowledge) -> Beliefs:
    """Take the answers given, and estimate the rest from them and from the fitted taste."""
    members = tuple(sorted(round_.members))
    people = [round_.members[id_] for id_ in members]
    options = round_.options
    shape = (len(members), len(options))
    answers = np.array([[each.ratings.get(o) for o in options] for each in people], float).reshape(
        shape
    )
    seen = np.array([[each.seen.get(o) for o in options] for each in people], float).reshape(shape)
    stated = answers.copy()
    for row, each in enumerate(people):
        for column, option in enumerate(options):
            if option in each.vetoes:
                stated[row, column] = LOWEST
            elif option == each.favourite and option not in each.ratings:
                stated[row, column] = HIGHEST
    given = ~np.isnan(stated)
    if given.all():
        return Beliefs(members, options, stated, np.zeros(shape), given)
    stars = knowledge.estimate(members, options)
    known = ~np.isnan(answers)
    for axis in (0, 1):
        left = np.where(known, answers - stars, 0)
        stars = stars + left.sum(axis, keepdims=True) / (known.sum(axis, keepdims=True) + 3)
    count = given.sum(1) + [len(knowledge.history(id_)) for id_ in members]
    uncertainty = np.broadcast_to((0.5 + 1.5 / (3 + count))[:, None], shape)
    for row, each in enumerate(people):
        if each.favourite in options and not given[row].all():
            stars[row] += NEUTRAL - stars[row, ~given[row]].mean()
    again = seen if round_.repeats else LOWEST + SEEN_APPETITE * (seen - LOWEST)
    stars = np.where(np.isnan(seen), stars, again)
    uncertainty = np.where(np.isnan(seen), uncertainty, SEEN_UNCERTAINTY)
    for column, option in enumerate(options):
        if ago := round_.items.get(option, knowledge.item(option)).won_ago:
            stars[:, column] -= WINNER_FATIGUE * FATIGUE_LEFT ** (ago - 1)
    stars = np.where(given, stated, stars.clip(LOWEST, HIGHEST))
    return Beliefs(members, options, stars, np.where(given, 0.0, uncertainty), given)
