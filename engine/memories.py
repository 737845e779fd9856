"""What each proxy remembers of its member, and how like each other the remembered items are."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from argumentation.graph import Floats, Indices
from engine.answer import Answer
from engine.knowledge import Knowledge
from engine.round import Member, PastRound, Round
from engine.schema import DISLIKED
from engine.taste.past import recent
from engine.taste.similarity import similarity
from engine.tuning import TUNING

TICK_READING = 4.5
UNCITABLE = 1e-6
"""A memory that may not be cited is brought up only for want of one that may."""
MOST_RECALLED = 50_000
"""Members times options, over the rounds from which proxies take examples."""


@dataclass(frozen=True, eq=False)
class PastAnswer:
    """What a member said in an earlier round."""

    round: int
    """Its place in `past`."""
    when: str | None
    answer: Answer
    weight: float = 1
    """How much of it has not yet faded."""

    @property
    def worth(self) -> float:
        """As evidence, beside a lasting rating's 1."""
        return TUNING.answer_as_rating * self.weight


@dataclass(frozen=True, eq=False)
class Memory:
    """One member's lasting ratings, and what they last said of options in earlier rounds."""

    ratings: Mapping[str, float]
    """A past tick or blank is here as a reading of it."""
    past: Mapping[str, PastAnswer]
    """The answer behind each of `ratings` that is not a lasting rating."""
    items: Indices
    """Places in `Likeness.items`, in rising order."""
    stars: Floats
    weights: Floats
    """How readily each is brought up."""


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
    members = sorted(round_.members)
    answers = last_answers(knowledge.past_of(round_), members)
    options = set(round_.options)
    histories = [
        _merged(round_.members[id_], knowledge.history(id_), options, answers[id_])
        for id_ in members
    ]
    likeness = Likeness(round_, knowledge, set(chain.from_iterable(each for each, _ in histories)))
    places = {item: place for place, item in enumerate(likeness.items)}
    memories = []
    for id_, (ratings, past) in zip(members, histories, strict=True):
        items = np.fromiter(map(places.__getitem__, ratings), np.intp)
        lasting = 1 if round_.members[id_].cites else UNCITABLE
        weights = [each.worth * (1 if each.answer.named else UNCITABLE) for each in past.values()]
        weights += [lasting] * (len(ratings) - len(past))
        order, stars = items.argsort(), np.fromiter(ratings.values(), float)
        memories.append(Memory(ratings, past, items[order], stars[order], np.array(weights)[order]))
    return memories, likeness


def last_answers(
    past: Sequence[PastRound], members: Iterable[str]
) -> dict[str, dict[str, PastAnswer]]:
    """Each member's latest telling answer about each item: an open one, if there is any.

    A veto is never recalled. A blank tells only beside several ticks, or with a reason.
    """
    rounds = list(recent(past, MOST_RECALLED))[::-1]
    found = {}
    for id_ in members:
        secret, open_ = dict[str, PastAnswer](), dict[str, PastAnswer]()
        for place, weight, earlier in rounds:
            if answer := earlier.answers.get(id_):
                answer = answer.without_vetoes()
                said = earlier.options
                if len(answer.ticks) < 2:
                    said = (*answer.ticks, *answer.ratings, *answer.reasons)
                recalled = PastAnswer(place, earlier.when, answer, weight)
                (open_ if answer.named else secret).update(
                    dict.fromkeys(answer.marks(said), recalled)
                )
        found[id_] = secret | open_
    return found


def _merged(
    member: Member,
    learnt: Mapping[str, float],
    options: Container[str],
    answers: Mapping[str, PastAnswer],
) -> tuple[dict[str, float], dict[str, PastAnswer]]:
    """Stars by item, those from past answers first, and those answers.

    A lasting rating stands before an answer, unless only the answer may be cited.
    """
    history = {item: stars for item, stars in member.ratings.items() if item not in options}
    lasting = {**learnt, **history, **member.seen}
    if not answers:
        return lasting, {}
    past = {
        item: each
        for item, each in answers.items()
        if item not in lasting or (each.answer.named and not member.cites)
    }
    readings = {
        item: each.answer.stars(item) or (TICK_READING if each.answer.likes(item) else DISLIKED)
        for item, each in past.items()
    }
    return readings | lasting | readings, past
