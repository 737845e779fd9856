import sys

import pytest

from benchmarks.loopback.crowd import Crowd
from benchmarks.loopback.databases import POSTGRES, empty_database
from benchmarks.loopback.process import open_rig


@pytest.fixture
async def database():
    """As a host first has it, with no tables."""
    async with empty_database(POSTGRES) as address:
        yield address


@pytest.fixture
async def rig(database, tmp_path, request):
    """A stand-in for Discord with four servers, on which the real command can be started."""
    if sys.platform != "linux":
        pytest.skip("needs Linux, to watch and limit processes")
    if getattr(request, "param", None) == "sqlite":
        database = str(tmp_path / "palaver.db")
    async with open_rig(database, servers=4) as rig:
        yield rig


@pytest.fixture
def place(rig):
    return rig.world.places[0]


@pytest.fixture
def crowd(rig):
    crowd = Crowd(rig.world, seed=0)
    crowd.noes = 0
    return crowd
