"""Ticks and blanks as evidence about wishes that were never put into stars.

A member's *taste* for an item lasts, and their *wish* on one night is that plus a mood. Both are
distributions over the five answers, held in an array's last axis. The formulas are ours.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from engine.answer import Answer
from engine.schema import HIGHEST, LIKED, LOWEST, NEUTRAL
from engine.taste.lazy import lazy
from engine.taste.ratings import UNKNOWN, Flags, Floats, Indices, locate

STARS = np.arange(LOWEST, HIGHEST + 1)
USUAL, SPREAD = 3.1, 1.25
"""The mean and standard deviation of a stranger's taste."""
MOOD = 0.6
"""The standard deviation of a wish about the taste."""
GLAD = np.array([0.004, 0.008, 0.04, 0.96, 0.99])
"""The chance of a tick at each wish, from someone who ticks all that they would be glad of."""
ONE_TICK, SEVERAL_TICKS = np.log(0.95 / 0.25), np.log(0.05 / 0.75)
"""What a round adds to the log odds that a member only ever taps their best."""
RIVALRY = 0.75
"""A member's wishes on one night go together, so being the best of n beats only n to this power."""
HIGH_BLANK, HIGHEST_BLANK, LOWEST_TICK = 3.2, 3.45, 3.5
"""A blank never rounds to a liking, and a tick always does."""

_EDGES = np.array([-np.inf, *(STARS[:-1] + 0.5), np.inf])
_POWERS = STARS[:, None] ** np.arange(3)


def distribution(mean: ArrayLike, deviation: ArrayLike) -> Floats:
    """A bell curve, rounded to whole stars. It is logistic, so nothing is quite impossible."""
    below = np.tanh((_EDGES - np.asarray(mean)[..., None]) * np.divide(0.85, deviation)[..., None])
    return np.asarray((below[..., 1:] - below[..., :-1]) / 2)


def through(chances: Floats, matrix: Floats) -> Floats:
    """`chances @ matrix` in one product, where NumPy would make one for each member."""
    return (chances.reshape(-1, len(matrix)) @ matrix).reshape(*chances.shape[:-1], matrix.shape[1])


def normalised(odds: Floats) -> Floats:
    return odds / through(odds, _POWERS[:, :1])


def highest(values: Floats) -> Floats:
    """The greatest of each five. Over so short an axis, `max` takes many times as long."""
    return np.asarray(np.ascontiguousarray(values.T).max(axis=0).T[..., None])


def moments(chances: Floats) -> tuple[Floats, Floats]:
    """The mean and the variance. The chances need not add up to 1."""
    sums = through(chances, _POWERS)
    mean = sums[..., 1] / sums[..., 0]
    return mean, np.maximum(sums[..., 2] / sums[..., 0] - mean**2, 0)


TYPICAL_TASTE = distribution(USUAL, SPREAD)
WISH_BY_TASTE = distribution(STARS, MOOD)
TYPICAL_WISH = TYPICAL_TASTE @ WISH_BY_TASTE
_TYPICALLY_BELOW = np.append(0, TYPICAL_WISH.cumsum())


def tapping(ticks: Floats) -> Floats:
    """What each answer with this many ticks says of its member's habit, as log odds."""
    return np.asarray(np.where(ticks > 1, SEVERAL_TICKS, ONE_TICK * (ticks == 1)))


def likelihoods(ticks: Floats, shown: Floats, habit: Floats) -> Floats:
    """For each answer, how likely a blank and a tick are at each wish: answers by 2 by 5.

    Several ticks mark all that the member is glad of. One tick may do the same, or mark only
    their best, and then says little of the blanks. `habit` is the log odds of the latter.
    """
    count = np.maximum(shown**RIVALRY, 2)[:, None]
    below = _TYPICALLY_BELOW**count
    best = (below[:, 1:] - below[:, :-1]) / (count * TYPICAL_WISH)
    tapped = np.array([1 - best, np.minimum(best, GLAD)]).swapaxes(0, 1)
    share = _is_a_tap(ticks, habit)[:, None, None]
    return np.asarray(share * _per_typical(tapped) + (1 - share) * _TICKED)


def _is_a_tap(ticks: Floats, habit: Floats) -> Floats:
    return np.asarray((ticks == 1) * (1 + np.tanh(habit / 2)) / 2)


def _per_typical(likelihood: Floats) -> Floats:
    return likelihood / through(likelihood, TYPICAL_WISH[:, None])


_TICKED = _per_typical(np.array([1 - GLAD, GLAD]))


