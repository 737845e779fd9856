"""Goodreads: a library, with one row for each shelved edition."""

import re

from bot.sources.grid import Record, records, to_whole
from bot.sources.reading import Mention, Reading, tally
from bot.sources.titles import Facts, Title
from bot.sources.upload import Upload

SCALE = 5
_ISBN = re.compile(r"97[89][0-9]{10}")
_SERIES = re.compile(r" \([^()#]*#[^()]*\)$")


def read(upload: Upload) -> Reading | None:
    books = records(upload.rows, "bookid", "myrating")
    return None if books is None else tally("goodreads", SCALE, map(_entry, books))


def _entry(book: Record) -> Mention:
    name = book.name("title")
    without_series = _SERIES.sub("", name)
    ids = book.alias("goodreads", "bookid")
    isbn = _ISBN.search(book["isbn13"])
    title = Title(
        name,
        to_whole(book["originalpublicationyear"]) or to_whole(book["yearpublished"]),
        aliases=(*ids, ("isbn", isbn[0])) if isbn else ids,
        other_names=(without_series,) if without_series != name else (),
        facts=Facts(link=f"https://www.goodreads.com/book/show/{ids[0][1]}" if ids else None),
        kind="book",
    )
    wanted = book.keyword("exclusiveshelf") == "toread"
    return Mention(title, book.score("myrating", SCALE), wanted=wanted)
