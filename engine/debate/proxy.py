"""A member's proxy. It holds that member's data and nobody else's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from argumentation.graph import Floats
from engine.debate.messages import Example, Remark, Stance
from engine.memories import Likeness, Memory
from engine.situation import Situation
from engine.tuning import TUNING

NEUTRAL = 3


@dataclass(frozen=True, eq=False)
class Proxy:
    """Answers the messages that reach one member."""

    row: int
    options: tuple[str, ...]
    stars: Floats
    given: NDArray[np.bool_]
    memory: Memory
    likeness: Likeness

    def stance(self) -> Stance:
        return Stance(self.row, self.stars)

    def counterexamples(self, leaders: Iterable[int]) -> Iterator[Example]:
        """Its own low rating of a leader and, if it dislikes one, a similar bad memory."""
        for option in leaders:
            if (own := self._own(option)) and own.stars < NEUTRAL:
                yield own
            if self._leaning(option) < 0:
                yield from self._recall(option, self.options[option], None)

    def defences(self, leaders: Iterable[int], attacks: Iterable[Remark]) -> Iterator[Example]:
        """Its own high rating of a leader and, if it likes one, good memories like the bad ones."""
        for option in leaders:
            if (own := self._own(option)) and own.stars > NEUTRAL:
                yield own
        for attack in attacks:
            example = attack.source
            if not isinstance(example, Example) or example.speaker == self.row:
                continue
            if example.item != self.options[attack.option] and self._leaning(attack.option) > 0:
                yield from self._recall(attack.option, example.item, attack)

    def _own(self, option: int) -> Example | None:
        """Tonight's answer or, failing that, what the member made of the option when seen."""
        item, belief = self.options[option], float(self.stars[option])
        if self.given[option]:
            return Example(self.row, option, item, belief, belief, remembered=False)
        if seen := self.memory.ratings.get(item):
            return Example(self.row, option, item, seen, belief)
        return None

    def _leaning(self, option: int) -> float:
        """A guess is set against the member's other beliefs, as guesses huddle together."""
        return float(self.stars[option] - (NEUTRAL if self.given[option] else self._usual))

    @cached_property
    def _usual(self) -> float:
        return float(self.stars.mean())

    def _recall(self, option: int, subject: str, answers: Remark | None) -> Iterator[Example]:
        """The most telling memory like `subject`: a good one to answer with, else a bad one."""
        items, stars = self.memory.items, self.memory.stars
        if not items.size:
            return
        alike = self.likeness.to(subject)[items]
        feeling = stars - NEUTRAL if answers else NEUTRAL - stars
        telling = np.where((alike >= TUNING.least_similar) & (feeling >= 1), alike * feeling, 0)
        while telling[best := telling.argmax()]:
            if (item := self.likeness.items[items[best]]) != self.options[option]:
                belief, similarity = float(self.stars[option]), float(alike[best])
                yield Example(
                    self.row, option, item, float(stars[best]), belief, similarity, answers=answers
                )
                return
            telling[best] = 0


def proxies(situation: Situation) -> list[Proxy]:
    """One for each participant, in order of id."""
    beliefs = situation.beliefs
    memories, likeness = situation.memories
    return [
        Proxy(row, situation.options, stars.copy(), given.copy(), memory, likeness)
        for row, (stars, given, memory) in enumerate(
            zip(beliefs.stars, beliefs.given, memories, strict=True)
        )
    ]
