"""How soon every interaction is answered: on new and large servers, and at the limits."""

import asyncio
import logging
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import discord
import numpy as np
from simcord import ChannelHandle

from benchmarks import histories, largest, report
from benchmarks.stopwatch import Stall, Stopwatch, Timing
from benchmarks.tour import Tour
from bot.demo.stage import Person, Stage, open_stage
from config.host import HostSettings

_LAPS = 4
_ROUNDS_AT_ONCE = 200
_CATALOGUE = 100_000
_BULK = ("/me import", "/me export")
_SPREAD = {"median": 50, "p99": 99, "slowest": 100}
_FIGURES = ("first", "whole", "queries")


def run() -> None:
    logging.getLogger("discord").setLevel(logging.ERROR)
    asyncio.run(_run())


async def _run() -> None:
    async with _server() as (tour, watch):
        nothing = await _do_nothing(tour, watch)
        small = await _laps(tour, watch)
    async with _server() as (tour, watch):
        await histories.age(tour, ratings=100_000, rounds=1000)
        imports = [each for each in watch.take() if each.name == "/me import"]
        large = await _laps(tour, watch)
        loaded, seconds, decided = await _under_load(tour, watch)
        completions = await _with_catalogue(tour, watch)

    async with _server() as (tour, watch):
        at_the_limits, stalls = await largest.play(tour.stage, watch)

    _table_by_name("new server / large server", small, large)
    _table_by_name("at the limits", at_the_limits)
    scenes = {
        "a do-nothing handler": nothing,
        "new server": small,
        "100,000 ratings, 1,000 rounds": large,
        "the same, under load": loaded,
        "500 members × 200 options": at_the_limits,
        "a 10,000-row import": imports,
        f"autocomplete over {_CATALOGUE:,} titles": completions,
    }
    report.table(
        "All interactions, in ms",
        ["", "count", *(f"{what}: {each}" for what in ("first", "whole") for each in _SPREAD)],
        [
            [name, len(each), *_spread(each, "first"), *_spread(each, "whole")]
            for name, each in scenes.items()
        ],
    )
    worst, ratio = max(_p99(small), _p99(large)), _p99(large) / _p99(small)
    typical = _median(large, "first") / _median(small, "first")
    slowest = max(each.first for each in loaded)
    report.target("must", "first response in 300 ms at p99", f"{worst:.0f} ms", met=worst <= 300)
    report.target(
        "must",
        "the large server within 2× the new one",
        f"{typical:.2f}× at the median, {ratio:.2f}× at p99",
        met=max(typical, ratio) <= 2,
    )
    report.target(
        "must",
        "under load, first response within 1 s and nothing lost",
        f"slowest {slowest:.0f} ms; {decided} proposals in {seconds:.0f} s",
        met=slowest <= 1000 and decided == _ROUNDS_AT_ONCE,
    )
    whole = float(np.percentile([each.whole for each in large if each.name not in _BULK], 99))
    claim = "whole reply on the large server in 300 ms at p99, but for import and export"
    report.target("must", claim, f"{whole:.0f} ms", met=whole <= 300)
    _report_stalls(stalls)


def _report_stalls(stalls: Mapping[str, Stall]) -> None:
    each = ", ".join(f"{phase} {stall.longest:.0f} ms" for phase, stall in stalls.items())
    longest = max(stall.longest for stall in stalls.values())
    report.target("must", "no stall over 100 ms at the limits", each, met=longest <= 100)


@asynccontextmanager
async def _server() -> AsyncIterator[tuple[Tour, Stopwatch]]:
    with TemporaryDirectory() as folder:
        host = HostSettings.model_construct(
            database=f"{folder}/bench.db", look_ups=False, edit_seconds=0, actions_per_minute=10**6
        )
        async with open_stage(host, "Bench", "films") as stage:
            yield await Tour.begin(stage), Stopwatch(stage)


