"""A plain list of titles, one a line, or a table that has titles and no scores."""

from collections.abc import Set

from bot.sources.grid import HEADER_WITHIN, Record, body, headings, to_whole
from bot.sources.lists import list_entries
from bot.sources.reading import Reading, Sheet, check_name, check_rows, listed
from bot.sources.sheets.headings import TITLE_WORDS, YEAR_WORDS
from bot.sources.titles import distinct, parse_title
from bot.sources.upload import Upload

_TITLE_WORDS = TITLE_WORDS | {"name"}


def read(upload: Upload) -> Reading | None:
    column, others = _title_column(upload)
    entries = list_entries(_lines(upload)) if column is None else column
    check_rows(len(entries))
    check_name(max(entries, key=len, default=""))
    names = distinct(entries)
    if not names:
        return None
    repeats = len(entries) - len(names)
    skipped = {"duplicate": repeats} if repeats else {}
    sheet = Sheet(left_out=(f"{listed(others)} (no answers that I can read)",)) if others else None
    return Reading("options", options=tuple(map(parse_title, names)), skipped=skipped, sheet=sheet)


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


def _title_column(upload: Upload) -> tuple[list[str] | None, list[str]]:
    """The titles under a heading for them, if there is one, and the other headings."""
    for header in upload.rows[:HEADER_WITHIN]:
        names = headings(header)
        if _list_headings(upload) & set(names):
            roles = {"title": _TITLE_WORDS, "year": YEAR_WORDS}
            columns = {
                role: at
                for at, name in reversed(list(enumerate(names)))
                for role, words in roles.items()
                if name in words
            }
            items = (Record(row, columns) for row in body(header, upload.rows))
            others = [c for at, c in enumerate(header.cells) if c and at not in columns.values()]
            return [_dated(item) for item in items if item["title"]], others
    return None, []


def _dated(item: Record) -> str:
    year = to_whole(item["year"])
    return f"{item.name('title')} ({year})" if year else item.name("title")
