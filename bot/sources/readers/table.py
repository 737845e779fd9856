"""A hand-made table or a form's responses. The work is done in `bot.sources.sheets`."""

import re
from dataclasses import replace

from bot.sources.grid import Row
from bot.sources.lists import list_entries
from bot.sources.reading import Reading, Sheet, SourceError, counted, listed, tally
from bot.sources.sheets.cells import VOTES, Kind, to_mark
from bot.sources.sheets.columns import find_table
from bot.sources.sheets.headings import Best
from bot.sources.sheets.layout import Layout, Shape, find_layout
from bot.sources.sheets.report import Report
from bot.sources.sheets.scales import score
from bot.sources.sheets.votes import Votes
from bot.sources.upload import Upload

_TYPED = re.compile(r"(.+)(?: [-–—=]|:) (.+)")


def read(upload: Upload) -> Reading | None:
    hints, report = upload.hints, Report()
    table = find_table(_typed_rows(upload) or upload.rows, report)
    if table is None or (layout := find_layout(table, hints, report)) is None:
        return None
    votes = Votes(table, layout, hints, report)
    if not any(vote.mark.kind in VOTES or vote.mark.kind is Kind.VETO for vote in votes.cast):
        return None
    scored = score(votes, _best(layout) or table.best, hints)
    reading = tally("table", scored.scale, scored.entries)
    if "duplicate" in reading.skipped and layout.unknown and layout.shape is Shape.OWN:
        raise SourceError(
            f"Some titles are rated more than once. If {layout.unknown[0]} says by whom, "
            "call that column Member; if not, remove it."
        )
    unrated = reading.skipped.get("unrated", 0) + (0 if scored.rest else votes.blanks)
    sheet = Sheet(
        took=(_describe(layout, reading, len(votes.titles)), scored.told, *report.took),
        left_out=report.left_out,
        titles=tuple(votes.titles),
        unanswered=tuple(votes.unanswered),
        rest=scored.rest,
        unrated=frozenset((e.member, e.title) for e in scored.entries if e.score is None),
    )
    skipped = {**reading.skipped, "unrated": unrated} if unrated else reading.skipped
    return replace(reading, skipped=skipped, sheet=sheet)


def _best(layout: Layout) -> Best | None:
    """What all the headings say of the scale. A lone film called "The Score" says nothing."""
    said = {column.heading.best: column for column in layout.answers if column.sample}
    low = said.get("low") or said.get("places")
    if low and "high" in said and layout.shape is Shape.ACROSS:
        raise SourceError(
            f"{low} holds places and {said['high']} holds scores. Use one sort throughout."
        )
    if layout.shape is not Shape.DOWN:
        said.pop(None, None)
    return next(iter(said)) if len(said) == 1 else None


def _describe(layout: Layout, reading: Reading, titles: int) -> str:
    what = "a form's responses, with " if layout.is_form and reading.members else ""
    counts = counted(titles, "title")
    if members := reading.members:
        counts += f" and {counted(len(members), 'member')} ({listed(members, 5)})"
    return f"I read this as {what}{layout.shape.value}: {counts}."


def _typed_rows(upload: Upload) -> list[Row]:
    """Split a list whose every line reads like "Heat - 4" or "Heat: love it"."""
    rows = []
    for number, line in enumerate(upload.lines(), 1):
        for entry in list_entries([line]):
            found = _TYPED.fullmatch(entry)
            if not found or to_mark(found[2]).kind is Kind.TEXT:
                return []
            rows.append(Row(number, [found[1], found[2]]))
    return rows
