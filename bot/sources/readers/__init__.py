"""One reader a source. Each returns None for a file that is not its own."""

from collections.abc import Callable

from bot.sources.readers import bgg, goodreads, imdb, letterboxd, mal, options, palaver, table
from bot.sources.reading import Reading
from bot.sources.upload import Upload

# The first to recognise a file reads it, so the least choosy come last.
READERS: tuple[Callable[[Upload], Reading | None], ...] = (
    palaver.read,
    mal.read,
    letterboxd.read,
    imdb.read,
    bgg.read,
    goodreads.read,
    table.read,
    options.read,
)
