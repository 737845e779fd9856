"""Finding common ground in real conversations, and how a motion's cost grows with its size."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from benchmarks import report
from benchmarks.conversations import NAMES, Conversation
from benchmarks.costs import cost
from engine import JudgedCase, Motion, decide_motion, next_case
from engine.motions.format import Position

SEEDS = range(50)
DEALT, SOUGHT = 5, 3

_FIELDS = {1: "agreed", -1: "disagreed", 0: "passed"}
_POSITIONS: tuple[Position, ...] = ("agree", "disagree")

Hands = Sequence[Sequence[int]]
"""The statements that each person was dealt."""


def run() -> None:
    _common_ground()
    _growth()


def _common_ground() -> None:
    ways: dict[str, Callable[[Conversation, Hands], Sequence[int]]] = {
        "red-dwarf, dealt at random": _by_red_dwarf,
        "dealt at random, camps known": _by_counting,
        "Palaver's ranking, dealt at random": lambda people, hands: _found(_motion(people, hands)),
        "Palaver": lambda people, _: found_by_dealing(people),
        "Palaver, in a secret motion": lambda people, _: found_by_dealing(people, secret=True),
    }
    lost = np.zeros((len(ways), len(NAMES), len(SEEDS)))
    for place, name in enumerate(NAMES):
        whole = Conversation.read(name)
        for turn, seed in enumerate(SEEDS):
            random = np.random.default_rng([place, seed])
            people = whole.sample(random)
            hands = [random.permutation(len(people.texts))[:DEALT].tolist() for _ in people.camps]
            lost[:, place, turn] = [agreement_lost(people, f(people, hands)) for f in ways.values()]
    errors = lost.reshape(len(ways), -1).std(1, ddof=1) / np.sqrt(lost[0].size)
    report.table(
        f"Agreement lost, over {len(SEEDS)} groups from each conversation",
        ["", *NAMES, "mean", "standard error"],
        [[way, *lost[n].mean(1), lost[n].mean(), errors[n]] for n, way in enumerate(ways)],
    )
    means = dict(zip(ways, lost.mean((1, 2)), strict=True))
    ratio = means["dealt at random, camps known"] / means["Palaver"]
    report.target("must", "2× less lost than at random", f"{ratio:.1f}×", met=ratio >= 2)
    report.target("aim", "3× less", f"{ratio:.1f}×", met=ratio >= 3)


def agreement_lost(people: Conversation, found: Sequence[int]) -> float:
    worth = people.worth()
    return float(np.sort(worth)[-SOUGHT:].mean() - worth[list(found[:SOUGHT])].mean())


def found_by_dealing(people: Conversation, *, secret: bool = False) -> list[int]:
    """As in the bot: each votes, and is then dealt one case at a time."""
    motion = _motion(people, []).model_copy(update={"secret": secret})
    cases = list(motion.cases)
    for person, camp in enumerate(people.camps):
        positions = motion.positions | {str(person): _POSITIONS[camp]}
        motion = motion.model_copy(update={"positions": positions})
        for _ in range(DEALT):
            dealt = int(next_case(motion, str(person)) or 0)
            field = _FIELDS[people.votes[person, dealt]]
            judges = (*getattr(cases[dealt], field), str(person))
            cases[dealt] = cases[dealt].model_copy(update={field: judges})
            motion = motion.model_copy(update={"cases": tuple(cases)})
    return _found(motion)


def _found(motion: Motion) -> list[int]:
    return list(map(int, decide_motion(motion).common_ground))


def _motion(people: Conversation, hands: Hands) -> Motion:
    def case(number: int) -> JudgedCase:
        judges = [person for person, hand in enumerate(hands) if number in hand]
        said = {
            field: [str(each) for each in judges if people.votes[each, number] == vote]
            for vote, field in _FIELDS.items()
        }
        return JudgedCase.model_validate({"id": str(number), "by": "-", "for": "motion", **said})

    return Motion(
        motion="Shall we?",
        positions={str(person): _POSITIONS[people.camps[person]] for person in range(len(hands))},
        cases=tuple(map(case, range(len(people.texts)))),
    )


def _by_counting(people: Conversation, hands: Hands) -> list[int]:
    """By the lesser camp's share, after Laplace's rule."""
    dealt = np.zeros(people.votes.shape, bool)
    np.put_along_axis(dealt, np.array(hands), True, 1)
    camps = [(dealt & (people.camps == camp)[:, None]) for camp in (0, 1)]
    shares = [((each & (people.votes == 1)).sum(0) + 1) / (each.sum(0) + 2) for each in camps]
    return list(np.argsort(-np.min(shares, 0), kind="stable"))


def _by_red_dwarf(people: Conversation, hands: Hands) -> list[int]:
    """Polis's group-aware consensus. It finds the groups itself, and is told that there are two."""
    from reddwarf.implementations.polis import run_pipeline

    votes = [
        {"participant_id": n, "statement_id": each, "vote": people.votes[n, each], "modified": 0}
        for n, hand in enumerate(hands)
        for each in hand
    ]
    with warnings.catch_warnings(action="ignore"):
        result = run_pipeline(
            votes=votes, min_user_vote_threshold=DEALT, force_group_count=2, random_state=0
        )
    agreement = result.group_aware_consensus["agree"]
    return sorted(agreement, key=lambda each: -agreement[each])


def _growth() -> None:
    sizes = [(500, 100), (50, 100), (500, 10), (50, 10)]
    costs = [np.array(cost(partial(decide_motion, _crowded(*size)), 20)) for size in sizes]
    ratios = [costs[0] / each for each in costs]
    report.table(
        "Deciding a motion whose voters each judged five cases",
        ["voters", "cases", "ms", "peak MB", "the largest's time", "the largest's memory"],
        [
            [*size, f"{ms:.1f}", f"{megabytes:.2f}", *(f"{each:.1f}×" for each in ratio)]
            for size, (ms, megabytes), ratio in zip(sizes, costs, ratios, strict=True)
        ],
    )
    worst = np.max(ratios)
    report.target("must", "at most 13× at ten times the size", f"{worst:.1f}×", met=worst <= 13)


def _crowded(voters: int, cases: int) -> Motion:
    random = np.random.default_rng(0)
    votes = random.integers(-1, 2, (voters, cases))
    people = Conversation([""] * cases, random.integers(2, size=voters), votes)
    return _motion(people, [random.permutation(cases)[:DEALT].tolist() for _ in range(voters)])
