"""Keeping libraries and views up to date, by reading only the items that have been written."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from weakref import WeakValueDictionary

from bot.services.knowledge.library import Library
from bot.services.knowledge.sight import Sight
from bot.services.knowledge.view import Edition, View
from bot.services.runtime.cache import Built, Cache
from bot.services.runtime.workers import in_proportion
from bot.store import servers
from bot.store.database import Database
from bot.store.servers import Server
from bot.store.titles import packs
from bot.store.titles.library import Reader

NOBODY = Sight(0, frozenset(), is_member=True)
"""What every member may know. Their own views are soonest made from this one."""
VIEWS_CACHED, _LIBRARIES_CACHED = 32, 64
_WRITES_REMEMBERED = 1000
_MANY_ITEMS = 5000
"""More than these are not worth naming in a query."""


@dataclass
class _Journal:
    """The items that this process wrote in each version of one server's taste."""

    writes: dict[int, tuple[int | None, ...]] = field(default_factory=dict)

    def between(self, first: int, last: int) -> set[int] | None:
        """Those written since the first version, if they are known and few."""
        ids = {id_ for at in range(first, last) for id_ in self.writes.get(at + 1, [None])}
        return None if None in ids or len(ids) > _MANY_ITEMS else set(filter(None, ids))


class Views:
    """The most recently used libraries, and views of them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._editions = Cache(self._read, _LIBRARIES_CACHED)
        self._views = Cache(self._view, VIEWS_CACHED)
        # A server's journal lasts as long as one of its libraries is kept.
        self._journals: WeakValueDictionary[int, _Journal] = WeakValueDictionary()

    async def of(self, server: Server, kind: str, sight: Sight) -> View:
        """As of this server row. Call it outside any transaction."""
        edition, _ = await self._editions.current((server.id, kind), server.taste_version)
        # All who have entered nothing, and see the same channels, may know just the same.
        parts = edition.library.parts
        holder_id = sight.holder_id if parts.get(sight.holder_id) else 0
        sight = replace(
            sight, holder_id=holder_id, channels=frozenset(filter(parts.get, sight.channels))
        )
        return await self._views.current((server.id, kind, sight), edition.version)

    @contextmanager
    def committing(self, server: Server, items: Collection[int | None]) -> Iterator[None]:
        """Note what made this version, before a reader can see it."""
        writes = self._journals.get(server.id, _Journal()).writes
        writes[version := server.taste_version] = tuple(items)
        if len(writes) > _WRITES_REMEMBERED:
            del writes[next(iter(writes))]
        try:
            yield
        except BaseException:
            writes.pop(version, None)
            raise

    def forget(self, server_id: int, member_id: int) -> list[str]:
        """Drop the views that may hold something of this member, and return their kinds."""
        held = [(key, each[0].library) for key, each in self._editions.held().items()]
        held += [(key[:2], each.edition.library) for key, each in self._views.held().items()]
        theirs = {key for key, each in held if key[0] == server_id and member_id in each.parts}
        self._views.drop(lambda key: key[:2] in theirs)
        return [kind for _, kind in theirs]

    def drop(self, server_id: int) -> None:
        self._journals.pop(server_id, None)
        for cache in (self._editions, self._views):
            cache.drop(lambda key: key[0] == server_id)

    async def close(self) -> None:
        await self._views.close()
        await self._editions.close()

    async def _read(self, key: tuple[int, str]) -> Built[tuple[Edition, _Journal]]:
        server_id, kind = key
        journal = self._journals.setdefault(server_id, _Journal())
        last, _ = self._editions.held().get(key, (None, None))
        async with self._database.read() as session:
            version = (await servers.peek(session, server_id)).taste_version
            ids = journal.between(last.version, version) if last else None
            library = await Library.read(Reader(session, server_id, kind, ids))
            pack_ids = await packs.ready_ids(session, kind)
        if last:
            library = last.library.with_news(
                set(last.library.items) if ids is None else ids, library
            )
        return Built(version, (Edition(version, library, pack_ids), journal))

    async def _view(self, key: tuple[int, str, Sight]) -> Built[View]:
        server_id, kind, sight = key
        edition, journal = await self._editions.current((server_id, kind))

        def distance(view: View) -> tuple[bool, bool, bool, int]:
            theirs, age = view.sight, -view.edition.version
            is_anothers = theirs.holder_id != sight.holder_id
            return theirs.is_member != sight.is_member, is_anothers, theirs.holder_id != 0, age

        others = [each for at, each in self._views.held().items() if at[:2] == key[:2]]
        nearest = min(reversed(others), key=distance, default=View.blank(sight))
        written = journal.between(nearest.edition.version, edition.version) if others else None
        size = len(edition.library.items)
        view = await in_proportion(lambda: nearest.moved(edition, sight, written), size)
        return Built(edition.version, view)
