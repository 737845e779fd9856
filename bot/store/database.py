"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection, event, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import (
    AsyncConnection,
    AsyncEngine,
    AsyncSession,
    async_sessionmaker,
    create_async_engine,
)

from bot.errors import SetupError
from bot.store import sqlite_driver
from bot.store.background import Background
from bot.store.base import Base
from config.host import HostSettings

UPSERTS: dict[str, Callable[[type[Base]], sqlite.Insert | postgresql.Insert]] = {
    "sqlite": sqlite.insert,
    "postgresql": postgresql.insert,
}

_PRAGMAS = ("busy_timeout=5000", "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON")
# A process that hangs must not keep the others waiting for the rows that it has locked.
_PATIENCE = {"lock_timeout": "5s", "idle_in_transaction_session_timeout": "60s"}
# Classes of SQLSTATE: connection, read-only, deadlock, resources, lock, shutdown, system.
_PASSING_STATES = ("08", "25", "40", "53", "55", "57", "58")


class Unavailable(Exception):
    """The database is full, locked or out of reach. The same work may succeed later."""


class Database:
    """Readers see one moment and never wait. Writers queue here, not in the database's lock."""

    def __init__(self, host: HostSettings) -> None:
        self.file = host.sqlite_file
        self.engine = _sqlite(self.file) if self.file else _postgresql(host.database)
        self.writer = self.engine.execution_options(writes=True)
        unbegun = {"one_by_one": True} if self.file else {"isolation_level": "AUTOCOMMIT"}
        self._one_by_one = self.engine.execution_options(**unbegun)
        snapshot = {} if self.file else {"isolation_level": "REPEATABLE READ"}
        reader = self.engine.execution_options(**snapshot)
        self._sessions = async_sessionmaker(reader, expire_on_commit=False)
        self.background = Background()
        self._queues: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncSession]:
        with _naming_outages():
            async with self.background.turn(), self._sessions(autoflush=False) as session:
                yield session

    @asynccontextmanager
    async def write(self, server_id: int | None = None) -> AsyncIterator[AsyncSession]:
        """One transaction. SQLite takes one at a time; PostgreSQL, one a server."""
        with _naming_outages():
            async with (
                self.background.turn(),
                self._queue(server_id),
                self._sessions(bind=self.writer) as session,
                session.begin(),
            ):
                yield session

    @asynccontextmanager
    async def write_rows(
        self, server_id: int | None = None, *, together: bool = False
    ) -> AsyncIterator[AsyncConnection]:
        """Writing without a session, which would cost more than a statement or two do.

        Unless they belong `together`, each commits by itself, which saves the trip for the commit.
        """
        engine = self.writer if together else self._one_by_one
        with _naming_outages():
            async with self.background.turn(), self._queue(server_id), engine.begin() as rows:
                yield rows

    async def close(self) -> None:
        await self.engine.dispose()

    def _queue(self, server_id: int | None) -> asyncio.Lock:
        return self._queues.setdefault(None if self.file else server_id, asyncio.Lock())


def upsert(session: AsyncSession, model: type[Base]) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that takes ON CONFLICT."""
    return UPSERTS[session.get_bind().dialect.name](model)


def _sqlite(file: Path) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(file)),
        async_creator=lambda: sqlite_driver.Connection(file),
        hide_parameters=True,
        pool_size=8,
        pool_use_lifo=True,
        max_overflow=8,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def set_up(connection: Any, _record: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        options = connection.get_execution_options()
        driver: Any = connection.connection.driver_connection
        if not options.get("one_by_one"):
            driver.begin_with("BEGIN IMMEDIATE" if options.get("writes") else "BEGIN")

    return engine


def _postgresql(address: str) -> AsyncEngine:
    try:
        parts = urlsplit(address)
        valid = parts.scheme in ("postgresql", "postgres") and parts.port != 0
    except ValueError:  # Its text may quote a part of the password.
        valid = False
    if not valid:
        raise SetupError(
            "PALAVER_DATABASE must be a file name or an address such as "
            "postgresql://user:password@host/palaver, with the password percent-encoded."
        )
    try:
        return create_async_engine(
            "postgresql+asyncpg://",
            # Unlike SQLAlchemy, the driver reads PostgreSQL's own options, such as sslmode.
            connect_args={"dsn": address, "timeout": 10, "server_settings": _PATIENCE},
            hide_parameters=True,
            pool_pre_ping=True,
            pool_size=10,
            max_overflow=5,
        )
    except ImportError:
        raise SetupError("PostgreSQL needs the extra: pip install '.[postgres]'") from None


@contextmanager
def _naming_outages() -> Iterator[None]:
    try:
        yield
    except (OSError, exc.TimeoutError) as error:
        raise Unavailable(str(error) or "no answer in time") from error
    except exc.DBAPIError as error:
        state = getattr(error.orig, "sqlstate", None) or ""
        lost = error.connection_invalidated or isinstance(error, exc.OperationalError)
        if lost or state.startswith(_PASSING_STATES):
            raise Unavailable(str(error.orig)) from error
        raise
