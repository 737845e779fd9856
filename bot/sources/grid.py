"""Rows and columns, however a spreadsheet or a person separated them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import NamedTuple

from bot.sources.reading import SourceError, check_rows, quoted
from bot.sources.titles import normalise
from bot.sources.unpack import check_values

MAX_COLUMNS = 2_500
HEADER_WITHIN = 30
"""A header may stand under this many rows of titles and notes."""

_SUMMARY_WORDS = frozenset(
    {"average", "averages", "avg", "mean", "median", "total", "totals", "subtotal", "sum", "count"}
    | {"overall", "combined", "consensus", "tally", "stdev", "stddev", "deviation", "variance"}
    | {"durchschnitt", "schnitt", "mittelwert", "summe", "gesamt", "gesamtergebnis", "moyenne"}
    | {"promedio", "media", "totale", "totaal", "gemiddelde", "ø", "σ"}
)
_SUMMARY_OWNERS = frozenset({"group", "club", "final", "our"})
_SUMMARY_FILLERS = _SUMMARY_OWNERS | (
    {"grand", "general", "weighted", "standard", "std", "of", "per", "all", "member", "film", "yes"}
    | {"score", "scores", "rating", "ratings", "rank", "points", "vote", "votes", "stars", "ticks"}
)
_SUMMARY_VOCABULARY = _SUMMARY_WORDS | _SUMMARY_FILLERS
_WORD = re.compile(r"[^\W_]+")

_SEPARATORS = "\t;|,"  # on a tie the comma loses, since it is also a decimal mark
_NUMBER = re.compile(r"[-+]?(?:\d{1,15}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:[eE][-+]?\d\d?)?")
_RULE = re.compile(r"[-=:| ]*|```\w*")  # a drawn line or a code fence, from a pasted table
_GROUPED = re.compile(r"(?<=\d)[.,' \xa0\u202f](?=\d{3}(?!\d))")


class Row(NamedTuple):
    """A row that is not blank, with its number as a spreadsheet shows it."""

    number: int
    cells: list[str]

    @property
    def label(self) -> str:
        """The first cell that is filled in."""
        return next(filter(None, self.cells), "")


def split_rows(text: str) -> list[Row]:
    """Split text at whichever separator gives it the most regular columns."""
    separator = max(_SEPARATORS, key=lambda candidate: _regularity(text[:50_000], candidate))
    check_values(text.count(separator) + max(text.count("\n"), text.count("\r")))
    return to_rows(_split(text, separator))


def _regularity(sample: str, separator: str) -> int:
    lines = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(cells) for cells in islice(filter(None, lines), 100) if len(cells) > 1)
    return widths.total() + max(widths.values(), default=0)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    # The two added line ends come back as a last, empty row, unless an open quote swallows them.
    lines = io.StringIO(text + "\n\n\n", newline="")
    number, cells = 0, list[str]()
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            number += 1
            yield cells
    except csv.Error:
        raise SourceError(f"Row {number + 1} has an overlong cell or an open quote.") from None
    if cells:
        raise SourceError(f'Row {number} opens a quote (") and never closes it.')


def to_rows(lines: Iterable[Iterable[str]]) -> list[Row]:
    """Trim the cells, and drop blank rows."""
    rows: list[Row] = []
    for number, line in enumerate(lines, 1):
        cells = list(map(str.strip, line))
        if not _RULE.fullmatch("".join(cells)):
            if any(cells[MAX_COLUMNS:]):
                raise SourceError(f"Row {number} has more than {MAX_COLUMNS:,} columns.")
            rows.append(Row(number, cells[:MAX_COLUMNS]))
            check_rows(len(rows))
    return rows


def body(
    header: Row, rows: Sequence[Row], on_total: Callable[[Row], None] = lambda _: None
) -> Iterator[Row]:
    """Yield the rows under a header, each at least as wide as it, without any totals."""
    width = len(header.cells)
    check_values(width * len(rows))
    for row in rows:
        if row.number <= header.number or row.cells == header.cells:
            continue
        if _is_total(row):
            on_total(row)
            continue
        if any(row.cells[width:]):
            raise SourceError(
                f"Row {row.number} has more cells than the header. "
                "Put quotes around any title or score that holds a comma."
            )
        missing = width - len(row.cells)
        yield Row(row.number, row.cells + [""] * missing) if missing > 0 else row


def _is_total(row: Row) -> bool:
    filled = filter(None, row.cells)
    return is_summary(next(filled)) and not any(cell[0].isalpha() for cell in filled)


def is_summary(label: str) -> bool:
    """Tell "Grand Total" and "Club score" from "Total Recall" and "Mean Girls"."""
    words = set(_WORD.findall(label[:100].partition("(")[0].casefold()))
    if not words <= _SUMMARY_VOCABULARY:
        return False
    owned = len(words) > 1 and words & _SUMMARY_OWNERS
    return bool(owned or words & _SUMMARY_WORDS)


def words_of(text: str) -> list[str]:
    """The words of a heading or a label, normalised."""
    return [normalise(word) for word in _WORD.findall(text[:1000])]


def to_number(text: str) -> float | None:
    """Read a number with either decimal mark."""
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def to_whole(text: str) -> int | None:
    """Read a year, length or count, where 0 and anything else mean unknown."""
    number = to_number(text if text.isdecimal() else _GROUPED.sub("", text))
    return int(number) or None if number and abs(number) < 10**9 else None


@dataclass(slots=True)
class Record:
    """A row whose cells are found by their columns' normalised names."""

    row: Row
    columns: dict[str, int]

    def __getitem__(self, column: str) -> str:
        at = self.columns.get(column)
        return "" if at is None else self.row.cells[at]

    def name(self, column: str) -> str:
        """Return the cell that names the item, on one line."""
        if name := " ".join(self[column].split()):
            return name
        raise SourceError(f"Row {self.row.number} has no title. Fill it in or remove the row.")

    def score(self, column: str, scale: int) -> float | None:
        """Return a service's score, where 0 means unrated."""
        text = self[column]
        score = to_number(text or "0")
        if score is None or not 0 <= score <= scale:
            raise SourceError(
                f"Row {self.row.number} has the rating {quoted(text)}, "
                f"where a number up to {scale} belongs."
            )
        return score or None

    def day(self, column: str) -> date | None:
        """Return a service's date, unless a spreadsheet has put it in an order of its own."""
        try:
            return date.fromisoformat(self[column][:10])
        except ValueError:
            return None

    def keyword(self, column: str) -> str:
        """Return a type, shelf or status, normalised."""
        return normalise(self[column][:100])

    def flag(self, column: str) -> bool:
        return self[column].casefold() in {"1", "1.0", "1,0", "true", "yes"}

    def alias(self, source: str, column: str) -> tuple[tuple[str, str], ...]:
        """Return a numeric id as an alias, whatever number format a spreadsheet gave it."""
        digits = _GROUPED.sub("", self[column])
        return ((source, str(int(number))),) if (number := to_number(digits)) else ()

    def tags(self, column: str) -> tuple[str, ...]:
        tags = self[column].casefold().replace("_", "-").split(",")
        return tuple(filter(None, map(str.strip, tags)))


def records(rows: Sequence[Row], *required: str) -> list[Record] | None:
    """Return the rows under the header that has these columns, if there is such a header."""
    for header in rows[:HEADER_WITHIN]:
        columns = {name: at for at, name in enumerate(headings(header))}
        if len(columns) > 1 and all(name in columns for name in required):
            # A line of one cell under a table is a note, not an item.
            filled = (row for row in body(header, rows) if row.cells.count("") + 1 < len(row.cells))
            return [Record(row, columns) for row in filled]
    return None


def headings(row: Row) -> list[str]:
    """Return a row's cells as they would be matched if it were the header."""
    return [normalise(cell) if 0 < len(cell) < 100 else cell for cell in row.cells]
