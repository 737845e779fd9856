"""MovieLens (Harper and Konstan 2015), in its CSV editions."""

import csv
import io
import re
from collections.abc import Iterator

from bot.sources.grid import Record, records, split_rows, to_whole
from bot.sources.packs.pack import Files, Pack, PackRating
from bot.sources.readers import imdb
from bot.sources.reading import SourceError, to_stars
from bot.sources.titles import Facts, Title
from bot.sources.unpack import decode

_DATED = re.compile(r"(.+) ?\((\d{4})(?:[-–]\d{0,4})?\)")
_OTHER_NAME = re.compile(r" \((?:a\.k\.a\.? |aka )?([^()]+)\)$")
_ARTICLE = re.compile(
    r"(.+), (The|An?|L'|Les?|Las?|Los?|El|Il|Gli|I|Une?|Una|Der|Die|Das|Eine?|De[nt]?|Het|Os?|As)"
)


def read(files: Files) -> Pack | None:
    movies = _table(files, "movies.csv", "movieid", "title")
    if not movies:
        return None
    links = _table(files, "links.csv", "movieid", "imdbid")
    imdb_ids = {link["movieid"]: to_whole(link["imdbid"]) for link in links}
    titles = tuple(_title(movie, imdb_ids.get(movie["movieid"])) for movie in movies)
    places = {movie["movieid"]: place for place, movie in enumerate(movies)}
    ratings = _ratings(decode(files["ratings.csv"]()), places) if "ratings.csv" in files else ()
    return Pack("movielens", "film", titles, tuple(ratings))


def _table(files: Files, name: str, *columns: str) -> list[Record]:
    return records(split_rows(decode(files[name]())), *columns) or [] if name in files else []


def _title(movie: Record, imdb_number: int | None) -> Title:
    name = movie.name("title")
    dated = _DATED.fullmatch(name)
    first, *others = _names(dated[1].rstrip() if dated else name)
    imdb_id = f"tt{imdb_number:07}" if imdb_number else None
    own_id = movie.alias("movielens", "movieid")
    genres = movie["genres"].casefold().split("|")
    return Title(
        first,
        int(dated[2]) if dated else None,
        aliases=(("imdb", imdb_id), *own_id) if imdb_id else own_id,
        other_names=tuple(others),
        facts=Facts(
            tags=tuple(tag for tag in genres if tag not in {"", "(no genres listed)", "imax"}),
            link=imdb.link(imdb_id) if imdb_id else None,
        ),
        kind="film",
    )


def _names(text: str) -> list[str]:
    """Turn "Silence, The (Tystnaden)" into "The Silence" and "Tystnaden"."""
    others: list[str] = []
    # After "or", the brackets continue the title.
    while (other := _OTHER_NAME.search(text)) and not text[: other.start()].lower().endswith(" or"):
        others.insert(0, other[1])
        text = text[: other.start()].rstrip()
    return [_article_first(name) for name in (text, *others)]


def _article_first(name: str) -> str:
    head, colon, subtitle = name.partition(": ")
    if _ARTICLE.fullmatch(head) and colon:
        return f"{_article_first(head)}: {subtitle}"
    found = _ARTICLE.fullmatch(name)
    if not found or name.startswith(f"{found[2]},"):  # "Die, Mommie, Die"
        return name
    return f"{found[2]} {found[1]}".replace("L' ", "L'", 1)


def _ratings(text: str, places: dict[str, int]) -> Iterator[PackRating]:
    """Read ratings.csv as published, since it is longer than a member's table may be."""
    raters: dict[str, int] = {}
    halves = [half / 2 for half in range(1, 11)]
    stars = {text: to_stars(score, 5) for score in halves for text in (f"{score}", f"{score:g}")}
    rows = csv.reader(io.StringIO(text, newline=""))
    try:
        next(rows, None)
        for user, movie, score, *_ in filter(None, rows):
            yield PackRating(raters.setdefault(user, len(raters)), places[movie], stars[score])
    except (ValueError, KeyError, csv.Error):
        raise SourceError(
            f"Line {rows.line_num} of ratings.csv is not a user, a listed movie and a rating "
            "from 0.5 to 5. Download the pack again."
        ) from None
