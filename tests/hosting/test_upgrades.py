"""Migrations, on whichever database the tests run on."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import func, select, text

from bot.demo.stage import open_stage
from bot.errors import SetupError
from bot.store import schema
from bot.store.database import Database
from bot.store.maintenance import upgrades
from tests.journeys.story import LOVES_AMELIE, LOVES_HEAT, settle

# On SQLite this copies the table and drops the old one, from which every other row hangs.
REBUILD = """
    with op.batch_alter_table("servers") as table:
        table.alter_column("taste_version", type_=sa.BigInteger())
"""


@pytest.fixture
async def store(host):
    database = Database(host)
    yield database
    await database.close()


@pytest.fixture
async def played(host):
    async with open_stage(host, "Friends", "film-night") as stage:
        await settle(stage, {stage.join("Ana"): LOVES_HEAT, stage.join("Bo"): LOVES_AMELIE})


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Add a migration with this body after the real ones."""
    usual = upgrades.alembic_config

    def add(body):
        scripts = ScriptDirectory.from_config(usual(None))
        (folder := tmp_path / "versions").mkdir()
        (folder / "next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\nrevision = 'next'\n"
            f"down_revision = {scripts.get_current_head()!r}\ndef upgrade():{body}"
        )

        def with_next(connection):
            config = usual(connection)
            config.set_main_option("path_separator", "newline")
            config.set_main_option("version_locations", f"{scripts.versions}\n{folder}")
            return config

        monkeypatch.setattr(upgrades, "alembic_config", with_next)
        formats = ["next", *upgrades.known_formats()]
        monkeypatch.setattr(upgrades, "known_formats", lambda: formats)

    return add


async def rows(store):
    async with store.read() as session:
        return {
            name: await session.scalar(select(func.count()).select_from(table))
            for name, table in schema().tables.items()
        }


async def test_migrations_started_together_make_the_tables_that_the_models_describe(host, store):
    assert not await upgrades.is_current(store)
    other = Database(host)
    await asyncio.gather(upgrades.upgrade(store), upgrades.upgrade(other))
    await other.close()
    async with store.engine.connect() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), schema())
        )
    assert differences == []


@pytest.mark.usefixtures("played")
async def test_rebuilding_a_table_keeps_every_row_and_sqlite_is_backed_up_first(
    store, next_release, monkeypatch
):
    before = await rows(store)
    assert before["participants"] == 2
    next_release(REBUILD)
    assert not await upgrades.is_current(store)
    for _ in range(2):
        await upgrades.upgrade(store)
    assert await upgrades.is_current(store)
    assert await rows(store) == before

    if store.file:
        (backup,) = store.file.parent.glob("*.bak")
        assert backup.stat().st_mode & 0o777 == 0o600
        with closing(sqlite3.connect(backup)) as old:
            assert old.execute("SELECT * FROM alembic_version").fetchone() != ("next",)
            assert old.execute("SELECT count(*) FROM participants").fetchone() == (2,)

    async with store.write() as session:
        await session.execute(text("DELETE FROM servers"))
    assert (await rows(store))["participants"] == 0
    monkeypatch.undo()
    with pytest.raises(SetupError, match="newer Palaver"):
        await upgrades.upgrade(store)


@pytest.mark.usefixtures("played")
async def test_a_migration_that_fails_changes_nothing(store, next_release):
    before = await rows(store)
    next_release(
        "\n    op.drop_table('posts')\n    op.execute('UPDATE options SET round_id = -1')\n"
    )
    with pytest.raises(SetupError):
        await upgrades.upgrade(store)
    assert await rows(store) == before
    assert not (store.file and list(store.file.parent.glob("*.bak")))


def test_the_migrations_names_give_their_formats_in_order():
    scripts = ScriptDirectory.from_config(upgrades.alembic_config(None))
    assert upgrades.known_formats() == [each.revision for each in scripts.walk_revisions()]
