"""Reading whatever file a member sends."""

import math

from bot.sources.readers import READERS
from bot.sources.reading import Reading, SourceError
from bot.sources.unpack import MAX_BYTES, gunzip, within
from bot.sources.upload import Upload


def read_file(name: str, data: bytes, scale: float | None = None) -> Reading:
    """Recognise a file by its content and read it. Call this off the event loop.

    `scale` states the top score of a hand-made table; a service's export has its own.
    """
    if scale is not None and not 0 < scale < math.inf:
        raise SourceError("The scale is the highest possible score, such as 5 or 10.")
    upload = _unwrapped(Upload(name, within(MAX_BYTES, data), scale))
    for read in READERS:
        if reading := read(upload):
            return reading
    raise SourceError(
        "I found no titles in this file. Send an export from Letterboxd, IMDb, BoardGameGeek, "
        "Goodreads or MyAnimeList, a table of ratings, or a list with one title a line."
    )


def _unwrapped(upload: Upload) -> Upload:
    """Take off one layer of gzip, or of a zip around a single file."""
    if upload.data.startswith(b"\x1f\x8b"):
        inner = Upload(upload.name, gunzip(upload.data), upload.scale)
    elif upload.archive and len(names := upload.archive.names) == 1:
        inner = Upload(names[0], upload.archive.read(names[0]), upload.scale)
    else:
        return upload
    if inner.data.startswith(b"\x1f\x8b") or (inner.archive and not inner.is_workbook):
        raise SourceError("This is an archive inside an archive. Send the inner one.")
    return inner
