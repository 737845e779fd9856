"""A film's line of description and poster on TMDB, by version 3 of its API.

TMDB's terms keep its content out of machine learning, so no fact is taken that the engine reads.
"""

from datetime import timedelta

from pydantic import BaseModel, Field

from bot.sources.lookups.service import Service
from bot.sources.titles import Blurb, Title, normalise

KEPT = timedelta(days=170)
"""The terms allow six months, and a deletion may be a week late."""


class _Film(BaseModel):
    id: int
    title: str = ""
    original_title: str = ""
    overview: str | None = None
    poster_path: str | None = Field(None, pattern=r"^/[\w.-]{1,100}$")


class _Found(BaseModel):
    movie_results: list[_Film]


class _Search(BaseModel):
    results: list[_Film]


async def find(service: Service, title: Title) -> Title | None:
    """Find the film by its IMDb id or, failing that, by name and year."""
    films, imdb = [], dict(title.aliases).get("imdb", "")
    if imdb.isalnum():
        found = await service.get(f"/3/find/{imdb}", _Found, external_source="imdb_id")
        films = found.movie_results
    if not films:
        year = {"primary_release_year": title.year} if title.year else {}
        search = await service.get("/3/search/movie", _Search, query=title.name, **year)
        key = normalise(title.name)
        films = [
            film
            for film in search.results
            if key in map(normalise, (film.title, film.original_title))
        ]
    if len(films) != 1:
        return None
    [film] = films
    cover = film.poster_path and f"https://image.tmdb.org/t/p/w342{film.poster_path}"
    page = f"https://www.themoviedb.org/movie/{film.id}"
    return Title(title.name, blurb=Blurb("tmdb", page, film.overview or "", cover))
