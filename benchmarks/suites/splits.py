"""The lead over grouprec where groups are more sharply divided, and what the purse costs there."""

from collections.abc import Iterable

import numpy as np

from argumentation.graph import Floats
from benchmarks import report, tables
from benchmarks.clubs import RATES, Club, Play, Score
from benchmarks.suites.fairness import PEERS, peer
from engine.seasons import HONEST, Chooser, Season, draw_seasons

SEASONS = 20
"""For each size of group and each data set."""
NEARLY_HALF = 0.45


def run() -> None:
    usual, films = [tables.jester(), tables.pubs()], tables.films()
    opposed = list(map(_poles, usual))
    rows = []
    for name, drawn in {
        "camps of nearly equal size": _split(usual, NEARLY_HALF),
        "the most opposed people": _split(opposed),
        "both": _split(opposed, NEARLY_HALF),
        "films": _split(films),
    }.items():
        peers = {each: Score.of(_honestly(peer(each)), drawn) for each in PEERS}
        rival = min(peers, key=lambda each: peers[each].shortfall.mean())
        ours, rich = (Score.of(Club(RATES, memory=False, rich=it), drawn) for it in (False, True))
        rows.append(
            [
                name,
                rival,
                *(each.shortfall.mean() for each in (peers[rival], ours)),
                f"{ours.lead(peers[rival]):.2f}",
                f"{ours.mean.mean() - peers[rival].mean.mean():+.3f}",
                rich.shortfall.mean(),
                f"{rich.mean.mean() - ours.mean.mean():+.3f}",
            ]
        )
    header = ["best peer", "its shortfall", "ours", "times smaller", "our mean less its"]
    report.table(
        "Harder splits, with everything rated",
        ["", *header, "ours with the purse always full", "change in mean"],
        rows,
    )


def _honestly(chooser: Chooser) -> Play:
    return lambda season: chooser(season, HONEST)


def _split(sets: Iterable[Floats], opposed: float = 1 / 3) -> list[Season]:
    return [
        season
        for ratings in sets
        for size in tables.SIZES
        for season in draw_seasons(ratings, size, SEASONS, split=True, opposed=opposed)
    ]


def _poles(ratings: Floats, each: int = 10) -> Floats:
    """The people at either end of the main axis of disagreement."""
    centred = ratings - ratings.mean(axis=1, keepdims=True)
    order = np.linalg.svd(centred - centred.mean(axis=0), full_matrices=False)[0][:, 0].argsort()
    return np.asarray(ratings[np.sort([*order[:each], *order[-each:]])])
