"""What members care about, learnt from the reasons that they gave. The formulas are ours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import median

import numpy as np

from engine.knowledge import Knowledge
from engine.memories import PastAnswer
from engine.round import Reason, Round
from engine.taste.past import recent, shared_tags
from engine.taste.ratings import Floats

CONCERN_STARS, MOST_STARS = 1.0, 1.5
"""What one fresh concern does to a guess, and what all of them together can."""
MINUTES_APART, YEARS_APART = 45, 20
"""How far short of the item that drew a reason another must be for the reason not to apply."""


@dataclass(frozen=True, eq=False)
class Concern:
    """A reason that a member gave of one item, and how far it applies to each option."""

    row: int
    reason: str
    item: str
    past: PastAnswer | None
    """None if they gave it tonight."""
    applies: Floats
    """From 0 to 1 for each option. It fades as the reason grows old."""


def concerns(round_: Round, knowledge: Knowledge, members: Sequence[str]) -> list[Concern]:
    """Each member's own, the latest first. None rests on what anyone else said."""
    if not round_.reasons:
        return []
    past, options = knowledge.past_of(round_), round_.options
    facts = cache(lambda id_: knowledge.index.item(id_, round_.items))

    @cache
    def usual_year() -> float:
        offered = set(options).union(*(earlier.options for _, _, earlier in recent(past)))
        return median(year for id_ in offered if (year := facts(id_).year))

    @cache
    def alike(reason: Reason, id_: str) -> Floats:
        item, same = facts(id_), np.array([option == id_ for option in options], float)
        if reason.fact == "tags":
            return shared_tags([item], list(map(facts, options))).ravel().clip(same)
        if reason.fact == "minutes" and item.minutes:
            values = [facts(option).minutes for option in options]
            return _beyond(
                values, item.minutes, -MINUTES_APART if reason.favours else MINUTES_APART
            )
        if reason.fact == "year" and item.year:
            values = [facts(option).year for option in options]
            newer = item.year > usual_year() or (item.year == usual_year() and reason.favours)
            return _beyond(values, item.year, YEARS_APART if newer else -YEARS_APART)
        return same

    found = []
    for row, reason_id, item, earlier in _given(round_, knowledge, members):
        applies = alike(reason := round_.reasons[reason_id], item)
        if reason.fact == "seen":
            seen = knowledge.history(members[row]).keys() | round_.members[members[row]].seen.keys()
            applies = np.maximum(applies, [option in seen for option in options])
        found.append(
            Concern(row, reason_id, item, earlier, applies * (earlier.weight if earlier else 1))
        )
    return found


def effect(round_: Round, found: Sequence[Concern], members: int) -> Floats:
    """The stars that concerns add, members by options. Repeating a reason only keeps it fresh."""
    strongest: dict[tuple[int, str], Floats] = {}
    for each in found:
        key = each.row, each.reason
        strongest[key] = np.maximum(strongest.get(key, 0), each.applies)
    stars = np.zeros((members, len(round_.options)))
    for (row, reason), strength in strongest.items():
        stars[row] += strength if round_.reasons[reason].favours else -strength
    return (CONCERN_STARS * stars).clip(-MOST_STARS, MOST_STARS)


def _given(
    round_: Round, knowledge: Knowledge, members: Sequence[str]
) -> Iterator[tuple[int, str, str, PastAnswer | None]]:
    rounds = list(recent(knowledge.past_of(round_)))
    for row, id_ in enumerate(members):
        for item, reason in sorted(round_.members[id_].reasons.items()):
            yield row, reason, item, None
        for place, weight, earlier in rounds:
            if (answer := earlier.answers.get(id_)) and answer.reasons:
                for item, reason in sorted(answer.reasons.items()):
                    if reason in round_.reasons:
                        yield row, reason, item, PastAnswer(place, earlier.when, answer, weight)


def _beyond(values: Sequence[int | None], edge: int, apart: int) -> Floats:
    """1 at the edge and past it, falling to 0 at `apart` short of it. Unknown is 0."""
    return np.asarray(np.nan_to_num((1 + (np.array(values, float) - edge) / apart).clip(0, 1)))
