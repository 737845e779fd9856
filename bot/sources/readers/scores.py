"""Scores as people write them, and the scale that they are on."""

import re
from collections.abc import Sequence
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from bot.sources.grid import to_number
from bot.sources.reading import SourceError

_OUT_OF = re.compile(r"(\S+?) ?(?:/|out of|of) ?([1-9]\d{0,2})")
_STARS = re.compile(r"([★⭐*]{1,5})(½?)☆*")
_UNIT = re.compile(r" ?(stars?|[★⭐*])$")
_IN_HEADING = re.compile(r" ?[(\[]?(?:/ ?|\bout of |\b[01] ?(?:-|–|to) ?)(5|10|20|100)[)\]]?$")
_BLANKS = {"", "-", "--", "–", "—", "?", ".", "x", "na", "n/a", "#n/a", "nan", "null", "none"}


class Score(NamedTuple):
    """A number, and the top of its scale where the cell itself says so."""

    value: float
    out_of: float | None = None


def is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANKS


def to_score(cell: str) -> Score | None:
    """Read 7.5, 7,5, 4/5, 80%, 4 stars or ★★★½."""
    return _to_score(cell) if len(cell) < 40 else None


@lru_cache(maxsize=1024)
def _to_score(cell: str) -> Score | None:
    text = cell.casefold().replace("\ufe0f", "").replace("−", "-")
    if stars := _STARS.fullmatch(text):
        return Score(len(stars[1]) + len(stars[2]) / 2, 5)
    fraction = _OUT_OF.fullmatch(_UNIT.sub("", text).replace("%", "/100"))
    value = to_number((fraction[1] if fraction else _UNIT.sub("", text)).replace("½", ".5"))
    return None if value is None else Score(value, float(fraction[2]) if fraction else None)


def split_heading(heading: str) -> tuple[str, float | None]:
    """Part a heading such as "Rating (out of 10)" from the scale that it states."""
    found = _IN_HEADING.search(heading.lower())
    return (heading[: found.start()], float(found[1])) if found else (heading, None)


def infer_scale(values: Sequence[float]) -> float:
    """Return 5, 10 or 100, unless another reading of the scores is about as likely."""
    top = max(values)
    above_five = sum(value > 5 for value in values)
    if 4 <= top <= 5:
        return 5
    # One score above five among many is as likely a slip of the finger.
    if 5 < top <= 10 and (above_five > 1 or len(values) < 8):
        return 10
    if 20 < median(values) <= top <= 100:
        return 100
    raise SourceError(
        f"I cannot tell this table's scale: its scores run from {min(values):g} to {top:g}, and "
        f"half are {median(values):g} or less. Correct any slip, or give the scale "
        "(the highest possible score)."
    )
