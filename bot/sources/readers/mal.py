"""MyAnimeList: the XML export of an anime list."""

import re
from collections.abc import Iterator

from bot.sources.grid import Record, Row
from bot.sources.reading import Mention, Reading, SourceError, tally
from bot.sources.titles import Facts, Title
from bot.sources.unpack import xml_events
from bot.sources.upload import Upload

SCALE = 10
_MARKUP = re.compile(r"\s*<(\?xml|!|myanimelist|html)", re.IGNORECASE)
_COLUMNS = {"series_animedb_id": 0, "series_title": 1, "my_score": 2, "my_status": 3}
_PLANNED = {"plantowatch", "6"}  # some tools write the status as its number


def read(upload: Upload) -> Reading | None:
    if not _MARKUP.match(upload.text):
        return None
    if "<myanimelist" not in upload.text:
        raise SourceError("This is a web page or XML, but not an export from MyAnimeList.")
    return tally("mal", SCALE, map(_entry, _shows(upload.text)))


def _shows(text: str) -> Iterator[Record]:
    number, cells = 1, [""] * len(_COLUMNS)
    for event, element in xml_events(text):
        if event == "start":
            continue
        if element.tag in _COLUMNS:
            cells[_COLUMNS[element.tag]] = (element.text or "").strip()
        elif element.tag == "anime":
            yield Record(Row(number, cells), _COLUMNS)
            number, cells = number + 1, [""] * len(_COLUMNS)
        elif element.tag == "manga":
            raise SourceError("This is a manga list. Export your anime list instead.")


def _entry(show: Record) -> Mention:
    ids = show.alias("mal", "series_animedb_id")
    facts = Facts(link=f"https://myanimelist.net/anime/{ids[0][1]}" if ids else None)
    title = Title(show.name("series_title"), aliases=ids, facts=facts, kind="anime")
    planned = show.keyword("my_status") in _PLANNED
    return Mention(title, show.score("my_score", SCALE), wanted=planned)
