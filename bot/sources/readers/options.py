"""A plain list of titles, one a line, or a table that has titles and no scores."""

import re
from collections.abc import Set
from dataclasses import replace

from bot.sources.grid import HEADER_WITHIN, Record, body, headings, to_whole
from bot.sources.lists import list_entries
from bot.sources.reading import Reading, Sheet, check_name, check_rows, listed
from bot.sources.sheets.headings import TITLE_WORDS, YEAR_WORDS
from bot.sources.titles import Facts, Title, distinct, parse_title, read_players
from bot.sources.upload import Upload

_TITLE_WORDS = TITLE_WORDS | {"name"}
_ROLES = {
    "title": _TITLE_WORDS,
    "year": YEAR_WORDS,
    "minutes": {"minutes", "mins", "runtime", "runtimemins", "runtimeminutes", "lengthmins"},
    "tags": {"tags", "genre", "genres"},
    "players": {"players"},
}
_UNIT = re.compile(r" ?m(?:ins?|inutes)?$", re.IGNORECASE)
_MINUTES = range(10, 1000)
"""A smaller number may be hours, and a larger one a date."""


def read(upload: Upload) -> Reading | None:
    rows, others = _title_column(upload)
    entries = list_entries(_lines(upload)) if rows is None else list(map(_dated, rows))
    check_rows(len(entries))
    check_name(max(entries, key=len, default=""))
    names = distinct(entries)
    if not names:
        return None
    repeats = len(entries) - len(names)
    skipped = {"duplicate": repeats} if repeats else {}
    sheet = Sheet(left_out=(f"{listed(others)} (no answers that I can read)",)) if others else None
    first = dict(zip(reversed(entries), reversed(rows or ()), strict=False))
    titles = [_with_facts(parse_title(name), first.get(name)) for name in names]
    return Reading("options", options=tuple(titles), skipped=skipped, sheet=sheet)


def has_column(upload: Upload, names: Set[str]) -> bool:
    """Whether a list would be read from a column with one of these headings."""
    rows = upload.rows[:HEADER_WITHIN]
    return any(names & _list_headings(upload) & set(headings(row)) for row in rows)


def _list_headings(upload: Upload) -> Set[str]:
    # In a typed list, "Film" or "Game" may well be an option.
    return _TITLE_WORDS if is_sheet(upload) else {"title"}


def is_sheet(upload: Upload) -> bool:
    return upload.is_workbook or upload.name.casefold().endswith((".csv", ".tsv"))


def _lines(upload: Upload) -> list[str]:
    if is_sheet(upload):
        return [", ".join(filter(None, row.cells)) for row in upload.rows]
    return list(upload.lines())


def _title_column(upload: Upload) -> tuple[list[Record] | None, list[str]]:
    """The rows under a heading for titles, if there is one, and the headings that go unread."""
    for header in upload.rows[:HEADER_WITHIN]:
        names = headings(header)
        if _list_headings(upload) & set(names):
            columns = {
                role: at
                for at, name in reversed(list(enumerate(names)))
                for role, words in _ROLES.items()
                if name in words
            }
            items = (Record(row, columns) for row in body(header, upload.rows))
            others = [c for at, c in enumerate(header.cells) if c and at not in columns.values()]
            return [item for item in items if item["title"]], others
    return None, []


def _dated(item: Record) -> str:
    year = to_whole(item["year"])
    return f"{item.name('title')} ({year})" if year else item.name("title")


def _with_facts(title: Title, item: Record | None) -> Title:
    """A cell that cannot be read leaves its fact unknown, which rules nothing out."""
    if item is None:
        return title
    minutes = to_whole(_UNIT.sub("", item["minutes"])) or 0
    players = read_players(str(to_whole(item["players"]) or item["players"]))
    facts = Facts(item.tags("tags"), minutes if minutes in _MINUTES else None, players)
    return replace(title, facts=facts)
