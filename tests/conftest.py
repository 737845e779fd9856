import os

import pytest
from hypothesis import settings

from benchmarks.data import DATA
from benchmarks.loopback.databases import POSTGRES, empty_database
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


@pytest.fixture
async def database():
    """A SQLite file, or a database on the server in PALAVER_TEST_POSTGRES."""
    async with empty_database(POSTGRES) as address:
        yield address


@pytest.fixture
def host_options():
    """Override this to change the host's settings."""
    return {}


@pytest.fixture
def host(database, host_options):
    usual = {"look_ups": False, "edit_seconds": 0, "actions_per_minute": 1000}
    return HostSettings(_env_file=None, token=None, database=database, **usual | host_options)
