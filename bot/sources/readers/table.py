"""A hand-made table: members across or down, one rating a row, or just titles and ratings."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bot.sources.grid import Row, to_whole
from bot.sources.readers.layout import Layout, find_layout
from bot.sources.readers.scores import Score, infer_scale, is_blank, split_heading, to_score
from bot.sources.reading import Entry, Reading, SourceError, check_name, check_rows, quoted, tally
from bot.sources.titles import Title, list_entries, parse_title
from bot.sources.upload import Upload

_TYPED = re.compile(r"(.+)(?: [-–—=]|:) (.+)")


class _Cell(NamedTuple):
    row: int
    title: Title
    member: str | None
    score: Score


def read(upload: Upload) -> Reading | None:
    layout = find_layout(_typed_rows(upload) or upload.rows)
    if layout is None:
        return None
    cells: list[_Cell] = []
    blanks = 0
    for cell in _cells(layout):
        if cell:
            cells.append(cell)
            check_rows(len(cells))
        else:
            blanks += 1
    if not cells:
        return None
    scale = upload.scale or _scale(cells)
    reading = tally("table", scale, (_entry(cell, scale) for cell in cells))
    if "duplicate" in reading.skipped and layout.unknown and len(reading.members) < 2:
        heading = quoted(layout.header.cells[layout.unknown[0]])
        raise SourceError(
            f"Some titles are rated more than once. If {heading} says by whom, "
            "call that column Member; if not, remove it."
        )
    return replace(reading, skipped={**reading.skipped, "unrated": blanks}) if blanks else reading


def _typed_rows(upload: Upload) -> list[Row]:
    """Split a list whose every line reads like "Heat - 4" or "Heat: 4/5"."""
    rows = []
    for number, line in enumerate(upload.lines(), 1):
        for entry in list_entries([line]):
            found = _TYPED.fullmatch(entry)
            if not found or not to_score(found[2]):
                return []
            rows.append(Row(number, [found[1], found[2]]))
    return rows


def _cells(layout: Layout) -> Iterator[_Cell | None]:
    """Yield each place for a score, as None where it is blank."""
    columns = [(at, *split_heading(layout.header.cells[at])) for at in layout.scores]
    label = layout.title if layout.title is not None else layout.member
    spellings: dict[str, str] = {}

    @cache
    def member_of(name: str) -> str:
        check_name(name)
        tidy = " ".join(name.split())
        return spellings.setdefault(unicodedata.normalize("NFKC", tidy).casefold(), tidy)

    title_of = cache(_title)
    for number, cells in layout.rows:
        year = "" if layout.year is None else cells[layout.year]
        for at, heading, out_of in columns:
            if is_blank(cells[at]):
                if heading and label is not None and cells[label]:
                    yield None
                continue
            title = heading if layout.title is None else cells[layout.title]
            member = cells[layout.member] if layout.member is not None else heading
            if not title or not member:
                raise SourceError(f"Row {number} has a score with no title or no name. Add it.")
            value, own_scale = _score(number, heading, cells[at])
            named = layout.wide or layout.member is not None
            score = Score(value, own_scale or out_of)
            yield _Cell(number, title_of(title, year), member_of(member) if named else None, score)


def _title(text: str, year: str) -> Title:
    title = parse_title(text)
    return replace(title, year=to_whole(year) or title.year) if year else title


def _score(row: int, heading: str, text: str) -> Score:
    score = to_score(text)
    if score is None or score.value < 0:
        raise SourceError(
            f"Row {row} has {quoted(text)} under {quoted(heading)}. "
            "Write a score of 0 or more there, or leave it empty."
        )
    return score


def _scale(cells: list[_Cell]) -> float:
    """Take the scale that the table states, where it states just one, or else infer it."""
    stated = {cell.score.out_of for cell in cells if cell.score.out_of}
    bare = [cell.score.value for cell in cells if not cell.score.out_of]
    if not bare or (len(stated) == 1 and max(bare) <= max(stated)):
        return max(stated)
    return infer_scale(bare)


def _entry(cell: _Cell, scale: float) -> Entry:
    value, out_of = cell.score
    if value > (out_of or scale):
        raise SourceError(
            f"Row {cell.row} gives {quoted(cell.title.name)} {value:g}, "
            f"but the scale ends at {out_of or scale:g}."
        )
    return Entry(cell.title, value * scale / out_of if out_of else value, cell.member)
