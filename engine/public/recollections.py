"""What a proxy may recall in public: open answers in the club, and ratings that may be cited.

Likeness goes by tags alone, since who else liked two items is private.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from math import inf

from engine.answer import Answer
from engine.knowledge import Knowledge
from engine.public.facts import AGAINST, GLAD, Level, Point, Title
from engine.public.tally import level
from engine.public.wording import describe
from engine.round import Fact, Item, PastRound, Round
from engine.schema import DISLIKED, LIKED
from engine.taste.concerns import Concern

ROUNDS_RECALLED = 30
LEAST_ALIKE = 0.5
HOLDS = 0.7
"""How far an earlier reason must apply to an option for a proxy to raise it."""
FRESH_FOR = 4
"""For how many rounds a passing reason, such as a mood or "had it lately", is recalled."""
_LASTING = ("minutes", "year", "tags")


@dataclass
class Recollections:
    """The memories that bear on one option."""

    round: Round
    knowledge: Knowledge
    concerns: Mapping[str, Sequence[Concern]]
    option: str
    _likeness: dict[tuple[str, str], tuple[float, str]] = field(default_factory=dict)

    def of(self, member: str, tonight: Level | None) -> Point | None:
        """The most telling one that does not go against the member's answer tonight."""
        sides = {True: tonight in (*GLAD, None), False: tonight in (*AGAINST, "blank", None)}
        concerns = (
            () if self.option in self.round.members[member].reasons else self._concerns(member)
        )
        for points in (concerns, self._of_itself(member, tonight)):
            if found := next((each for each in points if sides[each.favours]), None):
                return found
        open_sides = {side for side, is_open in sides.items() if is_open}
        return self.precedent(member, open_sides) or self._turnabout(member, tonight)

    def precedent(self, member: str, sides: set[bool], tag: str | None = None) -> Point | None:
        """The likest item that the member took to, or against. Among equals, the latest."""
        if not self._item(self.option).tags:
            return None
        found, told = [], {self.option}
        for age, item, favours, said in self._verdicts(member):
            if item not in told and favours is not None and favours in sides:
                alike, shared = self._alike(item)
                fits = alike >= LEAST_ALIKE and (tag is None or tag in self._tags(item))
                if fits and not self._is_resting(item, age or len(self.round.past) or 1):
                    rank = -alike, age, self._item(item).name or item
                    found.append((rank, item, favours, {"tag": tag or shared, **said}))
            told.add(item)
        if not found:
            return None
        _, item, favours, said = min(found, key=lambda each: each[0])
        return self._point("precedent", favours, item=self._title(item), **said)

    def _answers(self, member: str) -> Iterator[tuple[PastRound, Answer]]:
        """The member's open answers, the latest first."""
        for earlier in reversed(self.round.past[-ROUNDS_RECALLED:]):
            if (answer := earlier.answers.get(member)) and answer.named:
                yield earlier, answer.without_vetoes()

    def _ratings(self, member: str) -> dict[str, float]:
        given = self.round.members[member]
        if not given.cites:
            return {}
        tonight = set(self.round.options)
        history = {item: stars for item, stars in given.ratings.items() if item not in tonight}
        return {**self.knowledge.history(member), **history}

    def _verdicts(self, member: str) -> Iterator[tuple[int, str, bool | None, dict[str, object]]]:
        """Each item that the member has spoken of: rounds ago, whether in its favour, and how."""
        for item, stars in self._ratings(member).items():
            yield 0, item, _side(stars), {"stars": stars}
        for earlier, answer in self._answers(member):
            for item in (*answer.ratings, *answer.ticks):
                favours = _side(answer.stars(item) or LIKED)
                reason = self.round.reasons.get(answer.reasons.get(item, ""))
                if reason and reason.fact != "tags" and not favours:
                    favours = None  # A no to its length is no verdict on its genre.
                said: dict[str, object] = {"level": level(answer, item), "when": earlier.when}
                yield self._ages[id(earlier)], item, favours, said

    def _of_itself(self, member: str, tonight: Level | None) -> Iterator[Point]:
        """What the member has made of this very option, since it was last picked."""
        option = self.option
        said = [
            (earlier, then)
            for earlier, answer in self._answers(member)
            if self._is_since_last_win(earlier) and option in earlier.options
            if (then := level(answer, option))
        ]
        if said:
            latest, then = said[0]
            if (then in AGAINST and tonight in GLAD) or (then in GLAD and tonight in AGAINST):
                yield self._point("changed_mind", tonight in GLAD, level=then, when=latest.when)
            elif then in AGAINST and latest is self._last_offer:
                yield self._point("refused", False, level=then, when=latest.when)
            lost = sum(how in GLAD and bool(earlier.picks) for earlier, how in said)
            # Where it lost only last round, the proxy pleads every other time.
            if then in GLAD and lost and (lost % 2 or latest is not self.round.past[-1]):
                yield self._point("backed", True, level=then, when=latest.when, count=lost)
        stars = self._ratings(member).get(option)
        if stars and (favours := _side(stars)) is not None:
            yield self._point("seen", favours, stars=stars)

    def _turnabout(self, member: str, tonight: Level | None) -> Point | None:
        """A tick where there were only blanks, or a blank where there was a tick."""
        said = [
            (earlier, then)
            for earlier, answer in self._answers(member)
            if self.option in earlier.options and (then := level(answer, self.option))
        ]
        if tonight in GLAD and len(said) > 1 and all(then == "blank" for _, then in said):
            return self._point("passed_over", favours=True, count=len(said))
        earlier, then = next((each for each in said if each[1] != "blank"), (None, None))
        if tonight == "blank" and earlier and then in GLAD:
            was_just_raised = self._last_offer is self.round.past[-1] is not earlier
            point = self._point("liked_once", favours=True, level=then, when=earlier.when)
            return None if was_just_raised else point
        return None

    def _concerns(self, member: str) -> Iterator[Point]:
        """Reasons that the member gave openly before, and that hold of this option too."""
        column = self.round.options.index(self.option)
        for each in self.concerns.get(member, ()):
            reason, is_same = self.round.reasons[each.reason], each.item == self.option
            if not (each.past and each.past.answer.named):
                continue
            tag = "" if is_same or reason.fact != "tags" else self._alike(each.item)[1]
            # What else the member has seen is private.
            carries_over = tag or reason.fact in ("minutes", "year")
            earlier = self.round.past[each.past.round]
            if is_same:
                holds = earlier is self._last_offer and self._is_since_last_win(earlier)
                holds &= reason.fact in _LASTING or self._ages[id(earlier)] <= FRESH_FOR
            else:
                holds = bool(carries_over) and each.applies[column] >= HOLDS * each.past.weight
                holds &= not self._is_resting(each.item, self._ages[id(earlier)], reason.fact)
            if holds and not self._has_turned(member, each.item, earlier, reason.favours):
                yield self._point(
                    "concern",
                    reason.favours,
                    text=reason.text,
                    about=reason.fact,
                    item=None if is_same else self._title(each.item),
                    tag=tag,
                    when=each.past.when,
                )

    def _has_turned(self, member: str, item: str, since: PastRound, favoured: bool) -> bool:
        """Whether the member has openly taken the other side on an item in a later round."""
        later = takewhile(lambda pair: pair[0] is not since, self._answers(member))
        return any(level(answer, item) in (AGAINST if favoured else GLAD) for _, answer in later)

    def _is_since_last_win(self, earlier: PastRound) -> bool:
        return self._ages[id(earlier)] < self._last_win

    @cached_property
    def _last_win(self) -> float:
        """The age of the option's last win. One that was no round may have come after them all."""
        ages = (self._ages[id(each)] for each in self.round.past if self.option in each.picks)
        age, won_ago = min(ages, default=inf), self._item(self.option).won_ago
        return 0 if won_ago and won_ago < age else age

    @cached_property
    def _ages(self) -> dict[int, int]:
        """How many rounds ago each earlier round was, by its identity."""
        return {id(each): age for age, each in enumerate(reversed(self.round.past), 1)}

    @cached_property
    def _last_offer(self) -> PastRound | None:
        """The option's last round. What was said of it before that has had its hearing."""
        return next((it for it in reversed(self.round.past) if self.option in it.options), None)

    def _is_resting(self, item: str, age: int, about: Fact | None = "tags") -> bool:
        """A memory sits out every other round in which it may have been raised the round before."""
        if age % 2:
            return False
        offered = set(self.round.past[-1].options) - {item}
        return about != "tags" or any(self._alike(item, each)[0] >= LEAST_ALIKE for each in offered)

    def _alike(self, item: str, other: str | None = None) -> tuple[float, str]:
        """The cosine of an item's tags and another's or the option's, and one that they share."""
        pair = self.option if other is None else other, item
        if pair not in self._likeness:
            ours, theirs = map(self._tags, pair)
            shared = [tag for tag in ours if tag in theirs]
            cosine = len(shared) / (len(ours) * len(theirs)) ** 0.5 if shared else 0
            self._likeness[pair] = cosine, next(iter(shared), "")
        return self._likeness[pair]

    def _tags(self, item: str) -> list[str]:
        return list(dict.fromkeys(tag.casefold() for tag in self._item(item).tags))

    def _item(self, id_: str) -> Item:
        return self.round.items.get(id_) or self.knowledge.item(id_)

    def _title(self, item: str) -> Title:
        return describe(item, self._item(item))

    def _point(self, claim: str, favours: bool, **facts: object) -> Point:
        return Point.model_validate(
            {"claim": claim, "option": self.option, "favours": favours, **facts}
        )


def _side(stars: float) -> bool | None:
    return True if stars >= LIKED else False if stars <= DISLIKED else None
