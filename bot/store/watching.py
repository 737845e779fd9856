"""Noticing whether a transaction has written what a cache reads, and of which items."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Delete, Insert, Update, event, select, true
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import InstrumentedAttribute

from bot.store.base import Base, Json
from bot.store.ratings import Rating
from bot.store.titles.items import Item, KnownItem

Source = type[Base] | InstrumentedAttribute[Any]
"""A whole table, or one column of the rows that a table already has."""

_ITEM_IDS = {each.class_.__tablename__: each for each in (Item.id, KnownItem.id, Rating.item_id)}


@dataclass
class Watch:
    """Sees every statement, whether it comes from a changed object or was written out."""

    sources: tuple[Source, ...]
    written: bool = False
    items: set[int | None] = field(default_factory=set)
    """Those whose titles or ratings were written. None among them stands for any."""

    @classmethod
    async def begin(cls, session: AsyncSession, sources: tuple[Source, ...]) -> "Watch":
        watch, connection = cls(sources), await session.connection()
        event.listen(connection.sync_connection, "before_cursor_execute", watch._see, named=True)
        return watch

    def _see(self, conn: Connection, context: Any, **_: object) -> None:
        if isinstance(statement := context.invoked_statement, Insert | Update | Delete):
            self.written |= any(_writes(statement, context.compiled, each) for each in self.sources)
            self.items.update(_items(conn, statement, context.compiled_parameters))


def _items(connection: Connection, statement: Any, rows: Sequence[Json]) -> Iterator[int | None]:
    """The items that a statement is about to write of."""
    key = _ITEM_IDS.get(statement.table.name)
    if key is None or (statement.is_insert and key is Item.id):  # Nobody knows a new item yet.
        return
    # A flush names its rows by these parameters. Any other statement is asked which it means.
    name = f"{statement.table.name}_{key.key}" if statement.is_update else key.key
    if statement.is_insert or name in rows[0]:
        yield from (row.get(name) for row in rows)
    else:
        which = true() if statement.whereclause is None else statement.whereclause
        yield from connection.scalars(select(key).where(which))
    if statement.is_update:
        yield from (row[key.key] for row in rows if key.key in row)


def _writes(statement: Any, compiled: Any, source: Source) -> bool:
    if isinstance(source, type):
        return bool(statement.table.name == source.__tablename__)
    if statement.table.name != source.class_.__tablename__ or statement.is_insert:
        return False
    return bool(statement.is_delete or source.key in compiled.binds)
