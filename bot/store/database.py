"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import (
    AsyncEngine,
    AsyncSession,
    async_sessionmaker,
    create_async_engine,
)

from bot.errors import SetupError
from bot.store.base import Base
from config.host import HostSettings

# What a full, locked or unreachable database raises.
UNAVAILABLE = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError, ConnectionError)

_PRAGMAS = ("busy_timeout=5000", "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON")


class Database:
    """Readers never wait. Writers queue here, rather than in the database's own lock."""

    def __init__(self, host: HostSettings) -> None:
        self.file = host.sqlite_file
        self.engine = _sqlite(self.file) if self.file else _postgresql(host.database)
        self.writer = self.engine.execution_options(writes=True)
        self._sessions = async_sessionmaker(self.engine, expire_on_commit=False)
        self._queues: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncSession]:
        async with self._sessions(autoflush=False) as session:
            yield session

    @asynccontextmanager
    async def write(self, server_id: int | None = None) -> AsyncIterator[AsyncSession]:
        """One transaction. SQLite takes one at a time; PostgreSQL, one a server."""
        queue = self._queues.setdefault(None if self.file else server_id, asyncio.Lock())
        async with queue, self._sessions(bind=self.writer) as session, session.begin():
            yield session

    async def close(self) -> None:
        await self.engine.dispose()


def upsert(session: AsyncSession, model: type[Base]) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that takes ON CONFLICT."""
    return (sqlite if session.get_bind().dialect.name == "sqlite" else postgresql).insert(model)  # type: ignore[no-any-return]


def _sqlite(file: Path) -> AsyncEngine:
    url = URL.create("sqlite+aiosqlite", database=str(file))
    engine = create_async_engine(url, hide_parameters=True, pool_size=8, max_overflow=8)

    @event.listens_for(engine.sync_engine, "connect")
    def set_up(connection: Any, _record: object) -> None:
        connection.isolation_level = None  # The driver's own BEGIN leaves out reads and DDL.
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def _postgresql(address: str) -> AsyncEngine:
    if not address.startswith(("postgresql", "postgres:")):
        raise SetupError("PALAVER_DATABASE must be a file name or a postgresql:// address.")
    try:
        url = make_url(address).set(drivername="postgresql+asyncpg")
        return create_async_engine(
            url, hide_parameters=True, pool_pre_ping=True, pool_size=10, max_overflow=5
        )
    except ImportError:
        raise SetupError("PostgreSQL needs the extra: pip install '.[postgres]'") from None
    except (exc.ArgumentError, ValueError):
        raise SetupError("PALAVER_DATABASE is not a valid postgresql:// address.") from None
