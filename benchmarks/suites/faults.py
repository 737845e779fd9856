"""Rounds through 200 kills and every fault of the stand-in. It takes several minutes."""

import asyncio
from collections import Counter
from collections.abc import Callable

from benchmarks import report
from benchmarks.loopback import audit, child, sabotage
from benchmarks.loopback.databases import POSTGRES, empty_database
from benchmarks.loopback.process import open_rig
from benchmarks.loopback.storm import Outcome, Storm

KILLS = 200


def run() -> None:
    asyncio.run(_run())


async def _run() -> None:
    servers = {"SQLite": None, "PostgreSQL": POSTGRES} if POSTGRES else {"SQLite": None}
    storms = [_storm(server, KILLS, outages=5) for server in servers.values()]
    outcomes = dict(zip(servers, await asyncio.gather(*storms), strict=True))
    faulty = await _storm(None, 15, outages=0, program=sabotage.never_look_before_posting)
    columns = outcomes | {"A bot that never looks before posting": faulty}

    counts = [
        {"rounds": each.rounds, "acknowledged answers": each.answers, **each.injected}
        for each in columns.values()
    ]
    names = dict.fromkeys(name for each in counts for name in each)
    rows = [[name, *(each.get(name, 0) for each in counts)] for name in names]
    report.table("What was played and injected", ["", *columns], rows)
    failed = [Counter(check for check, _ in each.breaches) for each in columns.values()]
    rows = [[check, *(each[check] for each in failed)] for check in audit.CHECKS]
    report.table("What broke", ["", *columns], rows)
    for name, outcome in outcomes.items():
        claim, found = f"nothing breaks on {name}", str(dict(outcome.breaches) or "nothing did")
        report.target("must", claim, found, met=not outcome.breaches)
    found = f"{len(faulty.breaches)} breaches"
    report.target("must", "the checks catch a faulty bot", found, met=bool(faulty.breaches))


async def _storm(
    server: str | None, kills: int, outages: int, program: Callable[[], None] = child.palaver
) -> Outcome:
    async with empty_database(server) as database, open_rig(database, servers=6) as rig:
        return await Storm(rig, seed=0, program=program).rage(kills, outages)
