"""Completing titles, from a server's items and the catalogue."""

import asyncio
from collections.abc import Sequence
from typing import Any

from bot.services.cache import Built, Cache
from bot.services.threads import compute
from bot.sources.search import TitleIndex, search
from bot.sources.titles import Title
from bot.store import items, packs, servers
from bot.store.database import Database

_SERVERS_CACHED, _CATALOGUES_CACHED = 256, 4
# Discord waits three seconds for suggestions, and cannot be put on hold.
_PATIENCE_SECONDS = 1.5
_MANY_TITLES = 2000


class Finder:
    """An index of titles for each server and kind, and one for each catalogue."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._ours = Cache(self._index_items, _SERVERS_CACHED)
        self._theirs = Cache(self._index_packs, _CATALOGUES_CACHED)

    async def titles(self, server_id: int, kind: str, typed: str, most: int) -> list[str]:
        """Labels such as "Dune (1984)", the closest first."""
        async with self._database.read() as session:
            server = await servers.peek(session, server_id)
            pack_ids = await packs.ready_ids(session, kind)
        indexes = await asyncio.gather(
            self._ours.soon((server_id, kind), server.title_version, _PATIENCE_SECONDS),
            self._theirs.soon(pack_ids, 0, _PATIENCE_SECONDS),
        )
        return await asyncio.to_thread(search, filter(None, indexes), typed, most)

    def drop(self, server_id: int) -> None:
        self._ours.drop(lambda key: key[0] == server_id)

    async def close(self) -> None:
        await self._ours.close()
        await self._theirs.close()

    async def _index_items(self, key: tuple[int, str]) -> Built[TitleIndex]:
        async with self._database.read() as session:
            server = await servers.peek(session, key[0])
            names = await items.names(session, *key)
        return Built(server.title_version, await _index(names), len(names) > _MANY_TITLES)

    async def _index_packs(self, pack_ids: tuple[int, ...]) -> Built[TitleIndex]:
        async with self._database.read() as session:
            names = await packs.names(session, pack_ids)
        return Built(0, await _index(names))


async def _index(names: Sequence[Any]) -> TitleIndex:
    titles = ((str(Title(name, year)), (name, *others)) for name, year, others in names)
    return await compute(lambda: TitleIndex(titles))
