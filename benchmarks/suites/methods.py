"""Every method over seasons at three sizes of group, and the classic rules beside grouprec's."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context

import numpy as np

from argumentation.graph import Floats
from benchmarks import report
from benchmarks.tables import SIZES, jester, pubs
from engine import AGGREGATORS, METHODS, Member, Round, decide
from engine.comparison import Result, as_club, assess
from engine.methods import SOCIAL
from engine.seasons import Season, draw_seasons, poll

SEASONS = 4
"""For each size, data set, and mixed or split kind of group."""
DEFAULT = "deliberate"
NO_LEDGER = "deliberate, no ledger"
IN_GROUPREC = {
    "average": "AVG",
    "multiplicative": "MUL",
    "least-misery": "LMS",
    "most-pleasure": "MPL",
    "borda": "BDC",
}
HEADER = [f"{measure}, {size}" for size in SIZES for measure in ("Mean", "Worst-off")]

Rows = dict[str, list[Result]]


def run() -> None:
    # latent-vote needs groups' real choices to learn from, so it has a benchmark of its own.
    plain = ["poll", *(name for name in METHODS if name not in (*SOCIAL, "latent-vote"))]
    plain.insert(plain.index(DEFAULT) + 1, NO_LEDGER)
    social = [f"{method}:{aggregator}" for method in SOCIAL for aggregator in AGGREGATORS]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        rows = dict(zip(plain + social, pool.map(_play, plain + social), strict=True))
    for title, names in (("Methods", plain), ("Social methods under each aggregator", social)):
        report.table(
            f"{title}, by size of group",
            ["Method", *HEADER],
            [[n, *(value for r in rows[n] for value in (r.mean, r.worst_off))] for n in names],
        )
    _report_rivals({name: results for name, results in rows.items() if name != NO_LEDGER})
    _report_agreement()


@cache
def _seasons(size: int) -> list[Season]:
    return [
        season
        for ratings in (jester(), pubs())
        for split in (False, True)
        for season in draw_seasons(ratings, size, SEASONS, split=split)
    ]


def _play(name: str) -> list[Result]:
    method, _, aggregator = name.partition(":")
    special = {"poll": poll, NO_LEDGER: as_club(DEFAULT, social=True, keeps_ledger=False)}
    chooser = special.get(name) or as_club(method, aggregator or "average", social=True)
    return [assess(chooser, _seasons(size), lies={}) for size in SIZES]


def _report_rivals(rows: Rows) -> None:
    lines = []
    for measure, label in (("worst_off", "worst-off"), ("mean", "mean")):
        for at, size in enumerate(SIZES):
            values = {name: getattr(results[at], measure) for name, results in rows.items()}
            ours = values.pop(DEFAULT)
            best = max(values, key=values.__getitem__)
            ahead = sum(value > ours for value in values.values())
            lines.append([label, size, ours, best, values[best], f"{ahead} of {len(values)}"])
    header = ["Measure", "Size", DEFAULT, "Best of the rest", "Its result", "Ahead of the default"]
    report.table("Does anything beat the default?", header, lines)


def _report_agreement() -> None:
    """A ranking agrees if grouprec's scores never rise along it."""
    from grouprec.aggregators import get

    real = [stars for size in SIZES for season in _seasons(size) for stars in season.stars[:5]]
    random = np.random.default_rng(0)
    untied = [
        stars + (3 - stars) * 0.01 + random.uniform(-0.01, 0.01, stars.shape) for stars in real
    ]

    def agreeing(method: str, rounds: Sequence[Floats]) -> int:
        peer = get(IN_GROUPREC[method])
        ranked = (peer.score_items(stars)[_ranking(method, stars)] for stars in rounds)
        return sum(bool((np.diff(scores) <= 1e-9 * scores.max()).all()) for scores in ranked)

    counts = {method: (agreeing(method, real), agreeing(method, untied)) for method in IN_GROUPREC}
    report.table(
        f"Whole rankings that agree with grouprec's, of {len(real)}",
        ["Rule", "Real ratings", "With members' ties broken"],
        [[method, *both] for method, both in counts.items()],
    )
    # Its Borda count gives tied options their lowest rank and ours their mean: different rules.
    same = [n for method, both in counts.items() for n in (both[1:] if method == "borda" else both)]
    claim = "the classic rules agree with grouprec's wherever both define the same rule"
    measured = f"{sum(same)} of {len(same) * len(real)}"
    report.target("must", claim, measured, met=min(same) == len(real))


def _ranking(method: str, stars: Floats) -> list[int]:
    options = tuple(map(str, range(stars.shape[1])))
    members = {
        str(row): Member(ratings=dict(zip(options, given, strict=True)))
        for row, given in enumerate(stars.tolist())
    }
    return list(map(int, decide(Round(options=options, members=members, method=method)).ranking))
