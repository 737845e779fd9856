"""IMDb: ratings, the watchlist and other lists, in any of the site's languages."""

import re

from bot.sources.grid import Record, records, to_whole
from bot.sources.reading import Mention, Reading, tally
from bot.sources.titles import Facts, Title
from bot.sources.upload import Upload

SCALE = 10
_ID = re.compile(r"tt[0-9]{1,12}")
# Title types are translated, so they are matched by their stems.
_EPISODE = re.compile("episod|folge|एपिसोड")
_VIDEO_GAME = re.compile("video(game|gioco|juego|jogo|spiel)|jeuvideo|गेम")


def read(upload: Upload) -> Reading | None:
    titles = records(upload.rows, "const")
    return None if titles is None else tally("imdb", SCALE, map(_entry, titles))


def link(imdb_id: str) -> str:
    return f"https://www.imdb.com/title/{imdb_id}/"


def _entry(record: Record) -> Mention:
    name, original = record.name("title"), record["originaltitle"]
    title_type = record.keyword("titletype")
    found = _ID.fullmatch(record["const"].lower())
    title = Title(
        name,
        to_whole(record["year"]),
        aliases=(("imdb", found[0]),) if found else (),
        other_names=(original,) if original and original != name else (),
        facts=Facts(
            tags=record.tags("genres"),
            minutes=to_whole(record["runtimemins"]),
            link=link(found[0]) if found else None,
        ),
        kind="video-game" if _VIDEO_GAME.search(title_type) else "film",
    )
    return Mention(
        title,
        record.score("yourated" if "yourated" in record.columns else "yourrating", SCALE),
        on=record.day("daterated"),
        wanted="position" in record.columns,
        skip="tv_episode" if _EPISODE.search(title_type) else None,
    )
