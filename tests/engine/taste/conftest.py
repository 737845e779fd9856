import pytest

from engine import learn
from tests.engine.taste.worlds import FILMS, two_camps


@pytest.fixture(scope="session")
def catalogue():
    return learn(two_camps()[0], FILMS)
