"""Whether the proxies have something to say, in a film club that imports nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from benchmarks import report
from benchmarks.clubs import ONE_TAP, QUESTIONS, TICKS, Club, recurring
from benchmarks.suites.debate import Source, movielens
from benchmarks.tables import POOL, SIZES
from engine import Ledger, Round, decide
from engine.seasons import Season

SEASONS, ROUNDS, FIRST_COUNTED = 6, 12, 5
"""Seasons for each size of group."""
FRESH_OPTIONS, KEENEST = 5, 12
HABITS = {"one tap": ONE_TAP, "ticks": TICKS, "ticks and two questions": QUESTIONS}
CITATION = re.compile(
    r"(ticked|keen on|no to|backed) .*(before|lost|lose)|passed (it )?over|minutes|rounds ago"
)
"""How a memory or a fact reads. A turn does not count as one."""


@dataclass
class Reader:
    """Reads the public text of every round."""

    lines: int = 0
    restated: int = 0
    cited: list[bool] = field(default_factory=list)
    """For each contested round that counts."""
    debated: list[bool] = field(default_factory=list)
    mapped: list[bool] = field(default_factory=list)

    def __call__(self, round_: Round) -> None:
        verdict = decide(round_, workings=False)
        view = verdict.view
        self.lines += len(view.debate)
        # Whatever can be said from tonight's ballots alone only restates them.
        ballots = round_.model_copy(
            update={"past": (), "items": {}, "ledger": Ledger(), "feedback": {}}
        )
        self.restated += len(decide(ballots, workings=False).view.debate)
        if verdict.confirmation.contested and len(round_.past) + 1 >= FIRST_COUNTED:
            said = [*view.reasons, *(line.text for line in view.debate)]
            self.cited.append(any(map(CITATION.search, said)))
            self.debated.append(bool(view.debate))
            self.mapped.append(bool(view.debate) and view.is_worth_a_map)


def run() -> None:
    source = movielens()
    genres = {str(column): item for column, item in enumerate(source.items or ())}
    clubs = {
        "films come round again, with genres": (False, genres),
        "the same, titles only": (False, {}),
        "no film comes twice, with genres": (True, genres),
    }
    readers = {}
    for (club, (fresh, items)), (name, habit) in product(clubs.items(), HABITS.items()):
        reader = readers[club, name] = Reader()
        for season in _seasons(source, fresh=fresh):
            known = {id_: items[id_] for id_ in map(str, season.items.flat) if id_ in items}
            Club(habit, items=known, watch=reader)(season)
    report.table(
        f"Contested rounds from the fifth on, in seasons of {ROUNDS}",
        ["club", "answers", "rounds", "cite a memory or a fact", "have a debate", "have a map"],
        [
            [
                *names,
                len(it.cited),
                *(f"{np.mean(x):.0%}" for x in (it.cited, it.debated, it.mapped)),
            ]
            for names, it in readers.items()
        ],
    )
    restated, lines = (
        sum(x) for x in zip(*((r.restated, r.lines) for r in readers.values()), strict=True)
    )
    report.target(
        "must", "no line only restates a ballot", f"{restated} of {lines}", met=not restated
    )
    least = min(float(np.mean(reader.cited)) for reader in readers.values())
    report.target("must", "half cite a memory or a fact", f"at least {least:.0%}", met=least >= 0.5)


def _seasons(source: Source, *, fresh: bool) -> Iterator[Season]:
    """Groups of the keenest raters, among films that all of them have rated."""
    random, ratings = np.random.default_rng(0), source.ratings[-KEENEST:]
    needed = ROUNDS * FRESH_OPTIONS if fresh else POOL
    for size, seed in product(SIZES, range(SEASONS)):
        common = np.empty(0, int)
        while len(common) < needed:
            group = ratings[random.choice(len(ratings), size, replace=False)]
            common = np.flatnonzero(group.min(axis=0))
        films = random.choice(common, needed, replace=False)
        if fresh:
            items = films.reshape(ROUNDS, FRESH_OPTIONS)
            yield Season(group[:, items].swapaxes(0, 1).round(), items, seed)
        else:
            season = recurring(Season(group[None, :, films], films[None], seed), ROUNDS)
            yield Season(season.stars, films[season.items], seed)
