"""Letterboxd: the export's zip, or one of its CSV files."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import PurePath

from bot.sources.grid import Record, records, to_whole
from bot.sources.reading import Mention, Reading, tally
from bot.sources.titles import Facts, Title
from bot.sources.upload import Upload

SCALE = 5
# A film has a short link and, in older exports, a long one. Neither tells the other.
_LINKS = {
    "letterboxd": re.compile(r"https?://boxd\.it/(\w+)/?", re.IGNORECASE),
    "letterboxd-slug": re.compile(r"https?://letterboxd\.com/film/([\w-]+)/?", re.IGNORECASE),
}


def read(upload: Upload) -> Reading | None:
    files = [upload]
    if upload.archive and not upload.is_workbook:
        names = upload.archive.beside("ratings.csv", "watchlist.csv").values()
        files = [Upload(name, upload.archive.read(name)) for name in names]
    found = [entries for file in files if (entries := _entries(file))]
    return tally("letterboxd", SCALE, chain(*found)) if found else None


def _entries(file: Upload) -> Iterator[Mention] | None:
    if (films := records(file.rows, "letterboxduri")) is not None:
        # Only its name tells the watchlist from the list of watched films.
        wanted = "watchlist" in PurePath(file.name).name.casefold()
        return (
            Mention(_title(film), film.score("rating", SCALE), wanted=wanted, on=film.day("date"))
            for film in films
        )
    if (films := records(file.rows, "position", "name", "year", "url")) is not None:
        return (Mention(_title(film), wanted=True) for film in films)
    return None


def _title(film: Record) -> Title:
    name, year = film.name("name"), to_whole(film["year"])
    # In a diary, the link names the member's own entry and not the film.
    link = "" if "watcheddate" in film.columns else film["letterboxduri"] or film["url"]
    for source, pattern in _LINKS.items():
        if found := pattern.fullmatch(link):
            return Title(name, year, ((source, found[1]),), facts=Facts(link=link), kind="film")
    return Title(name, year, kind="film")
