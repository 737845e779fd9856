"""Fairness by effort: how the worst-off member fares when members tap, tick or rate."""

from dataclasses import replace

import numpy as np

from argumentation.graph import Floats
from benchmarks import report, tables
from benchmarks.clubs import (
    ONE_TAP,
    QUESTIONS,
    RATES,
    TICKS,
    Club,
    Play,
    Score,
    best,
    glad,
    poll,
    standard_error,
)
from engine.seasons import Season

SEASONS = 30
"""For each size of group and each data set."""
POLL, MULTIPLE = "one-vote poll", "multiple-choice poll"
TAP, TICKED, ASKED, RATED = "one tap", "ticks", "ticks and two questions", "everything rated"
EFFORTS: dict[str, Play] = {
    POLL: poll(best),
    MULTIPLE: poll(glad),
    TAP: Club(ONE_TAP),
    TICKED: Club(TICKS),
    ASKED: Club(QUESTIONS),
    RATED: Club(RATES),
}
MUSTS = {TAP: (1.35, 1.8), TICKED: (2.4, 2.4), ASKED: (3, 3), RATED: (4.7, 5.3)}
"""In mixed groups and in split ones."""
AIMS = {TAP: 2, TICKED: 3, ASKED: 4}
FORGETFUL = replace(TICKS, silence=0.25)


def run() -> None:
    for split, kind in enumerate(("mixed", "split")):
        drawn = tables.club_seasons(SEASONS, split=bool(split))
        _judge(_table(f"{len(drawn)} seasons of {kind} groups", EFFORTS | _parts(), drawn), split)
    for split, kind in enumerate(("mixed", "split")):
        drawn = tables.club_seasons(SEASONS // 2, split=bool(split), tables=tables.films())
        _table(f"{len(drawn)} seasons of {kind} groups, on films", EFFORTS, drawn)


def _parts() -> dict[str, Play]:
    """Each beside another row shows what memory or trust adds."""
    return {
        f"{TAP}, no memory": Club(ONE_TAP, memory=False),
        f"{TICKED}, no memory": Club(TICKS, memory=False),
        f"{ASKED}, no memory": Club(QUESTIONS, memory=False),
        "ticks, silent one round in four": Club(FORGETFUL),
        "the same, no memory": Club(FORGETFUL, memory=False),
        "the same, trusting those of like taste": Club(FORGETFUL, trust=_by_likeness),
    }


def _by_likeness(season: Season) -> Floats:
    wishes = season.stars.swapaxes(0, 1).reshape(season.stars.shape[1], -1)
    return np.asarray((0.5 + np.corrcoef(wishes)).clip(0, 1))


def _table(title: str, plays: dict[str, Play], drawn: list[Season]) -> dict[str, Score]:
    scores = {name: Score.of(play, drawn) for name, play in plays.items()}
    report.table(
        title,
        ["", "mean", "shortfall", "standard error", "times smaller"],
        [
            [
                name,
                each.mean.mean(),
                each.shortfall.mean(),
                standard_error(each.shortfall),
                f"{each.lead(scores[POLL]):.2f}",
            ]
            for name, each in scores.items()
        ],
    )
    return scores


def _judge(scores: dict[str, Score], split: int) -> None:
    for level, name, other, times in (
        *(("must", name, POLL, times[split]) for name, times in MUSTS.items()),
        *(("aim", name, POLL, times) for name, times in AIMS.items()),
        ("aim", ASKED, MULTIPLE, 2.5),
    ):
        lead = scores[name].lead(scores[other])
        claim = f"{name}, {times}× smaller than the {other}"
        report.target(
            "must" if level == "must" else "aim", claim, f"{lead:.2f}×", met=lead >= times
        )
    gain = scores[TICKED].mean.mean() - scores[POLL].mean.mean()
    report.target("must", "ticks, mean within 0.02 of the poll", f"{gain:+.3f}", met=gain >= -0.02)
