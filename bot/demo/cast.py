"""The demo's members and films, as `film_club.toml` gives them."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

ZONE = "Europe/London"
SCRIPT = tomllib.loads((files(__package__) / "film_club.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Film:
    """A film in the backlog, and what a member would say of it."""

    genre: str
    minutes: int
    praise: str
    gripe: str


FILMS = {
    title: Film(genre, *facts)
    for genre, films in SCRIPT["films"].items()
    for title, facts in films.items()
}
