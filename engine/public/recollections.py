"""What a proxy may recall in public: open answers in the club, and ratings that may be cited."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import inf

from engine.public.archive import LEAST_ALIKE, Archive, side
from engine.public.facts import AGAINST, GLAD, Level, Point, Title
from engine.public.tally import level
from engine.public.wording import describe
from engine.round import PastRound, Round
from engine.taste.concerns import Concern
from engine.taste.lazy import lazy

HOLDS = 0.7
"""How far an earlier reason must apply to an option for a proxy to raise it."""
FRESH_FOR = 4
"""For how many rounds a passing reason, such as a mood or "had it lately", is recalled."""
_LASTING = ("minutes", "year", "tags")


@dataclass
class Recollections:
    """The memories that bear on one option."""

    archive: Archive
    concerns: Mapping[str, Sequence[Concern]]
    option: str

    @property
    def round(self) -> Round:
        return self.archive.round

    def of(self, member: str, tonight: Level | None) -> Point | None:
        """The most telling one that does not go against the member's answer tonight."""
        if not (self.archive.answers(member) or self.archive.ratings(member)):
            return None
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
        archive, found = self.archive, []
        for each in archive.opinions(member) if archive.tags(self.option) else ():
            if each.favours in sides and (item := each.item) != self.option:
                alike, shared = archive.alike(self.option, item)
                fits = alike >= LEAST_ALIKE and (tag is None or tag in archive.tags(item))
                if fits and not archive.is_resting(item, each.age or len(self.round.past) or 1):
                    rank = -alike, each.age, archive.item(item).name or item
                    found.append((rank, each, tag or shared))
        if not found:
            return None
        _, best, tag = min(found, key=lambda each: each[0])
        title = self._title(best.item)
        return self._point("precedent", best.favours, item=title, tag=tag, **best.said)

    def _of_itself(self, member: str, tonight: Level | None) -> Iterator[Point]:
        """What the member has made of this very option, since it was last picked."""
        option = self.option
        said = [
            (earlier, then)
            for earlier, answer in self.archive.answers(member)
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
        stars = self.archive.ratings(member).get(option)
        if stars and (favours := side(stars)) is not None:
            yield self._point("seen", favours, stars=stars)

    def _turnabout(self, member: str, tonight: Level | None) -> Point | None:
        """A tick where there were only blanks, or a blank where there was a tick."""
        said = [
            (earlier, then)
            for earlier, answer in self.archive.answers(member)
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
            tag = (
                ""
                if is_same or reason.fact != "tags"
                else self.archive.alike(self.option, each.item)[1]
            )
            # What else the member has seen is private.
            carries_over = tag or reason.fact in ("minutes", "year")
            earlier = self.round.past[each.past.round]
            if is_same:
                holds = earlier is self._last_offer and self._is_since_last_win(earlier)
                holds &= reason.fact in _LASTING or self.archive.ages[id(earlier)] <= FRESH_FOR
            else:
                holds = bool(carries_over) and each.applies[column] >= HOLDS * each.past.weight
                holds &= not self.archive.is_resting(
                    each.item, self.archive.ages[id(earlier)], reason.fact
                )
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
        later = takewhile(lambda pair: pair[0] is not since, self.archive.answers(member))
        return any(level(answer, item) in (AGAINST if favoured else GLAD) for _, answer in later)

    def _is_since_last_win(self, earlier: PastRound) -> bool:
        return self.archive.ages[id(earlier)] < self._last_win

    @lazy
    def _last_win(self) -> float:
        """The age of the option's last win. One that was no round may have come after them all."""
        ages = (
            self.archive.ages[id(each)] for each in self.round.past if self.option in each.picks
        )
        age, won_ago = min(ages, default=inf), self.archive.item(self.option).won_ago
        return 0 if won_ago and won_ago < age else age

    @lazy
    def _last_offer(self) -> PastRound | None:
        """The option's last round. What was said of it before that has had its hearing."""
        return next((it for it in reversed(self.round.past) if self.option in it.options), None)

    def _title(self, item: str) -> Title:
        return describe(item, self.archive.item(item))

    def _point(self, claim: str, favours: bool, **facts: object) -> Point:
        return Point.model_validate(
            {"claim": claim, "option": self.option, "favours": favours, **facts}
        )
