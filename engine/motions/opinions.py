"""What each side made of each case, as far as that may be shown or acted on."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.motions import count
from engine.motions.format import Motion
from engine.schema import NEUTRAL
from engine.tuning import CROWD

FOR, AGAINST, NEITHER = range(3)
_SIDES = {"agree": FOR, "disagree": AGAINST, "block": AGAINST, "abstain": NEITHER}

Counts = NDArray[np.int64]


@dataclass(frozen=True)
class Opinions:
    """Counts end in a pair: how many agreed, and how many did not. A pass is no agreement."""

    side_of: dict[str, int]
    sizes: tuple[int, int] | None
    """Of the two sides, unless one is empty, or too small to keep its secrets."""
    by_side: Counts
    """By case and side."""
    overall: Counts
    """By case, with those who took no side."""

    @classmethod
    def of(cls, motion: Motion) -> Self:
        side_of, hidden = _sides(motion), set(motion.hidden)
        counts = np.zeros((len(motion.cases), 3, 2), np.int64)
        for row, case in zip(counts, motion.cases, strict=True):
            # In secret, counting an author on their side would tell which side that is.
            author = () if motion.secret or case.by in case.judges else (case.by,)
            for column, judges in enumerate((case.agreed + author, case.disagreed + case.passed)):
                sides = [side_of.get(each, NEITHER) for each in judges if each not in hidden]
                row[:, column] = [sides.count(side) for side in (FOR, AGAINST, NEITHER)]
        fewest, taken = CROWD if motion.secret else 1, list(side_of.values())
        sizes = taken.count(FOR), taken.count(AGAINST)
        has_sides = min(sizes) >= fewest
        by_side = _pooled(counts[:, :NEITHER], fewest) * (has_sides or not motion.secret)
        return cls(side_of, sizes if has_sides else None, by_side, _pooled(counts.sum(1), fewest))


def shown_raters(motion: Motion) -> list[str]:
    """Those whose ratings may be shown in totals."""
    hidden = set(motion.hidden)
    return [each for each in motion.ratings if len(hidden) >= CROWD or each not in hidden]


def leader(motion: Motion) -> str | None:
    """The option on which members take sides, going by the ratings that may be shown."""
    return next(iter(count.ranked(motion, count.scores(motion, shown_raters(motion)))), None)


def _sides(motion: Motion) -> dict[str, int]:
    if not motion.options:
        return {member: _SIDES[position] for member, position in motion.positions.items()}
    leading, hidden = leader(motion) or "", set(motion.hidden)
    return {
        member: FOR if stars.get(leading, NEUTRAL) > NEUTRAL else AGAINST
        for member, stars in motion.ratings.items()
        if stars and member not in hidden
    }


def _pooled(counts: Counts, fewest: int) -> Counts:
    return np.where(counts.sum(-1, keepdims=True) >= fewest, counts, 0)
