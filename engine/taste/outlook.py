"""What each member's own data says of the options. No row depends on another member."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Self

import numpy as np

from engine.knowledge import Knowledge
from engine.round import Item, Round
from engine.schema import HIGHEST, LOWEST
from engine.taste.concerns import Concern, effect
from engine.taste.index import NO_FACTS
from engine.taste.past import PastAnswers
from engine.taste.ratings import Floats
from engine.taste.ticks import SPREAD, Marks, distribution

SEEN_APPETITE = 0.4
"""How much of a seen item's appeal is left where things do not repeat."""
WINNER_FATIGUE = 1.5
"""Stars taken off the last round's winner."""
FATIGUE_LEFT = 0.6
"""The share of that which outlasts each further round."""
SEEN_SPREAD = 0.45
"""The doubt about a taste that a lasting rating leaves. It is less than one night's answer does."""


@dataclass(frozen=True, eq=False)
class Outlook:
    """What each member's own data says of the options, before tonight's answers."""

    seen: Floats
    """Their lasting ratings."""
    items: list[Item]
    repeats: bool
    past: PastAnswers | None
    shift: Floats
    """The stars that their concerns, and their answers about similar items, add."""

    @classmethod
    def of(
        cls,
        round_: Round,
        knowledge: Knowledge,
        members: Sequence[str],
        past: PastAnswers | None,
        found: Sequence[Concern],
    ) -> Self:
        options = round_.options
        seen = grid((round_.members[id_].seen for id_ in members), options)
        seen = or_else(seen, grid(map(knowledge.history, members), options))
        items = [round_.items.get(id_) or knowledge.items.get(id_, NO_FACTS) for id_ in options]
        shift = effect(round_, found, len(members))
        if past:
            shift += past.from_lookalikes(lambda id_: knowledge.index.item(id_, round_.items))
        return cls(seen, items, round_.repeats, past, shift)

    @property
    def habit(self) -> Floats | float:
        return self.past.habit if self.past else 0

    def read(self, marks: Marks, expected: Floats) -> tuple[Floats, Floats]:
        """The mean and variance of each wish. `expected` is the stars that ratings lead to."""
        wishes = appetite(expected, self.seen, self.items, repeats=self.repeats)
        taste = self.recall(self.expect(wishes + self.shift, SPREAD))
        return marks.read(taste, self.habit)

    def expect(self, stars: Floats, deviation: Floats | float) -> Floats:
        return distribution(stars, np.where(np.isnan(self.seen), deviation, SEEN_SPREAD))

    def recall(self, taste: Floats) -> Floats:
        """Wanting a film before seeing it says nothing of wanting it again."""
        if not self.past:
            return taste
        stale = ~np.isnan(self.seen) & (not self.repeats)
        return np.where(stale[..., None], taste, self.past.update(taste, fatigue(self.items)))


def appetite(stars: Floats, seen: Floats, items: Sequence[Item], *, repeats: bool) -> Floats:
    """From how much members would like items to how much they want them now."""
    again = seen if repeats else LOWEST + SEEN_APPETITE * (seen - LOWEST)
    wish = or_else(again, stars.clip(LOWEST, HIGHEST)) - WINNER_FATIGUE * fatigue(items)
    return np.asarray(np.maximum(wish, LOWEST))


def fatigue(items: Sequence[Item]) -> Floats:
    """1 for the last round's winner, and less for each round since."""
    return np.array([FATIGUE_LEFT ** (it.won_ago - 1) if it.won_ago else 0.0 for it in items])


def grid(scores: Iterable[Mapping[str, float]], items: Sequence[str]) -> Floats:
    """One row for each mapping, with NaN for the items that it lacks."""
    rows, asked = list(scores), set(items)
    table = np.full((len(rows), len(items)), np.nan)
    for row, each in enumerate(rows):
        if each and not each.keys().isdisjoint(asked):
            table[row] = list(map(each.get, items, repeat(np.nan)))
    return table


def or_else(preferred: Floats, otherwise: Floats | float) -> Floats:
    return np.where(np.isnan(preferred), otherwise, preferred)
