"""Deciding which item a title means."""

from collections.abc import Sequence

from bot.services.app import Work
from bot.sources.titles import Title, normalise
from bot.store import items
from bot.store.items import Item


async def resolve(work: Work, kind: str, titles: Sequence[Title]) -> list[Item]:
    """The item of each title, made if it is new. An ambiguous title stays as it was typed."""
    keys = [normalise(title.name) for title in titles]
    known: dict[str, list[Item]] = {key: [] for key in keys}
    for item in await items.titled(work.session, work.server.id, kind, keys):
        known[item.key].append(item)
    resolved = []
    for title, key in zip(titles, keys, strict=True):
        same_year = [item for item in known[key] if item.year == title.year]
        matches = same_year or (known[key] if title.year is None else [])
        if len(matches) != 1:
            matches = [
                Item(
                    server_id=work.server.id, kind=kind, title=title.name, key=key, year=title.year
                )
            ]
            known[key] += matches
            work.session.add_all(matches)
        resolved.append(matches[0])
    await work.session.flush()
    return resolved
