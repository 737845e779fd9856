"""aiosqlite, with one trip to its thread for each statement.

Left alone it makes four (open a cursor, execute, fetch, close), and a trip costs more than most of
our queries do.
"""

import sqlite3
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite
from aiosqlite.context import contextmanager

_FIRST_ROWS = 1000
"""So many come back with the statement. The rest wait to be asked for."""


class Connection(aiosqlite.Connection):
    """A connection on which every transaction is begun by `begin_with`."""

    def __init__(self, file: Path) -> None:
        # The driver's own BEGIN would leave out reads and DDL.
        connect = partial(sqlite3.connect, file, isolation_level=None, check_same_thread=False)
        super().__init__(connect, _FIRST_ROWS)
        self._thread.daemon = True
        self._opening: str | None = None

    def begin_with(self, statement: str) -> None:
        """Send this ahead of the next statement."""
        self._opening = statement

    @contextmanager
    async def cursor(self) -> aiosqlite.Cursor:
        return _Cursor(self, self._conn.cursor())

    async def commit(self) -> None:
        self._opening = None
        if self.in_transaction:
            await super().commit()

    async def rollback(self) -> None:
        self._opening = None
        if self.in_transaction:  # The pool asks again after every commit.
            await super().rollback()

    def open_transaction(self) -> None:
        """Call this in the connection's thread."""
        if self._opening:
            self._conn.execute(self._opening)
            self._opening = None


class _Cursor(aiosqlite.Cursor):
    _conn: Connection

    def __init__(self, connection: Connection, cursor: sqlite3.Cursor) -> None:
        super().__init__(connection, cursor)
        self._rows: list[Any] = []
        self._has_more = False

    async def execute(self, sql: str, parameters: Any = None) -> Self:
        def run() -> None:
            self._conn.open_transaction()
            self._rows = self._cursor.execute(sql, parameters or ()).fetchmany(_FIRST_ROWS)
            self._has_more = len(self._rows) == _FIRST_ROWS

        self._has_more = True  # If the wait is cancelled, the statement must still be closed.
        await self._execute(run)  # type: ignore[no-untyped-call]
        return self

    async def executemany(self, sql: str, parameters: Iterable[Any]) -> Self:
        def run() -> None:
            self._conn.open_transaction()
            self._cursor.executemany(sql, parameters)

        await self._execute(run)  # type: ignore[no-untyped-call]
        return self

    async def fetchone(self) -> Any:
        return next(iter(await self.fetchmany(1)), None)

    async def fetchmany(self, size: int | None = None) -> list[Any]:
        size = size or self.arraysize
        rows, self._rows = self._rows[:size], self._rows[size:]
        if self._has_more and len(rows) < size:
            rows += await super().fetchmany(size - len(rows))
        return rows

    async def fetchall(self) -> list[Any]:
        rows, self._rows = self._rows, []
        return [*rows, *await super().fetchall()] if self._has_more else rows

    async def close(self) -> None:
        if self._has_more:
            await super().close()
