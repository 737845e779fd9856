"""How much the choice of five questions matters, among 15 options of which nothing is known."""

from collections.abc import Callable

import numpy as np

from argumentation.graph import Floats
from benchmarks import report, tables
from engine import Member, Round, choose, questions

OPTIONS = tuple(f"option {number}" for number in range(15))
ASKED = 5
GROUPS = 300
"""For each data set and each size of group."""

Play = Callable[[dict[str, dict[str, float]], np.random.Generator], dict[str, Member]]


def run() -> None:
    plays: dict[str, Play] = {
        "five random questions": _at_random,
        "a poll of all 15": _poll,
        "Palaver, all at once": _together,
        "Palaver, one after another": _in_turn,
    }
    sets = {"jester": tables.jester(), "pubs": tables.pubs()}
    cells = [(name, size) for name in sets for size in tables.SIZES]
    lost = {
        label: np.array([_stars_lost(sets[name], size, play) for name, size in cells])
        for label, play in plays.items()
    }
    report.table(
        "Questions: stars lost",
        ["", *(f"{name}, {size}" for name, size in cells), "all", "standard error"],
        (
            [label, *each.mean(axis=1), each.mean(), each.std() / each.size**0.5]
            for label, each in lost.items()
        ),
    )
    gain = lost["five random questions"].mean() / lost["Palaver, one after another"].mean()
    report.target("must", "1.7× less than random questions", f"{gain:.2f}×", met=gain >= 1.7)
    report.target("aim", "2.5× less than random questions", f"{gain:.2f}×", met=gain >= 2.5)


def _stars_lost(ratings: Floats, size: int, play: Play) -> list[float]:
    lost = []
    for seed in range(GROUPS):
        random = np.random.default_rng([size, seed])
        people = random.choice(len(ratings), size, replace=False)
        truth = ratings[people][:, random.choice(ratings.shape[1], len(OPTIONS), replace=False)]
        tastes = {
            f"member {row}": dict(zip(OPTIONS, stars, strict=True))
            for row, stars in enumerate(truth.tolist())
        }
        [winner], _ = choose(Round(options=OPTIONS, members=play(tastes, random), seed=seed))
        means = truth.mean(axis=0)
        lost.append(means.max() - means[OPTIONS.index(winner)])
    return lost


def _answer(taste: dict[str, float], asked: list[str]) -> Member:
    return Member(ratings={option: taste[option] for option in asked[:ASKED]}, named=True)


def _at_random(
    tastes: dict[str, dict[str, float]], random: np.random.Generator
) -> dict[str, Member]:
    return {
        id_: _answer(each, random.permutation(OPTIONS).tolist()) for id_, each in tastes.items()
    }


def _poll(tastes: dict[str, dict[str, float]], random: np.random.Generator) -> dict[str, Member]:
    return {
        id_: Member(favourite=max(random.permutation(OPTIONS).tolist(), key=each.__getitem__))
        for id_, each in tastes.items()
    }


def _together(tastes: dict[str, dict[str, float]], _: np.random.Generator) -> dict[str, Member]:
    asked = questions(Round(options=OPTIONS, members=dict.fromkeys(tastes, Member())))
    return {id_: _answer(each, asked[id_]) for id_, each in tastes.items()}


def _in_turn(tastes: dict[str, dict[str, float]], _: np.random.Generator) -> dict[str, Member]:
    """As in a channel, the engine knows only of those who have answered and of the one who asks."""
    members: dict[str, Member] = {}
    for id_, each in tastes.items():
        asked = questions(Round(options=OPTIONS, members=members | {id_: Member()}))
        members[id_] = _answer(each, asked[id_])
    return members
