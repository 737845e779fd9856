"""Who sent each of a form's responses, and which stands where somebody answered twice."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.sources.grid import Row
from bot.sources.reading import check_name
from bot.sources.sheets.columns import Column
from bot.sources.sheets.layout import Layout, Shape
from bot.sources.sheets.report import Report
from bot.sources.titles import normalise

_DATE = re.compile(r"(\d{1,4})\D{1,3}(\d\d?)\D{1,3}(\d{1,4})\D+?(\d\d?)[:.](\d\d)(?:[:.](\d\d))?")
_HALF_DAY = re.compile(r"\b([ap])\.? ?m\b|(오후|下午|午後)|오전|上午|午前", re.IGNORECASE)


def senders(rows: Sequence[Row], layout: Layout, report: Report) -> list[tuple[str, Row]]:
    """Pair the rows that count with their members' names. An address tells namesakes apart."""
    parts = [[row.cells[c.at] for row in rows] for c in (layout.member, layout.surname) if c]
    names = [" ".join(" ".join(each).split()) for each in zip(*parts, strict=True)]
    names = names or [""] * len(rows)
    check_name(max(names, key=len, default=""))
    if not layout.is_form and layout.shape is not Shape.LISTS:
        return list(zip(names, rows, strict=True))
    emails = [_cell(row, layout.email)[:320] for row in rows]
    emails = [email if "@" in email else "" for email in emails]
    known = {
        normalise(name): email.casefold()
        for name, email in zip(names, emails, strict=True)
        if email
    }
    sent: defaultdict[str, list[tuple[str, Row]]] = defaultdict(list)
    for number, (name, email, row) in enumerate(zip(names, emails, rows, strict=True), 1):
        if layout.sent and not (name or email or _cell(row, layout.sent)):
            report.leave_row(row.number, "", "not a response")
            continue
        key = "" if normalise(name) in {"anonymous", "anon"} else normalise(name)
        label = (name if key else email.partition("@")[0]) or f"Response {number}"
        sent[email.casefold() or (key and known.get(key, key)) or label].append((label, row))
    kept = []
    taken: Counter[str] = Counter()
    for responses in sent.values():
        name, own = responses[0][0], [row for _, row in responses]
        taken[normalise(name)] += 1
        if (nth := taken[normalise(name)]) > 1:
            name = f"{name} ({nth})"
        if layout.shape is not Shape.LONG and len(own) > 1:
            latest = _latest(own, layout.sent)
            for row in own:
                if row is not latest:
                    report.leave_row(row.number, name, "replaced by a later answer")
            own = [latest]
        kept += [(name, row) for row in own]
    return kept


def _cell(row: Row, column: Column | None) -> str:
    return row.cells[column.at] if column else ""


def _latest(rows: list[Row], sent: Column | None) -> Row:
    """Go by the timestamps, unless 1/2 could be either month. A form adds rows at the end."""
    stamps = [_cell(row, sent)[:60] for row in rows]
    winners = set()
    for day_first in (True, False):
        moments = [moment for stamp in stamps if (moment := _moment(stamp, day_first=day_first))]
        if len(moments) == len(rows):
            winners.add(max(range(len(rows)), key=lambda at: (moments[at], at)))
    return rows[winners.pop() if len(winners) == 1 else -1]


def _moment(stamp: str, *, day_first: bool) -> tuple[int, ...] | None:
    if not (found := _DATE.search(stamp)):
        return None
    year, month, day, hour, minute, second = (int(part or 0) for part in found.groups())
    if len(found[1]) < 4:
        year, month, day = (day, month, year) if day_first else (day, year, month)
    if half := _HALF_DAY.search(stamp):
        hour = hour % 12 + 12 * (half[1] in {"p", "P"} or bool(half[2]))
    return (year, month, day, hour, minute, second) if month <= 12 else None
