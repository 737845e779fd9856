"""How the worst-off member fares over a season, beside a poll and grouprec's sequential rules."""

import numpy as np
from grouprec import aggregators

from benchmarks import report
from benchmarks.tables import SIZES, seasons
from engine.comparison import as_club
from engine.seasons import Chooser, Conduct, Season, ceiling, play, poll

SEASONS = 30
"""For each size of group and each data set."""
PEERS = ("LTP", "SDAA", "SIAA", "PeriodicFAI")
OURS = "deliberate"
AIM = 2


def run() -> None:
    peers = {f"grouprec {name}": peer(name) for name in PEERS}
    choosers = {
        "poll": poll,
        **peers,
        "deliberate, no ledger": as_club(OURS, keeps_ledger=False),
        OURS: as_club(OURS),
        "deliberate, random styles and trust": as_club(OURS, social=True),
    }
    for kind in ("mixed", "split"):
        drawn = list(seasons(SEASONS, split=kind == "split"))
        best = float(np.mean([ceiling(season) for season in drawn]))
        mean, shortfall = {}, {}
        for name, chooser in choosers.items():
            played = [play(season, chooser) for season in drawn]
            mean[name] = float(np.mean([each.mean() for each in played]))
            shortfall[name] = best - float(np.mean([each.min() for each in played]))
        report.table(
            f"{len(drawn)} seasons of {kind} groups (ceiling {best:.3f})",
            ["", "mean", "worst-off", "shortfall"],
            [[name, mean[name], best - shortfall[name], shortfall[name]] for name in choosers],
        )
        rival = min(peers, key=shortfall.__getitem__)
        for other, times in (("poll", 3), (rival, 1.4), (rival, AIM)):
            ratio = shortfall[other] / shortfall[OURS]
            claim = f"shortfall {times}× smaller than {other}"
            report.target(
                "aim" if times == AIM else "must", claim, f"{ratio:.2f}×", met=ratio >= times
            )
        lead = mean[OURS] - mean[rival]
        report.target("must", f"mean no lower than {rival}", f"{lead:+.3f}", met=lead >= 0)
    report.table(
        "Wins in 30 rounds for a minority of one",
        ["majority's stars", "minority's stars", *(f"of {size}" for size in SIZES)],
        [
            [most, one, *(_minority_wins(size, most, one) for size in SIZES)]
            for most, one in (((5, 1), (1, 5)), ((5, 4), (3, 4)))
        ],
    )


def peer(name: str) -> Chooser:
    """Each round's options are new, so none may be skipped as a repeat."""

    def choose(season: Season, _: Conduct) -> list[int]:
        rule = aggregators.get(name, avoid_repeats=False)
        return [int(rule.aggregate(stars, 1)[0]) for stars in season.stars]

    return choose


def _minority_wins(size: int, most: tuple[int, int], one: tuple[int, int]) -> int:
    stars = np.array([[*[most] * (size - 1), one]] * 30, float)
    return sum(as_club(OURS)(Season(stars, np.arange(60).reshape(30, 2)), Conduct()))
