"""What reasons add. No public data has any, so this is a simulation of members with concerns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from benchmarks import report
from benchmarks.clubs import ONE_TAP, TICKS, Club, Habit, Score, recurring, standard_error
from benchmarks.tables import SIZES
from engine import Item, Reason
from engine.seasons import Season

SEASONS, FILMS, GENRES = 40, 200, 6
"""Seasons for each size of group. Few films come round again."""
LONG, PUT_OFF = 140, 1.5
"""Half of the members mind films over so many minutes, and each minds a genre, by so many stars."""
REASONS = {
    "long": Reason(text="too long", favours=False, fact="minutes"),
    "genre": Reason(text="not my genre", favours=False, fact="tags"),
}


@dataclass(frozen=True)
class World:
    """Made-up films, and what puts each member off which."""

    season: Season
    items: dict[str, Item]
    objections: list[dict[str, str]]

    def one_reason(self, row: int, blanks: Sequence[str]) -> dict[str, str]:
        theirs = self.objections[row]
        return next(({option: theirs[option]} for option in blanks if option in theirs), {})


def run() -> None:
    worlds = {
        (world := _world(size, seed)).season: world for size in SIZES for seed in range(SEASONS)
    }
    habits = {
        "one tap": ONE_TAP,
        "ticks": TICKS,
        "ticks, silent one round in four": replace(TICKS, silence=0.25),
    }
    rows = []
    for name, habit in habits.items():
        before, after = (
            Score.of(partial(_play, worlds, habit, reasons), list(worlds))
            for reasons in ({}, REASONS)
        )
        changes = after.mean - before.mean, after.shortfall - before.shortfall
        rows.append([name, *(f"{it.mean():+.3f} ± {standard_error(it):.3f}" for it in changes)])
    report.table(
        f"Simulated: what one reason a round changes, over {len(worlds)} seasons",
        ["", "mean", "worst-off's shortfall"],
        rows,
    )


def _play(
    worlds: dict[Season, World], habit: Habit, reasons: dict[str, Reason], season: Season
) -> list[int]:
    world = worlds[season]
    club = Club(habit, items=world.items, reasons=reasons)
    return (replace(club, objects=world.one_reason) if reasons else club)(season)


def _world(size: int, seed: int) -> World:
    random = np.random.default_rng([size, seed])
    minutes, genres = random.integers(80, 190, FILMS), random.integers(GENRES, size=FILMS)
    too_long = (random.random((size, 1)) < 0.5) & (minutes > LONG)
    wrong_genre = random.integers(GENRES, size=(size, 1)) == genres
    tastes = 3.6 + random.normal(0, 0.4, FILMS) + random.normal(0, 0.6, (size, FILMS))
    tastes -= PUT_OFF * (too_long.astype(float) + wrong_genre)
    return World(
        recurring(Season(tastes[None], np.arange(FILMS)[None], seed)),
        {
            str(film): Item(minutes=int(minutes[film]), tags=(f"genre {genres[film]}",))
            for film in range(FILMS)
        },
        [
            {str(film): "genre" for film in np.flatnonzero(genre)}
            | {str(film): "long" for film in np.flatnonzero(long)}
            for genre, long in zip(wrong_genre, too_long, strict=True)
        ],
    )
