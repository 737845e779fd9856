"""Rounds of dates: who misses out over simulated seasons, and what the largest round costs."""

import asyncio
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from benchmarks import report
from bot.demo.stage import open_stage
from bot.store import members
from bot.store.rounds import Availability, Participant, State
from config import limits
from config.host import HostSettings
from engine import Ledger, Member, Round, decide

SEASONS, ROUNDS, MEMBERS = 300, 20, 7
DAYS = ("mon", "tue", "wed", "thu", "fri")

Habits = list[list[float]]
"""For each member, the chance of being free on each day."""


def _alike(_chance: Random) -> Habits:
    return [[0.65] * len(DAYS) for _ in range(MEMBERS)]


def _own_weeks(chance: Random) -> Habits:
    return [[chance.choice([0.1, 0.85, 0.85]) for _ in DAYS] for _ in range(MEMBERS)]


def _clashing(_chance: Random) -> Habits:
    early, late = [0.95, 0.95, 0, 0, 0], [0, 0, 0, 0.95, 0.95]
    return [early, late, *([0.9] * len(DAYS) for _ in range(MEMBERS - 2))]


GROUPS = {"all alike": _alike, "each has their busy days": _own_weeks, "two clash": _clashing}


def run() -> None:
    rows = []
    for name, habits in GROUPS.items():
        seasons = [list(_season(habits, Random(seed))) for seed in range(SEASONS)]
        ours, poll = ([_play(each, ledger=keeps) for each in seasons] for keeps in (True, False))
        gains = [theirs[0] - mine[0] for mine, theirs in zip(ours, poll, strict=True)]
        error = 1.96 * stdev(gains) / SEASONS**0.5
        means = [
            f"{fmean(each[at] for each in rule):.1%}" for at in (0, 1) for rule in (poll, ours)
        ]
        rows.append([name, *means[:2], f"{100 * fmean(gains):.1f} ± {100 * error:.1f}", *means[2:]])
    rules = ("largest turnout", "Palaver")
    worst, mean = ([f"{who}, {rule}" for rule in rules] for who in ("Worst-off", "Mean"))
    report.table(
        f"Rounds missed, in {SEASONS} simulated seasons of {ROUNDS} with {MEMBERS} members",
        ["Group", *worst, "Points gained", *mean],
        rows,
    )
    _size()


def _season(habits: Callable[[Random], Habits], chance: Random) -> Iterator[dict[str, Member]]:
    free = habits(chance)
    for _ in range(ROUNDS):
        answers = {}
        for id_, chances in enumerate(free):
            can = [day for day, odds in zip(DAYS, chances, strict=True) if chance.random() < odds]
            answers[str(id_)] = Member(
                ratings={day: chance.choice([5, 5, 5, 3]) for day in can},
                cannot=tuple(day for day in DAYS if day not in can),
            )
        yield answers


def _play(season: list[dict[str, Member]], *, ledger: bool) -> tuple[float, float]:
    """The share of rounds that the worst-off missed after offering a date, and the mean share."""
    kept, missed, lots = Ledger(), Counter[str](), Random(str(season[0]))
    for answers in season:
        days = tuple(lots.sample(DAYS, len(DAYS)))  # So that a last tie favours no weekday.
        verdict = decide(Round(options=days, members=answers, ledger=kept, keeps_ledger=ledger))
        kept = verdict.ledger
        for date in verdict.winners:
            missed.update(
                id_ for id_, it in answers.items() if it.ratings and date not in it.ratings
            )
    return max(missed.values(), default=0) / ROUNDS, missed.total() / ROUNDS / MEMBERS


def _size() -> None:
    asyncio.run(_close(50))  # Imports and fonts are paid for once.
    sizes = (limits.PARTICIPANTS // 10, limits.PARTICIPANTS)
    seconds = [min(asyncio.run(_close(size))[0] for _ in range(3)) for size in sizes]
    peaks = [asyncio.run(_close(size, traced=True))[1] for size in sizes]
    report.table(
        f"Closing a round of {limits.SLOTS} dates, with its result and picture",
        ["Members", "CPU seconds", "Peak MB"],
        zip(sizes, seconds, peaks, strict=True),
    )
    for what, (small, large) in {"time": seconds, "memory": peaks}.items():
        claim = f"ten times the members take at most 13× the {what}"
        report.target("must", claim, f"{large / small:.1f}×", met=large <= 13 * small)


async def _close(size: int, *, traced: bool = False) -> tuple[float, float]:
    with TemporaryDirectory() as folder:
        host = HostSettings.model_construct(database=f"{folder}/bench.db", look_ups=False)
        async with open_stage(host, "Bench", "dates") as stage:
            app, server, chance = stage.bot.app, stage.guild.id, Random(0)
            typed = f"next {limits.SLOTS} days 19:00 UTC"
            await stage.join("Ana").command("when", dates=typed, closes="1h")
            async with app.write(server) as work:
                round_ = await work.round(1)
                for id_ in range(10**18, 10**18 + size):
                    mine = Participant.new(await members.enrol(work.session, server, id_, str(id_)))
                    can = chance.sample(round_.slots, 15)
                    mine.dates = {slot: chance.choice(list(Availability)) for slot in can}
                    round_.participants.append(mine)
            if traced:
                tracemalloc.start()
            start = time.process_time()
            await stage.wait(hours=1)
            cost = time.process_time() - start, tracemalloc.get_traced_memory()[1] / 10**6
            tracemalloc.stop()
            assert (await app.round(server, 1)).state is State.SETTLED
            return cost
