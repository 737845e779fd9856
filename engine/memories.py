"""The participants' lasting ratings, and how like each other the rated items are."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain

import numpy as np

from argumentation.graph import Floats, Indices
from engine.answer import Answer
from engine.knowledge import Knowledge
from engine.round import Round
from engine.taste.similarity import similarity


@dataclass(frozen=True, eq=False)
class PastAnswer:
    """What a member said in an earlier round."""

    round: int
    """Its place in `past`."""
    when: str | None
    answer: Answer


@dataclass(frozen=True, eq=False)
class Memory:
    """One member's history."""

    ratings: Mapping[str, float]
    items: Indices
    """Places in `Likeness.items`, in rising order."""
    stars: Floats


class Likeness:
    """Similarities to every item that any participant remembers. It holds no rating."""

    def __init__(self, round_: Round, knowledge: Knowledge, items: Iterable[str]) -> None:
        self.items = sorted(items)
        self._round, self._knowledge = round_, knowledge
        self._columns: dict[str, Floats] = {}

    def prepare(self, subjects: Iterable[str]) -> None:
        """Work out several subjects at once, which is quicker than one by one."""
        if self.items and (new := sorted(set(subjects) - self._columns.keys())):
            found = similarity(self._round, self._knowledge, self.items, new)
            self._columns.update(zip(new, found.T, strict=True))

    def to(self, subject: str) -> Floats:
        if subject not in self._columns:
            self.prepare([subject])
        return self._columns[subject]


def recall(round_: Round, knowledge: Knowledge) -> tuple[list[Memory], Likeness]:
    """Each participant's memory, in order of id."""
    options = set(round_.options)
    histories = [
        {
            **knowledge.history(id_),
            **{item: stars for item, stars in member.ratings.items() if item not in options},
            **member.seen,
        }
        for id_, member in sorted(round_.members.items())
    ]
    likeness = Likeness(round_, knowledge, set(chain.from_iterable(histories)))
    places = {item: place for place, item in enumerate(likeness.items)}
    memories = []
    for history in histories:
        items = np.fromiter(map(places.__getitem__, history), np.intp)
        order = items.argsort()
        memories.append(Memory(history, items[order], np.fromiter(history.values(), float)[order]))
    return memories, likeness
