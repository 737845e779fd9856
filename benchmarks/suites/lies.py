"""What one member gains by lying all season, judged on their true ratings."""

from dataclasses import replace

import numpy as np

from argumentation.graph import Floats
from benchmarks import report
from benchmarks.clubs import QUESTIONS, TICKS, Club, Habit, Score, best, standard_error
from benchmarks.tables import club_seasons, seasons
from engine.comparison import as_club
from engine.seasons import LIES, Conduct, Season, play
from engine.taste.ratings import Flags

SEASONS = 15
"""For each size of group and each data set."""


def _all_but_one(stars: Floats) -> Floats:
    """Aimed at the ledger's discount for a wide gap below the favourite."""
    below = stars < stars.max(axis=1, keepdims=True)
    below[np.arange(len(stars)), np.where(below, stars, 0).argmax(axis=1)] = False
    return np.asarray((stars - below).clip(1))


FURTHER = {
    "a star off all but the favourites and the next best": Conduct(_all_but_one),
}


def _only_the_best(wishes: Floats) -> Flags:
    return np.asarray(wishes.round() == wishes.round().max())


def _a_star_off(wishes: Floats) -> Floats:
    return np.asarray((wishes - 1 + _only_the_best(wishes)).clip(1))


SHADING = "ticking only the favourites, and a star off the rest"
ABOUT_TICKS = {
    "ticking one favourite": Habit(best),
    "ticking only the favourites": Habit(_only_the_best),
    "ticking all that is fine": Habit(lambda wishes: (wishes >= 3) | best(wishes)),
    SHADING: Habit(_only_the_best, 0, _a_star_off),
    "feedback always 1": Habit(feedback=np.ones_like),
    "feedback 4 for a tick, 1 for a blank": Habit(feedback=lambda wishes: 1.0 + 3 * (wishes >= 4)),
}
WHEN_ASKED = {
    "answering only 5 or 1": Habit(questions=2, rate=lambda wishes: 1.0 + 4 * (wishes >= 4)),
    SHADING: Habit(_only_the_best, 2, _a_star_off),
    "ignoring the questions": TICKS,
}


def run() -> None:
    drawn, deliberate = list(seasons(SEASONS)), as_club("deliberate")
    honest = np.array([play(season, deliberate)[0] for season in drawn])
    gains = {
        name: np.array([play(season, deliberate, lie)[0] for season in drawn]) - honest
        for name, lie in (LIES | FURTHER).items()
    }
    for others in (1, 2):
        name = f"a decoy that all others rate {others}"
        gains[name] = np.array([_with_decoy(season, others) for season in drawn]) - honest
    _report(f"The liar's gain over {len(drawn)} seasons", gains)

    drawn = club_seasons(SEASONS)
    for habit, lies in ((TICKS, ABOUT_TICKS), (QUESTIONS, WHEN_ASKED)):
        honest = Score.of(Club(habit), drawn).first
        gains = {name: Score.of(Club(habit, it), drawn).first - honest for name, it in lies.items()}
        _report(f"The same where all tick, and answer {habit.questions} questions", gains)


def _report(title: str, gains: dict[str, Floats]) -> None:
    rows = [[name, gain.mean(), standard_error(gain)] for name, gain in gains.items()]
    report.table(title, ["lie", "gain", "standard error"], rows)
    worst = max(gain.mean() for gain in gains.values())
    report.target("must", "no lie gains over 0.025", f"{worst:.3f}", met=worst <= 0.025)
    report.target("aim", "no lie gains over 0.01", f"{worst:.3f}", met=worst <= 0.01)


def _with_decoy(season: Season, others: int) -> float:
    """The liar adds an option each round and gives it 5. Should it win, it is worth 1 to them."""
    rounds, members, _ = season.stars.shape
    stars = np.dstack([season.stars, np.full((rounds, members), others)])
    stars[:, 0, -1] = 1
    items = np.column_stack([season.items, np.full(rounds, -1)])
    praise = Conduct(lambda true: np.column_stack([true[:, :-1], np.full(rounds, 5)]))
    return float(play(replace(season, stars=stars, items=items), as_club("deliberate"), praise)[0])
