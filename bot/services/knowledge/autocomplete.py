"""Completing titles, from those in sight and the catalogue's."""

import asyncio
from contextlib import suppress

from bot.services.knowledge.sight import Sight
from bot.services.knowledge.tastes import Tastes
from bot.services.runtime.cache import Built, Cache
from bot.services.runtime.workers import compute
from bot.sources.search import TitleIndex, search
from bot.sources.titles import Title
from bot.store import servers
from bot.store.database import Database
from bot.store.titles import packs

_CATALOGUES_CACHED = 4
# Discord waits three seconds for suggestions, and cannot be put on hold.
_PATIENCE_SECONDS = 1


class Autocomplete:
    """Searches the titles of a view, and an index that is kept for each catalogue."""

    def __init__(self, database: Database, tastes: Tastes) -> None:
        self._database = database
        self._tastes = tastes
        self._catalogues = Cache(self._index_packs, _CATALOGUES_CACHED)

    async def titles(
        self, server_id: int, kind: str, sight: Sight, typed: str, most: int
    ) -> list[str]:
        """Labels such as "Dune (1984)", the closest first, of those that are found in time."""
        indexes = await self.indexes(server_id, kind, sight, _PATIENCE_SECONDS)
        return await asyncio.to_thread(search, indexes, typed, most)

    async def indexes(
        self, server_id: int, kind: str, sight: Sight, seconds: float | None = None
    ) -> list[TitleIndex]:
        async with self._database.read() as session:
            server = await servers.peek(session, server_id)
            pack_ids = await packs.ready_ids(session, kind)
        self._catalogues.at_hand(pack_ids)
        ours = None
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                view = await self._tastes.views.of(server, kind, sight)
                ours = await asyncio.to_thread(view.index)
                await self._catalogues.current(pack_ids)
        return list(filter(None, [ours, self._catalogues.at_hand(pack_ids)]))

    async def close(self) -> None:
        await self._catalogues.close()

    async def _index_packs(self, pack_ids: tuple[int, ...]) -> Built[TitleIndex]:
        async with self._database.read() as session:
            names = await packs.names(session, pack_ids)
        titles = ((str(Title(name, year)), (name, *others)) for name, year, others in names)
        return Built(0, await compute(lambda: TitleIndex(titles)))
