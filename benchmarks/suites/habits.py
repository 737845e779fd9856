"""Whether one way of answering does better than another, among the same people."""

from dataclasses import replace

import numpy as np

from benchmarks import report, tables
from benchmarks.clubs import ONE_TAP, QUESTIONS, RATES, TICKS, Club, Score, standard_error
from engine import Ledger, Member, PastRound, Round, choose

SEASONS = 30
"""For each size of group and each data set."""
ASKED = "ticks and answers two questions"
HABITS = {
    "taps once": ONE_TAP,
    "ticks": TICKS,
    ASKED: QUESTIONS,
    "rates everything a star lower": replace(RATES, rate=lambda stars: (stars - 1).clip(1)),
    "rates everything two stars lower": replace(RATES, rate=lambda stars: (stars - 2).clip(1)),
    "rates everything from 1 to 3": replace(RATES, rate=lambda stars: (stars + 1) / 2),
}


def run() -> None:
    drawn = tables.club_seasons(SEASONS)
    rating = Score.of(Club(RATES), drawn).first
    gains = {name: Score.of(Club(RATES, it), drawn).first - rating for name, it in HABITS.items()}
    # The same member goes first in one play and last in the other.
    ordered = Club(QUESTIONS, in_order=True)
    first = Score.of(ordered, drawn).first
    last = Score.of(ordered, [replace(each, stars=each.stars[:, ::-1]) for each in drawn]).last
    gains["always answers first and not last, where all tick and are asked"] = first - last
    report.table(
        f"The gain over {len(drawn)} seasons of a member among raters who",
        ["", "gain", "standard error"],
        [[name, gain.mean(), standard_error(gain)] for name, gain in gains.items()],
    )
    most = max(gains["taps once"].mean(), gains["ticks"].mean())
    report.target("must", "tapping or ticking gains at most 0.01", f"{most:+.3f}", met=most <= 0.01)
    gain = gains[ASKED].mean()
    report.target("must", "being asked loses at most 0.03", f"{gain:+.3f}", met=gain >= -0.03)
    _tappers_against_raters()


def _tappers_against_raters() -> None:
    counts, others = (2, 4, 8), (1, 2, 3)
    wins = np.array([[tappers_wins(count, rest) for count in counts] for rest in others])
    report.table(
        "Wins in 30 rounds for three who tap A, against three who give B five stars",
        ["and the rest", *(f"{count} options" for count in counts)],
        [[rest, *row] for rest, row in zip(others, wins.tolist(), strict=True)],
    )
    met = bool(((wins >= 12) & (wins <= 18)).all())
    report.target("must", "tappers win 12 to 18", f"{wins.min()} to {wins.max()}", met=met)


def tappers_wins(count: int, rest: float, *, memory: bool = True) -> int:
    options = tuple("ABCDEFGH"[:count])
    rater = Member(ratings=dict.fromkeys(options, rest) | {"B": 5}, named=True)
    members = dict.fromkeys("abc", Member(favourite="A", named=True)) | dict.fromkeys("xyz", rater)
    round_ = Round(options=options, members=members)
    earlier = PastRound(options=options, answers={id_: round_.answer(id_) for id_ in members})
    ledger, wins = Ledger(), 0
    for seed in range(30):
        past = (earlier,) * seed * memory
        tonight = round_.model_copy(update={"seed": seed, "ledger": ledger, "past": past})
        winners, ledger = choose(tonight)
        wins += winners == ["A"]
    return wins
