"""Facts about a title, from public services."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass

import aiohttp

from bot.sources.lookups import open_library, tmdb, wikidata
from bot.sources.lookups.service import LookUpError, Service
from bot.sources.titles import Title

__all__ = ["LookUpError", "look_up", "name_ids", "rest_seconds"]


@dataclass(frozen=True)
class _Source:
    find: Callable[[Service, Title], Awaitable[Title | None]]
    url: str
    most_requests: int
    """That one look-up makes."""
    per_minute: int
    """Requests allowed to a host that gives no contact."""
    per_minute_with_contact: int


_SOURCES = {
    "wikidata": _Source(wikidata.find, "https://www.wikidata.org", 4, 10, 200),
    "open-library": _Source(open_library.find, "https://openlibrary.org", 2, 60, 180),
    "tmdb": _Source(tmdb.find, "https://api.themoviedb.org", 2, 600, 600),
}


def rest_seconds(source: str, *, has_contact: bool) -> float:
    """The rest after each look-up with which no minute holds more requests than are allowed."""
    known = _SOURCES[source]
    allowed = known.per_minute_with_contact if has_contact else known.per_minute
    return 60 / (allowed // known.most_requests)


async def look_up(
    session: aiohttp.ClientSession,
    source: str,
    title: Title,
    base_url: str | None = None,
    *,
    contact: str | None = None,
    patience: float = 15,
    token: str | None = None,
) -> Title | None:
    """Return what `source` knows of the title, or None unless exactly one work fits it.

    `contact` is the host's address or page, which the services ask to see in the User-Agent.
    `patience` is the seconds that each request may take. A failure raises `LookUpError`.
    """
    known = _SOURCES[source]
    service = Service(session, source, base_url or known.url, contact, patience, token)
    return await known.find(service, title)


async def name_ids(
    session: aiohttp.ClientSession,
    aliases: Collection[tuple[str, str]],
    base_url: str | None = None,
    *,
    contact: str | None = None,
    patience: float = 5,
) -> list[Title]:
    """Return the titles that Wikidata has for these ids, each with its id. A member is waiting."""
    url = base_url or _SOURCES["wikidata"].url
    return await wikidata.name(Service(session, "wikidata", url, contact, patience), aliases)
