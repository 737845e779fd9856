"""Creating, migrating and backing up the database."""

import asyncio
import logging
import pkgutil
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, column, func, inspect, select, table
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import SetupError
from bot.store.database import Database
from migrations import versions

if TYPE_CHECKING:
    from alembic.config import Config

log = logging.getLogger(__name__)

_MIGRATION_LOCK = 0x50414C41  # Any number that all of Palaver's processes agree on.
_VERSION = table("alembic_version", column("version_num"))


def alembic_config(connection: Connection | None) -> "Config":
    from alembic.config import Config  # Late, for the memory that it takes.

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:")
    return config


def known_formats() -> list[str]:
    """The formats that this release can open, newest first. Each begins its migration's name."""
    names = (module.name for module in pkgutil.iter_modules(versions.__path__))
    return sorted((name.partition("_")[0] for name in names), reverse=True)


async def upgrade(database: Database) -> None:
    """Bring the database to this release's format, wholly or not at all."""
    async with _alone(database) as connection:
        await connection.run_sync(_migrate, database.file)


async def is_current(database: Database) -> bool:
    """Check that the database can be opened for writing, and say whether it is up to date."""
    async with _alone(database) as connection:
        current, newest = await connection.run_sync(_revisions)
    return current == newest


def back_up(file: Path, target: Path) -> None:
    """Copy a SQLite database as of one moment, even while the bot writes to it."""
    if not file.is_file():
        raise SetupError(f"There is no database at {file}. Check PALAVER_DATABASE.")
    try:
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise SetupError(f"Cannot back up to {target}: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(target)) as copy:
            source.backup(copy)
            if not copy.execute(f"PRAGMA table_info({_VERSION.name})").fetchall():
                raise sqlite3.DatabaseError(f"{file} holds no Palaver database yet")
    except sqlite3.Error as error:
        target.unlink()
        raise SetupError(f"Cannot back up to {target}: {error}.") from None


@asynccontextmanager
async def _alone(database: Database) -> AsyncIterator[AsyncConnection]:
    """A transaction that no other migration runs beside."""
    try:
        if database.file:
            await asyncio.to_thread(_create_private, database.file)
        async with database.writer.connect() as connection:
            try:
                await connection.run_sync(_begin)
                yield connection
                await connection.commit()
            finally:
                await connection.invalidate()  # Its settings must not go back into the pool.
    except (OSError, DBAPIError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        where = database.file or "on PostgreSQL"
        raise SetupError(
            f"The database {where} cannot be opened: {str(cause) or 'no answer in time'}. "
            "Check PALAVER_DATABASE."
        ) from None


def _create_private(file: Path) -> None:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)


def _begin(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        # SQLite alters a table by dropping it for a copy, and the drop would cascade.
        # The pragma has no effect inside a transaction, so it goes straight to the driver.
        connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
        connection.begin()
    else:
        connection.exec_driver_sql("SET lock_timeout = 0")
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))


def _revisions(connection: Connection) -> tuple[str | None, str]:
    """The database's format, and this release's."""
    known = known_formats()
    is_made = inspect(connection).has_table(_VERSION.name)
    current = connection.scalar(select(_VERSION)) if is_made else None
    if current is not None and current not in known:
        raise SetupError("The database was written by a newer Palaver. Upgrade this one.")
    return current, known[0]


def _migrate(connection: Connection, file: Path | None) -> None:
    current, newest = _revisions(connection)
    if current == newest:
        return
    from alembic import command

    with _backed_up(file, current) if file and current else nullcontext():
        command.upgrade(alembic_config(connection), "head")
        if file and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise SetupError("The upgrade would have left rows with no owner, so it was undone.")
    log.info("The database is now in format %s", newest)


@contextmanager
def _backed_up(file: Path, revision: str) -> Iterator[None]:
    target = file.with_name(f"{file.name}.{revision}.{datetime.now(UTC):%Y%m%dT%H%M%S}.bak")
    back_up(file, target)
    try:
        yield
    except Exception:
        target.unlink()  # Nothing has changed, and a restarting service would fill the disk.
        raise
    log.info("The database as it was before is in %s", target)
