import os

import pytest
import pytest_asyncio
from hypothesis import settings
from sqlalchemy import Engine, event
from sqlalchemy.engine.default import DefaultDialect
from sqlalchemy.util import LRUCache

from benchmarks.data import DATA
from benchmarks.loopback.databases import POSTGRES, empty_database
from bot.store.database import Database
from bot.store.maintenance.upgrades import upgrade
from config.host import HostSettings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


def outside(folder):
    if not folder.is_dir():
        pytest.skip(f"needs the folder {folder}; see PALAVER_DATA in the docs")
    return folder


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets."""
    return outside(DATA)


@pytest.fixture(scope="session")
def samples():
    """The folder of sample exports."""
    return outside(DATA.parent / "samples")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("PALAVER_SKIP_NOTHING"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session", autouse=True)
def _compile_each_query_once():
    """Every test has a new engine, and SQLAlchemy keeps compiled queries by engine and dialect."""
    compiled = LRUCache(2000)
    event.listen(Engine, "engine_connect", lambda it: it.execution_options(compiled_cache=compiled))
    DefaultDialect.__eq__ = lambda one, other: type(one) is type(other)
    DefaultDialect.__hash__ = lambda dialect: hash(type(dialect))


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def migrated():
    """A database to copy, since the migrations take longer than most tests."""
    async with empty_database(POSTGRES) as address:
        store = Database(HostSettings(_env_file=None, token=None, database=address))
        await upgrade(store)
        await store.close()
        yield address


@pytest.fixture
async def database(migrated):
    """A SQLite file, or a database on the server in PALAVER_TEST_POSTGRES, with no rows."""
    async with empty_database(POSTGRES, like=migrated) as address:
        yield address


@pytest.fixture
def host_options():
    """Override this to change the host's settings."""
    return {}


@pytest.fixture
def host(database, host_options):
    usual = {"look_ups": False, "edit_seconds": 0, "actions_per_minute": 1000}
    return HostSettings(_env_file=None, token=None, database=database, **usual | host_options)
