"""Reading whatever file a member sends."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.sources.readers import READERS, options, table
from bot.sources.reading import NO_HINTS, Hints, Reading, SourceError
from bot.sources.sheets.headings import TITLE_WORDS
from bot.sources.unpack import MAX_BYTES, gunzip, within
from bot.sources.upload import Upload

_ANY_SCALE = 1000


def read_file(name: str, data: bytes, hints: Hints = NO_HINTS) -> Reading:
    """Recognise a file by its content and read it. Call this off the event loop."""
    return _read(_opened(name, data, hints), READERS)


def read_titles(name: str, data: bytes, hints: Hints = NO_HINTS) -> Reading:
    """Read what a file offers a backlog. What a table's scores mean is beside the point."""
    readers = [_table_titles if read is table.read else read for read in READERS]
    any_scores = replace(hints, scale=_ANY_SCALE, best="high")
    return _read(_opened(name, data, any_scores), readers)


def _table_titles(upload: Upload) -> Reading | None:
    """Leave a table to the reader of lists, unless its titles are not plainly down one column."""
    if options.has_column(upload, TITLE_WORDS):
        return None
    try:
        reading = table.read(upload)
    except SourceError:
        if options.has_column(upload, {"name"}) or not options.is_sheet(upload):
            return None
        raise
    sheet = reading.sheet if reading else None
    return Reading("table", options=sheet.titles + sheet.unanswered) if sheet else None


def _opened(name: str, data: bytes, hints: Hints) -> Upload:
    if hints.scale is not None and not 0 < hints.scale < math.inf:
        raise SourceError("The scale is the highest possible score, such as 5 or 10.")
    return _unwrapped(Upload(name, within(MAX_BYTES, data), hints))


def _read(upload: Upload, readers: Iterable[Callable[[Upload], Reading | None]]) -> Reading:
    for read in readers:
        if reading := read(upload):
            return reading
    raise SourceError(
        "I found no titles in this file. Send an export from Letterboxd, IMDb, BoardGameGeek, "
        "Goodreads or MyAnimeList, a table of ratings, or a list with one title a line."
    )


def _unwrapped(upload: Upload) -> Upload:
    """Take off one layer of gzip, or of a zip around a single file."""
    if upload.data.startswith(b"\x1f\x8b"):
        inner = Upload(upload.name, gunzip(upload.data), upload.hints)
    elif upload.archive and len(names := upload.archive.names) == 1:
        inner = Upload(names[0], upload.archive.read(names[0]), upload.hints)
    else:
        return upload
    if inner.data.startswith(b"\x1f\x8b") or (inner.archive and not inner.is_workbook):
        raise SourceError("This is an archive inside an archive. Send the inner one.")
    return inner
