"""Start-up and memory beside a bare bot, and 1,000 servers with a round open in each.

It takes a quarter of an hour, and needs the git history for the first release.
With PALAVER_TEST_POSTGRES it also runs two processes on PostgreSQL.
"""

import asyncio
import os
import signal
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import report
from benchmarks.loopback import audit, child
from benchmarks.loopback.crowd import Crowd
from benchmarks.loopback.databases import POSTGRES, empty_database
from benchmarks.loopback.process import Process, Rig, open_rig
from benchmarks.loopback.world import Place

SERVERS = 1000
MOST_MEGABYTES, MOST_MEGABYTES_ALONE = 250, 142
FIRST_RELEASE = "a5506c0"
_CLOSING = "Closing all at once, CPU s"
_RUN_THEIRS = f"""
import asyncio
from benchmarks.suites import scale
scale.SERVERS, scale._IDLE_SECONDS = {SERVERS}, 1
print(asyncio.run(scale._loaded(None, 1))[{_CLOSING!r}])
"""
_IDLE_SECONDS = 10
_AT_ONCE = 3
_PATIENCE_SECONDS = 1800

Figures = dict[str, float]


def run() -> None:
    asyncio.run(_run())


async def _run() -> None:
    alone = {
        "Bare discord.py": await _alone(child.bare_bot),
        "Palaver": await _alone(child.palaver),
    }
    _table("One server, nothing to do", alone)
    ticked, argued = await _loaded(None, 1), await _loaded(None, 1, argued=True)
    loaded = {"SQLite, one process": ticked, "The same, with five answers and a debate": argued}
    if POSTGRES:
        loaded["PostgreSQL, two processes"] = await _loaded(POSTGRES, 2)
    _table(f"{SERVERS:,} servers, each with a round of three answers", loaded)

    idle = [each["Idle memory a process, MB"] for each in (alone["Palaver"], *loaded.values())]
    claim = f"at most {MOST_MEGABYTES} MB idle"
    report.target("must", claim, f"{max(idle):.0f} MB", met=max(idle) <= MOST_MEGABYTES)
    breaches = sum(each["Answers lost, work done twice or left undone"] for each in loaded.values())
    report.target("must", "all work is done once", f"{breaches} breaches", met=not breaches)
    megabytes = alone["Palaver"]["Idle memory a process, MB"]
    claim = f"at most {MOST_MEGABYTES_ALONE} MB with one server"
    report.target("must", claim, f"{megabytes:.0f} MB", met=megabytes <= MOST_MEGABYTES_ALONE)
    await _beside_the_first_release({"three ticks": ticked, "a debate and its picture": argued})


async def _beside_the_first_release(rounds: dict[str, Figures]) -> None:
    """It posted a debate with a picture for every round. Today only an argued round has one."""
    first = await asyncio.to_thread(_first_release_closing)
    for name, figures in rounds.items():
        ours = figures[_CLOSING]
        report.target(
            "must",
            f"closing a round with {name} takes 4× less CPU than in the first release",
            f"{ours / SERVERS:.3f} s against {first / SERVERS:.3f} s",
            met=4 * ours <= first,
        )


def _first_release_closing() -> float:
    """Run its own copy of this benchmark, from the repository's history."""
    archive = ["git", "-C", str(Path(__file__).parents[2]), "archive", FIRST_RELEASE]
    with TemporaryDirectory() as folder:
        subprocess.run(
            ["tar", "-x"], input=subprocess.check_output(archive), cwd=folder, check=True
        )
        environment = os.environ | {"PYTHONPATH": folder}
        command = [sys.executable, "-c", _RUN_THEIRS]
        return float(subprocess.check_output(command, cwd=folder, env=environment))


def _table(title: str, columns: dict[str, Figures]) -> None:
    names = next(iter(columns.values()))
    rows = [[name, *(f"{each[name]:,.1f}" for each in columns.values())] for name in names]
    report.table(title, ["", *columns], rows)


async def _alone(program: Callable[[], None]) -> Figures:
    async with empty_database(None) as database, open_rig(database) as rig:
        seconds = []
        for _ in range(3):
            began = time.monotonic()
            bot = await rig.start(program=program, hurried=False).ready()
            seconds.append(time.monotonic() - began)
            if len(seconds) < 3:
                await bot.end(signal.SIGTERM)
        return {"Start-up, s": median(seconds), "Start-up, CPU s": bot.cpu_seconds} | await _idle(
            [bot]
        )


async def _loaded(server: str | None, processes: int, *, argued: bool = False) -> Figures:
    async with empty_database(server) as database, open_rig(database, SERVERS) as rig:
        crowd = Crowd(rig.world, seed=0)
        crowd.noes = 0
        await _open_rounds(rig, crowd.argued_round if argued else crowd.answered_round, processes)

        began = time.monotonic()
        bots = await _start(rig, processes, hurried=False)
        figures = {"Start-up, s": time.monotonic() - began}
        await asyncio.sleep(1)
        await rig.idle(seconds=_PATIENCE_SECONDS)
        figures["Until every card is checked, s"] = time.monotonic() - began
        figures["Until every card is checked, CPU s"] = _cpu(bots)
        figures |= await _idle(bots)

        requests = rig.discord.requests.total()
        for step, seconds in (("Closing", 1200), ("Settling", 1200), ("Feedback on", 86400)):
            began, cpu = time.monotonic(), _cpu(bots)
            rig.world.jump(seconds)
            await rig.idle(seconds=_PATIENCE_SECONDS)
            figures[f"{step} all at once, s"] = time.monotonic() - began
            figures[f"{step} all at once, CPU s"] = _cpu(bots) - cpu
        records = await audit.read_records(rig.store)
        breaches = audit.audit(rig.world, crowd, records)
        return figures | {
            "Requests a round for those three": (rig.discord.requests.total() - requests) / SERVERS,
            "Memory a process afterwards, MB": max(bot.megabytes for bot in bots),
            "Answers lost, work done twice or left undone": len(breaches),
        }


async def _open_rounds(
    rig: Rig, play: Callable[[Place], Awaitable[object]], processes: int
) -> None:
    bots, places = await _start(rig, processes, hurried=True), iter(rig.world.places)

    async def open_some() -> None:
        for place in places:
            await play(place)

    await asyncio.gather(*(open_some() for _ in range(_AT_ONCE)))
    await rig.idle(seconds=_PATIENCE_SECONDS)
    for bot in bots:
        await bot.end(signal.SIGTERM)


async def _start(rig: Rig, processes: int, *, hurried: bool) -> list[Process]:
    bots = [
        rig.start(hurried=hurried, shard_count=processes, shard_ids=[shard])
        for shard in range(processes)
    ]
    return [await bot.ready() for bot in bots]


def _cpu(bots: Sequence[Process]) -> float:
    return sum(bot.cpu_seconds for bot in bots)


async def _idle(bots: Sequence[Process]) -> Figures:
    before = _cpu(bots)
    await asyncio.sleep(_IDLE_SECONDS)
    spent = _cpu(bots) - before
    return {
        "Idle memory a process, MB": max(bot.megabytes for bot in bots),
        "Idle CPU, % of a core": 100 * spent / _IDLE_SECONDS,
    }
