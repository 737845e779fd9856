"""A member's proxy. It holds that member's data and nobody else's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from argumentation.graph import Floats, Indices
from engine.answer import Answer
from engine.debate.messages import Example, Remark, Stance
from engine.memories import Likeness, Memory
from engine.schema import NEUTRAL
from engine.situation import Situation
from engine.taste.lazy import lazy
from engine.tuning import TUNING


@dataclass(frozen=True, eq=False)
class Proxy:
    """Answers the messages that reach one member."""

    row: int
    options: tuple[str, ...]
    stars: Floats
    answer: Answer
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
        """Tonight's rating or tick or, failing that, what the member made of the option before."""
        item, belief = self.options[option], float(self.stars[option])
        mark = self.answer.mark(item)
        if mark not in (None, "blank"):
            return Example(self.row, option, item, belief, belief, remembered=False)
        before = self.memory.ratings.get(item)
        if before and (mark is None or before < NEUTRAL):
            return self._example(option, item, 1)
        return None

    def _example(
        self, option: int, item: str, similarity: float, answers: Remark | None = None
    ) -> Example:
        stars, past = self.memory.ratings[item], self.memory.past.get(item)
        similarity *= past.worth if past else 1
        belief = float(self.stars[option])
        return Example(self.row, option, item, stars, belief, similarity, True, answers, past)

    def _leaning(self, option: int) -> float:
        """A guess is set against the member's other beliefs, as guesses huddle together."""
        mark = self.answer.mark(self.options[option])
        if mark == "blank":
            return -1
        return float(self.stars[option] - (NEUTRAL if mark else self._usual))

    @lazy
    def _usual(self) -> float:
        return float(self.stars.mean())

    @lazy
    def _good(self) -> tuple[Indices, Floats]:
        return self._strong(self.memory.stars - NEUTRAL)

    @lazy
    def _bad(self) -> tuple[Indices, Floats]:
        return self._strong(NEUTRAL - self.memory.stars)

    def _strong(self, feeling: Floats) -> tuple[Indices, Floats]:
        """The items that the member felt at least a star's worth about, and how much they tell."""
        kept = feeling >= 1
        return self.memory.items[kept], (feeling * self.memory.weights)[kept]

    def _recall(self, option: int, subject: str, answers: Remark | None) -> Iterator[Example]:
        """The most telling memory like `subject`: a good one to answer with, else a bad one."""
        if not self.memory.ratings:
            return
        items, strengths = self._good if answers else self._bad
        if not items.size:
            return
        alike = self.likeness.to(subject)[items]
        telling = alike * strengths * (alike >= TUNING.least_similar)
        while telling[best := telling.argmax()]:
            if (item := self.likeness.items[items[best]]) != self.options[option]:
                yield self._example(option, item, float(alike[best]), answers)
                return
            telling[best] = 0


def proxies(situation: Situation) -> list[Proxy]:
    """One for each participant, in order of id."""
    beliefs = situation.beliefs
    memories, likeness = situation.memories
    return [
        Proxy(row, situation.options, stars.copy(), answer, memory, likeness)
        for row, (stars, answer, memory) in enumerate(
            zip(beliefs.stars, beliefs.answers, memories, strict=True)
        )
    ]
