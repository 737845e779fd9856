"""Start-up and memory beside a bare bot, and 1,000 servers with a round open in each.

It takes several minutes. With PALAVER_TEST_POSTGRES it also runs two processes on PostgreSQL.
"""

import asyncio
import signal
import time
from collections.abc import Callable, Sequence
from statistics import median

from benchmarks import report
from benchmarks.loopback import audit, child
from benchmarks.loopback.crowd import Crowd
from benchmarks.loopback.databases import POSTGRES, empty_database
from benchmarks.loopback.process import Process, Rig, open_rig

SERVERS = 1000
MOST_MEGABYTES = 250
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
    loaded = {"SQLite, one process": await _loaded(None, 1)}
    if POSTGRES:
        loaded["PostgreSQL, two processes"] = await _loaded(POSTGRES, 2)
    _table(f"{SERVERS:,} servers, each with a round of three answers", loaded)

    idle = [each["Idle memory a process, MB"] for each in (alone["Palaver"], *loaded.values())]
    claim = f"at most {MOST_MEGABYTES} MB idle"
    report.target("must", claim, f"{max(idle):.0f} MB", met=max(idle) <= MOST_MEGABYTES)
    breaches = sum(each["Answers lost, work done twice or left undone"] for each in loaded.values())
    report.target("must", "all work is done once", f"{breaches} breaches", met=not breaches)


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


async def _loaded(server: str | None, processes: int) -> Figures:
    async with empty_database(server) as database, open_rig(database, SERVERS) as rig:
        crowd = Crowd(rig.world, seed=0)
        crowd.noes = 0
        await _open_rounds(rig, crowd, processes)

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


async def _open_rounds(rig: Rig, crowd: Crowd, processes: int) -> None:
    bots, places = await _start(rig, processes, hurried=True), iter(rig.world.places)

    async def open_some() -> None:
        for place in places:
            await crowd.answered_round(place)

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
