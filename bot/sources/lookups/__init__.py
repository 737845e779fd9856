"""Facts about a title, from public services that need no key."""

import aiohttp

from bot.sources.lookups import open_library, wikidata
from bot.sources.lookups.service import LookUpError, Service
from bot.sources.titles import Title

__all__ = ["LookUpError", "look_up"]

_SOURCES = {
    "wikidata": (wikidata.find, "https://www.wikidata.org"),
    "open-library": (open_library.find, "https://openlibrary.org"),
}


async def look_up(
    session: aiohttp.ClientSession,
    source: str,
    title: Title,
    base_url: str | None = None,
    *,
    contact: str | None = None,
    patience: float = 15,
) -> Title | None:
    """Return what `source` knows of the title, or None unless exactly one work fits it.

    `contact` is the host's address or page, which both services ask to see in the User-Agent.
    `patience` is the seconds that each request may take. A failure raises `LookUpError`.
    """
    find, default_url = _SOURCES[source]
    return await find(Service(session, source, base_url or default_url, contact, patience), title)
