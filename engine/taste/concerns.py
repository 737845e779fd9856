"""What members care about, learnt from the reasons that they gave. The formulas are ours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from engine.knowledge import Knowledge
from engine.memories import PastAnswer
from engine.round import Item, Reason, Round
from engine.taste.lazy import lazy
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
    if not (round_.reasons and (given := list(_given(round_, knowledge, members)))):
        return []
    options = _Options(round_, knowledge, sorted({item for _, _, item, _ in given}))
    found = []
    for row, reason_id, item, earlier in given:
        applies = options.alike(reason := round_.reasons[reason_id], item)
        if reason.fact == "seen":
            history, seen = knowledge.history(members[row]), round_.members[members[row]].seen
            applies = np.maximum(applies, [id_ in history or id_ in seen for id_ in round_.options])
        found.append(
            Concern(row, reason_id, item, earlier, applies * (earlier.weight if earlier else 1))
        )
    return found


@dataclass(frozen=True, eq=False)
class _Options:
    """How the options compare with the `items` that drew reasons."""

    round: Round
    knowledge: Knowledge
    items: Sequence[str]

    def alike(self, reason: Reason, id_: str) -> Floats:
        item = self._item(id_)
        if reason.fact == "minutes" and item.minutes:
            apart = -MINUTES_APART if reason.favours else MINUTES_APART
            return _beyond(self._minutes, item.minutes, apart)
        if reason.fact == "year" and item.year:
            newer = item.year > self._usual_year or (
                item.year == self._usual_year and reason.favours
            )
            return _beyond(self._years, item.year, YEARS_APART if newer else -YEARS_APART)
        same = np.array([option == id_ for option in self.round.options], float)
        return np.maximum(self._by_tags[id_], same) if reason.fact == "tags" else same

    def _item(self, id_: str) -> Item:
        return self.knowledge.index.item(id_, self.round.items)

    @lazy
    def _offered(self) -> list[Item]:
        return list(map(self._item, self.round.options))

    @lazy
    def _minutes(self) -> Floats:
        return np.array([item.minutes for item in self._offered], float)

    @lazy
    def _years(self) -> Floats:
        return np.array([item.year for item in self._offered], float)

    @lazy
    def _usual_year(self) -> float:
        earlier = (each.options for _, _, each in recent(self.knowledge.past_of(self.round)))
        offered = set(self.round.options).union(*earlier)
        return median(year for id_ in offered if (year := self._item(id_).year))

    @lazy
    def _by_tags(self) -> dict[str, Floats]:
        shared = shared_tags(list(map(self._item, self.items)), self._offered)
        return dict(zip(self.items, shared, strict=True))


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


def _beyond(values: Floats, edge: int, apart: int) -> Floats:
    """1 at the edge and past it, falling to 0 at `apart` short of it. Unknown is 0."""
    return np.minimum(np.fmax(1 + (values - edge) / apart, 0), 1)
