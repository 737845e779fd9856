import logging

import pytest

from bot.demo.stage import open_stage
from tests import discord_rules


@pytest.fixture
async def stage(host, caplog):
    """The real bot. Afterwards, it must have logged no error and kept Discord's rules."""
    async with open_stage(host, "Friends", "film-night") as stage:
        stage.expects_errors = False
        yield stage
        errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
        assert bool(errors) == stage.expects_errors
        for request in stage.env.http_requests:
            discord_rules.check_limits(request)
            if discord_rules.OPENAPI.exists():
                discord_rules.check_against_description(request)


@pytest.fixture
def ana(stage):
    return stage.join("Ana")


@pytest.fixture
def bo(stage):
    return stage.join("Bo")


@pytest.fixture
def cy(stage):
    return stage.join("Cy")


@pytest.fixture
def admin(stage):
    return stage.join_as_admin("Max")


@pytest.fixture
async def polled(admin):
    """A server that confirms every pick by a poll."""
    await admin.command("config set", setting="confirm", value="always")
