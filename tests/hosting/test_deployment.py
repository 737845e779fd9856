"""What keeps a deployed bot within the rules of its host and of Discord."""

import ast
import asyncio
import socket
from pathlib import Path

import discord
import pytest
from typer.testing import CliRunner

from bot.chat.hosting.running import sign_in_wait
from bot.cli import app
from bot.services.app import App
from bot.services.jobs.registry import handlers
from bot.store.background import CONNECTIONS
from bot.store.database import Database
from bot.store.due import JobKind

ROOT = Path(__file__).parents[2]
DAY = 86400


def test_the_service_has_a_home_that_it_may_read():
    """The PostgreSQL driver looks in ~/.postgresql, and gives up if that is forbidden."""
    unit = (ROOT / "deploy/palaver.service").read_text().splitlines()
    assert {"Environment=HOME=%S/palaver", "StateDirectory=palaver"} <= set(unit)


@pytest.mark.parametrize("shards", [1, 4, 16])
def test_a_day_of_crashes_never_uses_up_the_sign_ins(shards):
    now, remaining, waits = 0, 1000, []
    while now < DAY:
        limits = discord.SessionStartLimits(
            total=1000, remaining=remaining, reset_after=1000 * (DAY - now), max_concurrency=1
        )
        waits.append(sign_in_wait(limits, shards))
        now += waits[-1] + 1
        remaining -= shards * (now < DAY)
    assert remaining >= 100
    assert waits[:30] == [0] * 30


def test_the_demo_says_that_its_port_is_busy():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(app, ["demo", "--no-browser", "--port", str(port)])
    assert result.exit_code == 1
    assert result.output.startswith(f"Error: Cannot serve on port {port}: Address already in use")


def test_one_module_reaches_into_discord_py():
    def reaches(node):
        if not isinstance(node, ast.Attribute):
            return False
        is_private = node.attr.startswith("_") and not node.attr.endswith("__")
        is_own = ast.unparse(node.value) == "self" and node.attr not in ("_connection", "_state")
        return node.attr == "http" or (is_private and not is_own)

    files = (ROOT / "bot/chat").rglob("*.py")
    found = [
        each.name for each in files if any(map(reaches, ast.walk(ast.parse(each.read_bytes()))))
    ]
    assert found == ["internals.py"]


async def test_every_kind_of_job_has_a_handler(host):
    assert handlers(App(host, discord.utils.utcnow), None, None, None).keys() == set(JobKind)


async def test_background_work_takes_turns_and_members_do_not_wait_for_it(host):
    database, inside, release = Database(host), [], asyncio.Event()

    async def job():
        with database.background.work():
            async with database.read(), database.read():
                inside.append(True)
                await release.wait()

    async with asyncio.timeout(10), asyncio.TaskGroup() as tasks:
        for _ in range(6):
            tasks.create_task(job())
        await asyncio.sleep(0.05)
        async with database.read():
            assert len(inside) == CONNECTIONS
        release.set()
    assert len(inside) == 6
    await database.close()
