"""What members have openly said before, read once for all the options under discussion.

Likeness goes by tags alone, since who else liked two items is private.
"""

from collections.abc import Iterator
from typing import NamedTuple

from engine.answer import Answer
from engine.knowledge import Knowledge
from engine.public.tally import level
from engine.round import Fact, Item, PastRound, Round
from engine.schema import DISLIKED, LIKED

ROUNDS_RECALLED = 30
LEAST_ALIKE = 0.5


class Opinion(NamedTuple):
    """A member's last word on an item."""

    item: str
    age: int
    """In rounds, or 0 for a lasting rating."""
    favours: bool
    said: dict[str, object]
    """How and when, as the fields of a `Point`."""


class Archive:
    """Open answers in the club, ratings that may be cited, and the tags of what they are about."""

    def __init__(self, round_: Round, knowledge: Knowledge) -> None:
        self.round, self._knowledge = round_, knowledge
        self.ages = {id(each): age for age, each in enumerate(reversed(round_.past), 1)}
        """How many rounds ago each earlier round was, by its identity."""
        self._answers: dict[str, list[tuple[PastRound, Answer]]] = {}
        self._ratings: dict[str, dict[str, float]] = {}
        self._opinions: dict[str, list[Opinion]] = {}
        self._tags: dict[str, list[str]] = {}
        self._likeness: dict[tuple[str, str], tuple[float, str]] = {}

    def answers(self, member: str) -> list[tuple[PastRound, Answer]]:
        """The member's open answers, the latest first."""
        if member not in self._answers:
            self._answers[member] = [
                (earlier, answer.without_vetoes())
                for earlier in reversed(self.round.past[-ROUNDS_RECALLED:])
                if (answer := earlier.answers.get(member)) and answer.named
            ]
        return self._answers[member]

    def ratings(self, member: str) -> dict[str, float]:
        given = self.round.members[member]
        if given.cites and member not in self._ratings:
            tonight = set(self.round.options)
            history = {item: stars for item, stars in given.ratings.items() if item not in tonight}
            self._ratings[member] = {**self._knowledge.history(member), **history}
        return self._ratings.get(member, {})

    def opinions(self, member: str) -> list[Opinion]:
        """Those that take a side. A lasting rating goes before any answer."""
        if member not in self._opinions:
            self._opinions[member] = list(self._last_words(member))
        return self._opinions[member]

    def item(self, id_: str) -> Item:
        return self.round.items.get(id_) or self._knowledge.item(id_)

    def tags(self, item: str) -> list[str]:
        if item not in self._tags:
            self._tags[item] = list(dict.fromkeys(map(str.casefold, self.item(item).tags)))
        return self._tags[item]

    def alike(self, one: str, other: str) -> tuple[float, str]:
        """The cosine of two items' tags, and the first's first tag that they share."""
        if (one, other) not in self._likeness:
            ours, theirs = self.tags(one), self.tags(other)
            shared = [tag for tag in ours if tag in theirs]
            cosine = len(shared) / (len(ours) * len(theirs)) ** 0.5 if shared else 0
            self._likeness[one, other] = cosine, shared[0] if shared else ""
        return self._likeness[one, other]

    def is_resting(self, item: str, age: int, about: Fact | None = "tags") -> bool:
        """A memory sits out every other round in which it may have been raised the round before."""
        if age % 2:
            return False
        offered = set(self.round.past[-1].options) - {item}
        return about != "tags" or any(self.alike(each, item)[0] >= LEAST_ALIKE for each in offered)

    def _last_words(self, member: str) -> Iterator[Opinion]:
        ratings = self.ratings(member)
        for item, stars in ratings.items():
            if (favours := side(stars)) is not None:
                yield Opinion(item, 0, favours, {"stars": stars})
        told = set(ratings)
        for earlier, answer in self.answers(member):
            for item in (*answer.ratings, *answer.ticks):
                favours = None if item in told else side(answer.stars(item) or LIKED)
                told.add(item)
                if favours is None:
                    continue
                # A no to its length is no verdict on its genre.
                reason = self.round.reasons.get(answer.reasons.get(item, ""))
                if favours or not reason or reason.fact == "tags":
                    said: dict[str, object] = {"level": level(answer, item), "when": earlier.when}
                    yield Opinion(item, self.ages[id(earlier)], favours, said)


def side(stars: float) -> bool | None:
    return True if stars >= LIKED else False if stars <= DISLIKED else None
