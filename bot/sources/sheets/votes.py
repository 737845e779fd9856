"""Who said what of which title, whatever the layout."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from statistics import mode
from typing import NamedTuple

from bot.sources.grid import Row, to_whole
from bot.sources.reading import (
    ME,
    Ambiguity,
    Choice,
    Hints,
    SourceError,
    check_name,
    check_rows,
    listed,
    quoted,
)
from bot.sources.sheets.cells import Kind, Mark, is_own_word, to_mark
from bot.sources.sheets.columns import Column, Content, Table
from bot.sources.sheets.derived import LOOKED_AT, derived_lines
from bot.sources.sheets.headings import Topic, whose
from bot.sources.sheets.layout import Layout, Shape
from bot.sources.sheets.lists import names_nothing, split_lists
from bot.sources.sheets.report import Report
from bot.sources.sheets.responses import senders
from bot.sources.sheets.sifting import DERIVED
from bot.sources.titles import Title, normalise, parse_title

_MEANINGS = ("Love it", "Like it", "Fine", "Rather not", "Really not", "Veto", "Not rated")
_BLANK = {Kind.BLANK}
_NOES = set(map(to_mark, ("n", "false", "0")))


class Vote(NamedTuple):
    """One cell that says something."""

    row: int
    title: Title
    member: str | None
    mark: Mark


class Votes:
    """All that a sheet's members said. Of several spellings of a name, the first stands."""

    def __init__(self, table: Table, layout: Layout, hints: Hints, report: Report) -> None:
        self.cast: list[Vote] = []
        self.blanks = 0
        self.unanswered: list[Title] = []
        self._layout, self._hints, self._report = layout, hints, report
        pairs = (word.rpartition("=") for word in hints.word)
        self._words = {word.strip().casefold(): meaning.strip() for word, _, meaning in pairs}
        self._members: dict[str, str] = {}
        self._numbers: dict[tuple[str, int], Mark] = {}
        self._spellings: dict[str, str] = {}
        self._titles: dict[tuple[str, str], Title] = {}
        self._namesakes: dict[tuple[str, int | None], Title] = {}
        rows = senders(self._without_totals(table.rows), layout, report)
        if layout.shape is Shape.LISTS:
            self._read_lists(rows)
        else:
            self._read_marks(rows)
        if layout.vetoes:
            self._read_vetoes(rows, layout.vetoes)
        vetoed = {(v.member, v.title): v for v in self.cast if v.mark.kind is Kind.VETO}
        if vetoed:
            self.cast = [v for v in self.cast if vetoed.get((v.member, v.title), v) is v]
            report.took.append(f"Vetoed: {listed(str(title) for _, title in vetoed)}.")

    @property
    def titles(self) -> list[Title]:
        return list(self._namesakes.values())

    def _without_totals(self, rows: list[Row]) -> list[Row]:
        """Drop a last row that sums up the others under whatever label, or none."""
        layout = self._layout
        label = layout.title or layout.member
        if layout.shape not in {Shape.ACROSS, Shape.DOWN}:
            return rows
        lines = [[row.cells[c.at] for c in layout.answers[:LOOKED_AT]] for row in rows]
        totals = {at for at, certain in derived_lines(lines) if certain and at}
        kept = []
        for at, row in enumerate(rows):
            name = row.cells[label.at] if label else ""
            if name in self._hints.skip:
                self._report.leave_row(row.number, name, "as you asked")
            elif at in totals and name not in self._hints.keep:
                self._report.leave_row(row.number, name, DERIVED)
            else:
                kept.append(row)
        return kept

    def _read_marks(self, rows: Sequence[tuple[str, Row]]) -> None:
        layout = self._layout
        subjects, is_across = self._subjects(), layout.shape is Shape.ACROSS
        for sender, row in rows:
            label = row.cells[layout.title.at] if layout.title else sender
            year = row.cells[layout.year.at] if layout.year and layout.title else ""
            marks = [self._mark(row, column) for column in layout.answers]
            if {mark.kind for mark in marks} <= _BLANK:
                self._report.leave_row(row.number, label, "no answers")
                if layout.title and label:
                    self.unanswered.append(_parsed(label, year))
            for subject, mark in zip(subjects, marks, strict=True):
                title = label if layout.title else subject
                member = subject if is_across else sender
                if mark.kind in _BLANK:
                    self.blanks += bool(label and subject)
                    if subject and not layout.title:
                        self._title(title)
                elif not title or not (member or layout.shape is Shape.OWN):
                    raise SourceError(
                        f"Row {row.number} has a score with no title or no name. Add it."
                    )
                else:
                    self._add(row.number, self._title(title, year), member, mark)

    def _subjects(self) -> list[str]:
        """The member or title that each column stands for."""
        columns = self._layout.answers
        if self._layout.shape is Shape.ACROSS:
            subjects = [ME if c.topic is Topic.MINE else whose(c.heading) for c in columns]
            people = [subject.casefold() for subject in subjects if subject]
            if len(set(people)) < len(people):
                raise SourceError(f"Two columns are headed {quoted(mode(people))}. Rename one.")
            return subjects
        # "Heat rank" beside "Alien rank" are Heat and Alien, but "The Score" is a film.
        bare = [whose(column.heading) for column in columns]
        subjects = [column.heading.subject for column in columns]
        return bare if all(map(str.__ne__, bare, subjects)) else subjects

    def _mark(self, row: Row, column: Column) -> Mark:
        cell = row.cells[column.at]
        if known := self._numbers.get(key := (cell, column.at)):
            return known
        cell = self._words.get(cell.casefold(), cell)
        mark = to_mark(cell)
        if mark.kind is Kind.NUMBER and mark.value >= -1:
            self._numbers[key] = mark._replace(out_of=mark.out_of or column.heading.out_of)
            return self._numbers[key]
        if mark.kind is Kind.ERROR:
            self._report.leave(f"row {row.number} under {column}", "a spreadsheet error")
        among_numbers = column.content is Content.NUMBERS
        if mark.kind is Kind.X and among_numbers:
            return Mark(Kind.UNRATED)
        vague = among_numbers and mark.kind in {Kind.FEELING, Kind.YES_NO, Kind.TICK}
        if mark.kind is Kind.NUMBER:
            raise SourceError(
                f"Row {row.number} has {quoted(cell)} under {column}. "
                "Write a score of 0 or more there, or leave it empty."
            )
        if mark.kind is Kind.TEXT or (vague and not is_own_word(cell)):
            raise Ambiguity(
                f"Row {row.number} has {quoted(cell)} under {column}. "
                "If that is not a slip, what does it mean?",
                *(Choice(meaning, "word", f"{cell}={meaning}") for meaning in _MEANINGS),
            )
        return mark

    def _read_lists(self, rows: Sequence[tuple[str, Row]]) -> None:
        columns = self._layout.answers
        if columns[0].heading.place:
            # From the last choice up, so that a title named twice keeps its better place.
            ordered = sorted(columns, key=lambda column: -(column.heading.place or 0))
            for member, row in rows:
                for column in ordered:
                    if not names_nothing(cell := row.cells[column.at]):
                        mark = Mark(Kind.PLACE, column.heading.place or 0)
                        self._add(row.number, self._title(cell), member, mark)
            return
        [column] = columns
        lists = split_lists([row.cells[column.at] for _, row in rows], self._hints)
        orders = {tuple(titles) for titles in lists if titles}
        shuffled = len(orders) > 1 and len(set(map(frozenset, orders))) == 1
        ranked = shuffled or (self._hints.best or column.heading.best) in {"low", "places"}
        self._report.took.append(f"The titles are those named under {column}.")
        for (member, row), titles in zip(rows, lists, strict=True):
            for place, title in enumerate(titles, 1):
                mark = Mark(Kind.PLACE, place) if ranked else Mark(Kind.TICK, 1)
                self._add(row.number, self._title(title), member, mark)

    def _read_vetoes(self, rows: Sequence[tuple[str, Row]], column: Column) -> None:
        """Read a column that names titles on a member's row, or members on a title's."""
        title, year = self._layout.title, self._layout.year
        known = {normalise(str(each)): each for each in self.titles}
        known = {normalise(each.name): each for each in self.titles} | known
        for sender, row in rows:
            cell = row.cells[column.at]
            check_name(cell)
            whole = normalise(cell) in known
            for name in [cell] if whole else cell.replace(";", ",").split(","):
                if names_nothing(name := name.strip()) or to_mark(name) in _NOES:
                    continue
                if title and row.cells[title.at]:
                    by = name if _name_key(name) in self._spellings else sender or "Somebody"
                    on_row = self._title(row.cells[title.at], row.cells[year.at] if year else "")
                    self._add(row.number, on_row, by, Mark(Kind.VETO))
                elif not title and sender and normalise(name) in known:
                    self._add(row.number, known[normalise(name)], sender, Mark(Kind.VETO))
                else:
                    self._report.leave_row(row.number, name, f"under {column}, but not an option")

    def _add(self, row: int, title: Title, name: str, mark: Mark) -> None:
        if name not in self._members:
            check_name(name)
            self._members[name] = self._spellings.setdefault(_name_key(name), name)
        self.cast.append(Vote(row, title, self._members[name] or None, mark))
        check_rows(len(self.cast))

    def _title(self, text: str, year: str = "") -> Title:
        if (text, year) not in self._titles:
            title = _parsed(text, year)
            key = normalise(title.name), title.year
            self._titles[text, year] = self._namesakes.setdefault(key, title)
        return self._titles[text, year]


def _name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def _parsed(text: str, year: str) -> Title:
    check_name(text)
    title = parse_title(text)
    return replace(title, year=to_whole(year) or title.year) if year else title
