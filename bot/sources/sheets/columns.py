"""A sheet's header, and what each column under it holds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import islice

from bot.sources.grid import HEADER_WITHIN, Row, body
from bot.sources.reading import SourceError, quoted
from bot.sources.sheets.cells import VOTES, Kind, to_mark
from bot.sources.sheets.headings import LABELS, Best, Heading, Topic, best_in, read_heading
from bot.sources.sheets.report import Report
from bot.sources.sheets.reshaping import turned, with_ticks

_SAMPLE = 200
_EMAIL = re.compile(r"[^@\s]{1,64}@[^@\s.]{1,64}\.[^@\s]{1,100}")
# In every locale, a form's timestamp has a year and a time of day.
_MOMENT = re.compile(r"(?=.*(?:\d{4}|\d/\d\d?/\d\d)).*(?<![\d.])\d\d?(?::\d\d|\.\d\d\.\d\d(?!\d))")


class Content(Enum):
    """What most of a column's cells are."""

    NUMBERS = "numbers"
    FEELINGS = "words"
    YES_NO = "ticks or yes and no"
    BITS = "ones and zeros"
    NOTHING = "no answers"
    MOMENTS = "times"
    EMAILS = "email addresses"
    TEXT = "mostly text"


_CONTENTS = {
    Kind.NUMBER: Content.NUMBERS,
    Kind.PLACE: Content.NUMBERS,
    Kind.FEELING: Content.FEELINGS,
    Kind.YES_NO: Content.YES_NO,
    Kind.TICK: Content.YES_NO,
}


@dataclass(eq=False)
class Column:
    """A heading and the cells under it."""

    at: int
    heading: Heading
    cells: Sequence[str]

    def __str__(self) -> str:
        return quoted(self.heading.text) if self.heading.text else f"column {self.at + 1}"

    @property
    def topic(self) -> Topic:
        return self.heading.topic

    @cached_property
    def sample(self) -> list[str]:
        """The first cells that are filled in."""
        filled = (cell for cell in self.cells if cell and to_mark(cell).kind is not Kind.BLANK)
        return list(islice(filled, _SAMPLE))

    @cached_property
    def numbers(self) -> list[float]:
        """The sample's numbers that do not state a scale of their own."""
        marks = map(to_mark, self.sample)
        return [mark.value for mark in marks if mark.kind is Kind.NUMBER and not mark.out_of]

    @cached_property
    def content(self) -> Content:
        kinds = Counter(to_mark(cell).kind for cell in self.sample)
        if kinds[Kind.TEXT] and self.numbers and min(self.numbers) > 100:
            return Content.TEXT  # 300 and 1917, among other titles
        # A veto is never passed over as one more remark.
        if 2 * kinds[Kind.TEXT] > len(self.sample) and not kinds[Kind.VETO]:
            for content, pattern in ((Content.EMAILS, _EMAIL), (Content.MOMENTS, _MOMENT)):
                if 2 * sum(bool(pattern.match(c[:200])) for c in self.sample) > len(self.sample):
                    return content
            return Content.TEXT
        usual = next((kind for kind, _ in kinds.most_common() if kind in _CONTENTS), None)
        if usual is None:
            return Content.YES_NO if kinds[Kind.X] else Content.NOTHING
        bits = usual is Kind.NUMBER and self.numbers and {0, 1}.issuperset(self.numbers)
        return Content.BITS if bits else _CONTENTS[usual]

    @property
    def is_text(self) -> bool:
        return self.content in {Content.TEXT, Content.MOMENTS, Content.EMAILS}

    def is_named(self, names: Sequence[str]) -> bool:
        """Whether a sender meant this column, or the question that it is part of."""
        own = self.heading.text, self.heading.subject, self.heading.question, str(self)
        return any(name.casefold() == text.casefold() for name in names for text in own if text)


@dataclass(frozen=True)
class Table:
    """The rows under a header, and their columns."""

    rows: list[Row]
    columns: list[Column]
    best: Best | None
    """What a note above the header says of the scale."""


def find_table(rows: Sequence[Row], report: Report) -> Table | None:
    """Return None if these rows have no columns to speak of."""
    rows = turned(rows, report) or rows
    header = _header(rows)
    if header is None:
        return None
    above = [row for row in rows[:HEADER_WITHIN] if row.number < header.number]
    for row in above:
        report.leave_row(row.number, row.label, "above the header")
    header = _with_second_line(header, rows[len(above) + 1 : len(above) + 2])
    under = list(
        body(header, rows, lambda row: report.leave_row(row.number, row.label, "a total or mean"))
    )
    under = with_ticks(header, under)
    cells = zip(header.cells, *(row.cells for row in under), strict=False)
    columns = [
        Column(at, read_heading(heading), rest)
        for at, (heading, *rest) in enumerate(cells)
        if heading or any(rest)
    ]
    notes = " ".join(cell[:200] for row in above for cell in row.cells[:10])
    return Table(under, columns, best_in(notes)) if under and columns else None


def _header(rows: Sequence[Row]) -> Row | None:
    """Find the header under any title rows, or make one up for a bare list of ratings."""
    top = [row for row in rows[:HEADER_WITHIN] if any(row.cells[1:])]
    if not top:
        return None
    scored = next((row for row in top if any(map(_is_vote, row.cells[1:]))), None)
    last = (scored or top[-1]).number
    labelled = [row for row in top if row.number <= last + 5 and _is_labelled(row)]
    if scored is None:
        dated = any(_MOMENT.match(row.label[:200]) for row in top)
        return max(labelled or (top if dated else []), key=_filled, default=None)
    if above := labelled or [row for row in top if row.number < last]:
        return max(above, key=_filled)
    if all(to_mark(cell).kind is Kind.PLACE for cell in scored.cells[1:]) and _filled(scored) > 2:
        return scored
    if not scored.cells[0] and _filled(scored) > 1 and not all(map(_is_vote, scored.cells[1:])):
        return scored
    if not _is_vote(scored.cells[-1]) or 2 * len(top) <= len(rows[:HEADER_WITHIN]):
        return None
    if len(scored.cells) == 2:
        return Row(scored.number - 1, ["Title", "Rating"])
    raise SourceError(
        "This table has no header. Add a first row such as “Title, Ana, Bo” "
        "or “Member, Title, Rating”."
    )


def _is_labelled(row: Row) -> bool:
    marks = [to_mark(cell) for cell in row.cells if _is_vote(cell)]
    votes = sum(mark.kind is not Kind.PLACE for mark in marks)
    if _filled(row) < 2 or 2 * votes >= _filled(row):
        return False
    headings = [read_heading(cell) for cell in row.cells[:50] if cell]
    return any(h.topic in LABELS for h in headings) or sum(bool(h.place) for h in headings) > 1


def _with_second_line(header: Row, following: Sequence[Row]) -> Row:
    """Join a question that spans several columns to the options on the line under it."""
    if not following or following[0].cells[0] or any(map(_is_vote, following[0].cells)):
        return header
    second = following[0]
    pairs = list(zip(header.cells, second.cells, strict=False))
    if _filled(second) < 2 or not any(lower and not upper for upper, lower in pairs):
        return header
    cells, question = [], ""
    for upper, lower in pairs:
        question = upper or question
        spans = lower and not lower.endswith("Response")
        cells.append(f"{question[:200]} [{lower}]" if spans else upper)
    return Row(second.number, cells + header.cells[len(cells) :])


def _is_vote(cell: str) -> bool:
    """Larger numbers may be titles, as 300 and 1917 are."""
    mark = to_mark(cell)
    return mark.kind in VOTES and mark.value <= 100


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")
