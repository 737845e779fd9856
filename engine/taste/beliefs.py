"""What each proxy believes about each option before any debate."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.knowledge import Knowledge
from engine.limits import ruled_out
from engine.round import Item, Member, Round
from engine.taste.index import NO_FACTS
from engine.taste.ratings import HIGHEST, LOWEST, NEUTRAL, Flags, Floats
from engine.taste.tonight import adjust

SEEN_APPETITE = 0.4
"""How much of a seen item's appeal is left where things do not repeat."""
SEEN_UNCERTAINTY = 0.3
WINNER_FATIGUE = 1.5
"""Stars taken off the last round's winner."""
FATIGUE_LEFT = 0.6
"""The share of that which outlasts each further round."""
STRANGER_ERROR = 1.3
"""The error in stars of a guess about someone who has rated nothing."""
ALMOST_A_STRANGER = 0.95


@dataclass(frozen=True, eq=False)
class Beliefs:
    """Arrays of members (sorted by id) by options (in the round's order)."""

    members: tuple[str, ...]
    options: tuple[str, ...]
    stars: Floats
    uncertainty: Floats
    """From 0 for an answer that was given to 1 for a member who has rated nothing."""
    given: Flags
    awaited: frozenset[str] = frozenset()
    """Options added late that lack nothing but a second member's rating."""


def believe(round_: Round, knowledge: Knowledge) -> Beliefs:
    """Take the answers given, and estimate the rest from them and from the fitted taste."""
    members, options = tuple(sorted(round_.members)), round_.options
    people = [round_.members[id_] for id_ in members]
    stated = grid(map(_stated, people), options)
    given = ~np.isnan(stated)
    if given.all():
        return Beliefs(members, options, stated, np.zeros(given.shape), given)

    learnt = grid(map(knowledge.history, members), options)
    seen = _first(grid((each.seen for each in people), options), learnt)
    # A veto or a favourite is the pick of the lot, and would mislead as a sample of taste.
    answers = grid((each.ratings for each in people), options)
    news = _first(answers, np.where(np.isnan(learnt), seen, np.nan))
    features = knowledge.index.features_of(options, round_.items)
    stars, variance = adjust(knowledge.taste, knowledge.rows(members), features, news)

    picked = np.array([bool(each.ticks) for each in people])
    centres = (stars * ~given).sum(axis=1) / np.maximum((~given).sum(axis=1), 1)
    stars += (picked * (NEUTRAL - centres))[:, None]
    items = [round_.items.get(id_) or knowledge.items.get(id_, NO_FACTS) for id_ in options]
    stars = appetite(stars, seen, items, repeats=round_.repeats)

    uncertainty = np.minimum(np.sqrt(variance) / STRANGER_ERROR, ALMOST_A_STRANGER)
    no_history = np.array([not knowledge.history(id_) for id_ in members])
    uncertainty[no_history & ~given.any(axis=1) & np.isnan(seen).all(axis=1)] = 1
    uncertainty[~np.isnan(seen)] = SEEN_UNCERTAINTY
    uncertainty[given] = 0
    return Beliefs(members, options, _first(stated, stars), uncertainty, given, _awaited(round_))


def appetite(stars: Floats, seen: Floats, items: Sequence[Item], *, repeats: bool) -> Floats:
    """From how much members would like items to how much they want them now."""
    again = seen if repeats else LOWEST + SEEN_APPETITE * (seen - LOWEST)
    fatigue = [FATIGUE_LEFT ** (each.won_ago - 1) if each.won_ago else 0 for each in items]
    wish = _first(again, stars.clip(LOWEST, HIGHEST)) - WINNER_FATIGUE * np.array(fatigue)
    return np.asarray(np.maximum(wish, LOWEST))


def grid(scores: Iterable[Mapping[str, float]], items: Sequence[str]) -> Floats:
    """One row for each mapping, with NaN for the items that it lacks."""
    blank = [np.nan] * len(items)
    rows = [list(map(each.get, items, blank)) if each else blank for each in scores]
    return np.array(rows, float).reshape(len(rows), len(items))


def _awaited(round_: Round) -> frozenset[str]:
    late = [id_ for id_ in round_.options if round_.items.get(id_, NO_FACTS).added_by is not None]
    if not late:
        return frozenset()
    early = {id_: round_.items[id_].model_copy(update={"added_by": None}) for id_ in late}
    seconded = round_.model_copy(update={"items": round_.items | early})
    return frozenset(ruled_out(round_) - ruled_out(seconded))


def _stated(member: Member) -> dict[str, float]:
    if not member.ticks and not member.vetoes:
        return member.ratings
    favourite = dict.fromkeys(member.ticks, HIGHEST)
    return favourite | member.ratings | dict.fromkeys(member.vetoes, LOWEST)


def _first(preferred: Floats, otherwise: Floats) -> Floats:
    return np.where(np.isnan(preferred), otherwise, preferred)
