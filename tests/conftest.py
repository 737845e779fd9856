import os

import pytest
from hypothesis import settings

from benchmarks.data import DATA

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
