"""Spotting a row or column that a formula worked out from the others."""

from collections.abc import Iterator, Sequence
from math import isclose
from statistics import fmean

from bot.sources.sheets.cells import Kind, to_mark

Line = Sequence[str]
"""The cells of a row or a column."""

LOOKED_AT = 60
_BY_CHANCE = 3
"""An ordinary member may land on the others' mean this often."""


def derived_lines(lines: Sequence[Line]) -> Iterator[tuple[int, bool]]:
    """Yield the place of each sum or mean at either end, and whether that is beyond doubt."""
    rest = list(range(len(lines)))
    for at in dict.fromkeys([*rest[:-3:-1], *rest[:1]]):
        others = [other for other in rest if other != at]
        # A sum and a mean often stand side by side.
        for base in (others, others[:-1]):
            sources = [lines[other] for other in base]
            matches = agreement(lines[at], sources)
            certain = matches > 0 and _is_unlike(lines[at], sources, matches)
            if certain or matches > _BY_CHANCE:
                yield at, certain
                rest.remove(at)
                break


def agreement(line: Line, sources: Sequence[Line]) -> int:
    """How many of a line's cells bear out that it is a sum or a mean. One that differs makes 0."""
    if len(sources) < 2:
        return 0
    sums, means, telling = True, True, 0
    for at, cell in enumerate(line[:LOOKED_AT]):
        value = _value(cell)
        given = [number for source in sources if (number := _value(source[at])) is not None]
        if value is None or not given:
            continue
        decimals = len(cell.replace(",", ".").partition(".")[2])
        sums &= isclose(value, sum(given), abs_tol=0.01)
        means &= isclose(value, fmean(given), abs_tol=0.0501 if decimals < 2 else 0.0051)
        if not sums and not means:
            return 0
        telling += len(given) > 1 and (sums or len(set(given)) > 1)
    return telling


def _is_unlike(line: Line, sources: Sequence[Line], matches: int) -> bool:
    """Whether no member would write these numbers: they are finer than theirs, or off the scale."""
    theirs = {value for source in sources for value in _values(source)}
    own = _values(line)
    top = next((end for end in (1, 5, 10) if max(theirs) <= end), 100)
    finer = {value % 1 for value in own} - {value % 1 for value in theirs} - {0}
    return matches > 1 and (max(own) > top or bool(finer - {0.5}) or (matches > 2 and bool(finer)))


def _values(line: Line) -> list[float]:
    return [value for cell in line[:LOOKED_AT] if (value := _value(cell)) is not None]


def _value(cell: str) -> float | None:
    mark = to_mark(cell)
    if mark.kind is Kind.X:
        return 1
    return mark.value if mark.kind in {Kind.NUMBER, Kind.TICK} else None
