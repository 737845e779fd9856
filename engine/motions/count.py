"""The count. It reads the votes and the rule, and nothing else."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import fsum
from typing import get_args

from engine.motions.format import Motion, Position, Rule
from engine.schema import NEUTRAL

POSITIONS: tuple[Position, ...] = get_args(Position)

Tally = dict[Position, int]


def tally(positions: Iterable[Position]) -> Tally:
    counted = Counter(positions)
    return {position: counted[position] for position in POSITIONS}


def passes(rule: Rule, votes: Tally) -> bool:
    agree, against = votes["agree"], votes["disagree"] + votes["block"]
    match rule:
        case "majority":
            return agree > against
        case "two-thirds":
            return agree > 0 and agree >= 2 * against
        case "consent":
            return agree > against and not votes["block"]


def scores(motion: Motion, raters: Iterable[str]) -> dict[str, float]:
    """Stars above *Fine*, less those below it. *None of these* scores nothing, as a blank does."""
    given: dict[str, list[float]] = {option: [] for option in motion.options}
    for member in raters:
        for option, stars in motion.ratings[member].items():
            given[option].append(stars - NEUTRAL)
    return {option: round(fsum(points), 9) for option, points in given.items()}


def ranked(motion: Motion, points: Mapping[str, float]) -> list[str]:
    """The options that can win, best first. Of two that tie, the one listed first leads."""
    allowed = [option for option in motion.options if option not in motion.ruled_out]
    return sorted(allowed, key=lambda option: -points[option])


def is_quorate(motion: Motion) -> bool:
    return len(motion.voters) >= motion.quorum


def adopted(motion: Motion) -> list[str]:
    """The options that beat *None of these*, best first."""
    points = scores(motion, motion.ratings)
    return [each for each in ranked(motion, points) if points[each] > 0 and is_quorate(motion)]


def is_carried(motion: Motion) -> bool:
    if motion.options:
        return bool(adopted(motion))
    return is_quorate(motion) and passes(motion.rule, tally(motion.positions.values()))
