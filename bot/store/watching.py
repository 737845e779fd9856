"""Noticing whether a transaction has written what a cache reads."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Delete, Insert, Update, event
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import InstrumentedAttribute

from bot.store.base import Base

Source = type[Base] | InstrumentedAttribute[Any]
"""A whole table, or one column of the rows that a table already has."""


@dataclass
class Watch:
    """Sees every statement, whether it comes from a changed object or was written out."""

    sources: tuple[Source, ...]
    written: bool = False

    @classmethod
    async def begin(cls, session: AsyncSession, sources: tuple[Source, ...]) -> "Watch":
        watch, connection = cls(sources), await session.connection()
        event.listen(connection.sync_connection, "after_cursor_execute", watch._see, named=True)
        return watch

    def _see(self, context: Any, **_: object) -> None:
        statement = context.compiled and context.compiled.statement
        if isinstance(statement, Insert | Update | Delete) and not self.written:
            self.written = any(_writes(statement, context.compiled, each) for each in self.sources)


def _writes(statement: Any, compiled: Any, source: Source) -> bool:
    if isinstance(source, type):
        return bool(statement.table.name == source.__tablename__)
    if statement.table.name != source.class_.__tablename__ or statement.is_insert:
        return False
    return bool(statement.is_delete or source.key in compiled.binds)
