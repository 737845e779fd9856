"""What is stored of the largest round, and what ten members asking *Why?* at once cost."""

import asyncio
import json
import time
import tracemalloc
from tempfile import TemporaryDirectory

from benchmarks import largest, report
from bot.demo.stage import open_stage
from bot.services.app import Actor
from bot.services.rounds import proposals
from bot.store import round_queries
from config import limits
from config.host import HostSettings

ASKING, MB = 10, 10**6


def run() -> None:
    asyncio.run(_run())


async def _run() -> None:
    with TemporaryDirectory() as folder:
        host = HostSettings.model_construct(
            database=f"{folder}/bench.db", look_ups=False, edit_seconds=0, actions_per_minute=10**6
        )
        async with open_stage(host, "Bench", "films") as stage:
            app, server, channel = stage.bot.app, stage.guild.id, stage.channel.id
            await largest.open_round(stage, stage.join("Ana"), limits.PARTICIPANTS, rated=True)
            await stage.wait(hours=1)

            async with app.read(server) as work:
                found = await round_queries.proposal(work.session, server, 1, 1)
                assert found is not None
                entries = await round_queries.entries(work.session, stored := found[1])
            parts = {"facts": stored.facts, "briefs": stored.briefs, "ledger entries": entries}
            sizes = {name: len(json.dumps(part)) / MB for name, part in parts.items()}

            async def ask() -> None:
                askers = (
                    Actor(server, largest.FIRST_ID + n, "", channel, channel) for n in range(ASKING)
                )
                await asyncio.gather(*(proposals.why(app, each, 1, 1) for each in askers))

            start = time.process_time()
            await ask()
            seconds = time.process_time() - start
            tracemalloc.start()
            await ask()
            peak = tracemalloc.get_traced_memory()[1] / MB
            tracemalloc.stop()

    report.table(
        f"{limits.PARTICIPANTS} members who each rate {limits.OPTIONS} options",
        [*(f"{name}, MB" for name in sizes), "ten Why?, MB", "ten Why?, CPU s"],
        [[*sizes.values(), peak, seconds]],
    )
    total = sum(sizes.values())
    report.target("must", "the stored proposal is under 1 MB", f"{total:.2f} MB", met=total < 1)
    report.target("must", "ten Why? at once take under 100 MB", f"{peak:.0f} MB", met=peak < 100)
