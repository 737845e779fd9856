"""Rewriting two unusual layouts as common ones."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from bot.sources.grid import HEADER_WITHIN, Row
from bot.sources.reading import quoted
from bot.sources.sheets.cells import Kind, to_mark
from bot.sources.sheets.headings import LABELS, Topic, read_heading
from bot.sources.sheets.report import Report

_MOST_PLACES = 99


def turned(rows: Sequence[Row], report: Report) -> list[Row] | None:
    """Give each member a row, where each has a column of titles from first place down."""
    firsts = (
        (start, at)
        for start, row in enumerate(rows[1:HEADER_WITHIN], 1)
        for at in range(len(row.cells))
        if _is_place(row, at, 1)
    )
    start, at = next(firsts, (0, 0))
    below = enumerate(rows[start : start + _MOST_PLACES], 1)
    places = [row for place, row in below if _is_place(row, at, place)]
    if not start or len(places) < 2:
        return None
    header = rows[start - 1]
    columns = list(zip_longest(*(row.cells for row in (header, *places)), fillvalue=""))
    del columns[at]
    lists = _members_lists(columns)
    if len(lists) < 2:
        return None
    for name in sorted({column[0] for column in columns if column[0]} - {n for n, *_ in lists}):
        report.leave(quoted(name), "not a member's list")
    for row in rows[start + len(places) :]:
        report.leave_row(row.number, row.label, "not a place")
    headings = ["Member", *(f"Choice {place}" for place in range(1, len(places) + 1))]
    members = (Row(header.number + n, list(cells)) for n, cells in enumerate(lists, 1))
    return [*rows[: start - 1], Row(header.number, headings), *members]


def _is_place(row: Row, at: int, place: int) -> bool:
    mark = to_mark(row.cells[at] if at < len(row.cells) else "")
    return mark.kind in {Kind.PLACE, Kind.NUMBER} and mark.value == place


def _members_lists(columns: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The columns that name no title twice, if enough titles are on several of them."""
    headings = [read_heading(column[0]) for column in columns]
    if any(each.topic in LABELS or each.place or each.question for each in headings):
        return []
    lists, named = [], Counter[str]()
    for heading, column in zip(headings, columns, strict=True):
        titles = [cell for cell in column[1:] if to_mark(cell).kind is Kind.TEXT]
        if heading.text and heading.topic is Topic.OTHER and len(set(titles)) == len(titles) > 0:
            lists.append(column)
            named.update(titles)
    return lists if 3 * sum(count > 1 for count in named.values()) >= len(named) else []


def with_ticks(header: Row, rows: list[Row]) -> list[Row]:
    """Some forms give each box a column, and tick it by repeating its title."""
    titles = {at: read_heading(cell).subject for at, cell in enumerate(header.cells) if cell}
    boxes = {
        at
        for at, title in titles.items()
        if all(row.cells[at] in {"", title} for row in rows) and any(r.cells[at] for r in rows)
    }
    if len(boxes) < 2:
        return rows
    return [
        Row(number, ["✓" if cell and at in boxes else cell for at, cell in enumerate(cells)])
        for number, cells in rows
    ]