@dataclass(frozen=True, eq=False)
class Marks:
    """Tonight's answers as arrays of members by options."""

    stars: Floats
    """NaN where there is no rating. A veto counts as the lowest."""
    ticked: Flags
    blank: Flags
    ticks: Floats
    """For each member, how many they ticked, whatever they said afterwards."""
    shown: Floats

    @classmethod
    def of(cls, answers: Sequence[Answer], options: Sequence[str]) -> Self:
        said = [coded(answer, options) for answer in answers]
        rows, columns, values = flattened(said, {id_: at for at, id_ in enumerate(options)})
        codes = np.zeros((len(answers), len(options)))
        codes[rows, columns] = values
        return cls(
            np.where(codes >= LOWEST, codes, np.nan),
            codes == TICK,
            codes == BLANK,
            np.array([len(set(answer.ticks)) for answer in answers], float),
            np.array([len(answer.shown or options) for answer in answers], float),
        )

    @lazy
    def given(self) -> Flags:
        return ~np.isnan(self.stars)

    @lazy
    def marked(self) -> Flags:
        return self.ticked | self.blank

    @lazy
    def ticking(self) -> Flags:
        """Who has a tick or a blank that counts."""
        return np.asarray(self.marked.any(axis=1))

    @lazy
    def has_ticks(self) -> bool:
        return bool(self.marked.any())

    @lazy
    def raters(self) -> Flags:
        """Who has compared options by rating alone."""
        return np.asarray(~self.ticking & (self.given.sum(axis=1) > 1))

    def read(self, taste: Floats, habit: Floats | float = 0) -> tuple[Floats, Floats]:
        """The mean and variance of each wish, given its member's `taste` and their own answer."""
        if not self.has_ticks:
            stars, variance = moments(through(taste, WISH_BY_TASTE))
            return np.where(self.given, self.stars, stars), variance * ~self.given
        table = likelihoods(self.ticks, self.shown, habit + tapping(self.ticks))
        table = np.concatenate([np.ones((len(table), 1, len(STARS))), table], axis=1)
        heard = table[np.arange(len(table))[:, None], self.blank + 2 * self.ticked]
        stars, variance = moments(through(taste, WISH_BY_TASTE) * heard)
        # Squeezed and not clipped, so that blanks keep their order.
        room = HIGHEST_BLANK - HIGH_BLANK
        squeezed = HIGH_BLANK + room * np.tanh((stars - HIGH_BLANK) / room)
        stars = np.where(self.blank, np.minimum(stars, squeezed), stars)
        stars = np.where(self.ticked, np.maximum(stars, LOWEST_TICK), stars)
        return np.where(self.given, self.stars, stars), variance * ~self.given

    def cliffs(self, stars: Floats, habit: Floats | float = 0) -> Floats:
        """The chance that each answer holds a five and no four. A tap's blanks may be fours."""
        rated = self.stars.round()
        no_four = np.where(self.ticked, (stars - LIKED).clip(0), rated != LIKED).prod(axis=1)
        has_five = (self.ticked | (rated == HIGHEST)).any(axis=1)
        blanks = self.blank.sum(axis=1) / (self.shown - 1).clip(1)
        hidden = _is_a_tap(self.ticks, habit + tapping(self.ticks)) * blanks.clip(max=1)
        return np.asarray(no_four * has_five * (1 - hidden))

    def rescale(self, stars: Floats) -> Floats:
        """Put ticks and blanks as far apart as tonight's raters put the same things.

        A tick has no size of its own. Left at the usual one, it would lose every round to anyone
        who rates with the ends of the scale. Only a single tap's gap is ever narrowed.
        """
        raters = self.stars[self.raters]
        if not raters.size:
            return stars
        given, raters = ~np.isnan(raters), np.fmax(raters, 0)
        best = np.arange(raters.shape[1]) == raters.argmax(axis=1)[:, None]
        gaps = [_gap(raters, top, given & ~top).mean() for top in (best, best | (raters >= LIKED))]
        own, theirs = _gap(stars, self.ticked, self.blank), np.where(self.ticks == 1, *gaps)
        wider = ((theirs - own) / (HIGHEST - LOWEST - own)).clip(0) * (own > 0)
        stars = stars + wider[:, None] * (np.where(self.ticked, HIGHEST, LOWEST) - stars)
        room = (NEUTRAL - stars).clip(0) * self.blank
        narrower = (own - theirs.clip(HIGHEST - NEUTRAL)).clip(0) * (self.ticks == 1)
        narrower *= self.blank.sum(axis=1) / room.sum(axis=1).clip(1e-9)
        return np.asarray(stars + narrower[:, None].clip(max=1) * room)


BLANK, TICK = -1.0, -2.0


def coded(answer: Answer, options: Sequence[str]) -> Mapping[str, float]:
    """A number for each option that has a mark: its stars, or `BLANK` or `TICK`."""
    return answer.numbers(options, blank=BLANK, tick=TICK, veto=LOWEST)


def flattened(
    said: Sequence[Mapping[str, float]], places: Mapping[str, int]
) -> tuple[Indices, Indices, Floats]:
    """For each entry whose id has a place: which mapping it is in, that place, and its value."""
    rows = np.arange(len(said)).repeat(list(map(len, said)))
    columns = locate(chain.from_iterable(said), places)
    values = np.fromiter(chain.from_iterable(each.values() for each in said), float)
    kept = columns != UNKNOWN
    return rows[kept], columns[kept], values[kept]


def _gap(stars: Floats, high: Flags, low: Flags) -> Floats:
    """Each row's mean where `high` less its mean where `low`, or 0 if it lacks either."""
    above, below = ((stars * at).sum(axis=1) / at.sum(axis=1).clip(1) for at in (high, low))
    return np.asarray((above - below) * (high.any(axis=1) & low.any(axis=1)))