async def _do_nothing(tour: Tour, watch: Stopwatch) -> list[Timing]:
    @tour.stage.bot.tree.command()
    async def nothing(interaction: discord.Interaction) -> None:
        await interaction.response.send_message("Nothing.", ephemeral=True)

    await tour.stage.bot.tree.sync()
    for _ in range(100):
        await tour.bo.command("nothing")
    return watch.take()


async def _laps(tour: Tour, watch: Stopwatch) -> list[Timing]:
    """Each lap but the first follows one that changed ratings, so no cache is fresh for long."""
    for _ in range(_LAPS):
        await tour.lap()
    await tour.corners()
    return watch.take()


async def _under_load(tour: Tour, watch: Stopwatch) -> tuple[list[Timing], float, int]:
    stage = tour.stage
    channels = [await _busy_server(stage, number) for number in range(10)]
    card = await tour.open_round()
    importer, file = stage.join("Importer"), histories.export(99)
    await stage.env.advance_time(600)
    watch.take()

    started = time.perf_counter()
    closed = asyncio.create_task(stage.bot.dispatcher.run_due())
    with watch.impatient(waits=False):
        await importer.command("me import", file=file)
    imported = watch.latest.done
    with watch.impatient():
        while not (closed.done() and imported.is_set()):
            await tour.answer(card)
            await tour.look_around()
    seconds = time.perf_counter() - started
    await stage.env.settle()
    polls = [screen for each in channels for screen in stage.messages(each) if screen.shown.poll]
    return watch.take(), seconds, len(polls)


async def _busy_server(stage: Stage, number: int) -> ChannelHandle:
    """Open a tenth of the rounds, each with answers from three members."""
    guild = stage.env.create_guild(f"Busy {number}")
    channel = guild.create_text_channel("general")
    people = [Person(guild.add_member(stage.env.create_user(name)), channel) for name in "XYZ"]
    for seed in range(_ROUNDS_AT_ONCE // 10):
        options = "; ".join(f"Option {seed}-{each}" for each in range(8))
        card = await people[0].command("decide", options=options, closes="10m")
        for person, title in zip(people, card.choices, strict=False):
            await person.choose(card, title)
    return channel


async def _with_catalogue(tour: Tour, watch: Stopwatch) -> list[Timing]:
    with TemporaryDirectory() as folder:
        histories.write_pack(Path(folder), _CATALOGUE)
        installing = await asyncio.create_subprocess_exec(
            *(Path(sys.executable).with_name("palaver"), "catalogue", "install", folder),
            env={"PALAVER_DATABASE": tour.stage.bot.app.host.database},
            cwd=folder,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.DEVNULL,
        )
        if await installing.wait():
            raise RuntimeError("The catalogue was not installed.")
    for title in histories.made_up_titles(100, 1):
        for typed in (title[:3], title[:9].lower(), title[:4] + title[5:]):
            await tour.bo.complete("me rate", "title", typed)
    return watch.take()


def _table_by_name(title: str, *servers: Sequence[Timing]) -> None:
    by_name: dict[str, list[list[Timing]]] = defaultdict(lambda: [[] for _ in servers])
    for index, timings in enumerate(servers):
        for timing in timings:
            by_name[timing.name][index].append(timing)
    report.table(
        f"Each interaction's median: {title}",
        ["", "first response, ms", "whole reply, ms", "queries"],
        [
            [
                name,
                *(
                    " / ".join(f"{_median(each, figure):.0f}" for each in found)
                    for figure in _FIGURES
                ),
            ]
            for name, found in sorted(by_name.items())
        ],
    )


def _median(timings: Sequence[Timing], figure: str) -> float:
    return float(median(getattr(timing, figure) for timing in timings))


def _spread(timings: Sequence[Timing], figure: str) -> list[str]:
    values = [getattr(timing, figure) for timing in timings]
    return [f"{value:,.1f}" for value in np.percentile(values, list(_SPREAD.values()))]


def _p99(timings: Sequence[Timing]) -> float:
    return float(np.percentile([timing.first for timing in timings], 99))
