"""Creating, migrating and backing up the database."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from bot.errors import SetupError
from bot.store.database import Database

_MIGRATION_LOCK = 0x50414C41  # Any number that all of Palaver's processes agree on.


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:")
    return config


async def upgrade(database: Database) -> None:
    """Bring the database to this release's format. A SQLite file is backed up first."""
    if database.file:
        await asyncio.to_thread(_create_private, database.file)
    async with database.writer.begin() as connection:
        await connection.run_sync(_migrate, database.file)


def back_up(file: Path, target: Path) -> None:
    """Copy a SQLite database as of one moment, even while the bot writes to it."""
    _create_private(target)
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)


def _create_private(file: Path) -> None:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)


def _migrate(connection: Connection, file: Path | None) -> None:
    if file is None:
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    config = alembic_config(connection)
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    current = MigrationContext.configure(connection).get_current_revision()
    if current == known[0]:
        return
    if current is not None and current not in known:
        raise SetupError("The database was written by a newer Palaver. Upgrade this one.")
    if file and current:
        back_up(file, file.with_name(f"{file.name}.{current}.bak"))
    command.upgrade(config, "head")
