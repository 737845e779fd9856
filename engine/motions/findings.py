"""The facts of a result, by id and without words. All of them may be shown."""

from collections import Counter

from pydantic import BaseModel

from argumentation import Graph, strengths
from engine.motions import count, ground
from engine.motions.format import MOTION, JudgedCase, Motion, Position
from engine.motions.opinions import Opinions, leader, shown_raters
from engine.verdict import Argument, ArgumentGraph

_UNARGUED = 0.5

Share = tuple[int, int]
"""How many agreed, and how many were asked. Both are 0 where too few were to keep a secret."""


class Standing(BaseModel, frozen=True):
    """How one case fared."""

    strength: float
    overall: Share
    sides: tuple[Share, Share]
    answered: bool


class Score(BaseModel, frozen=True):
    """How one option was rated."""

    points: float
    ratings: dict[int, int]
    """How many gave each number of stars."""
    ruled_out: bool


class Findings(BaseModel, frozen=True):
    """It stays true of the vote when a case is removed or a voter forgotten."""

    carried: bool
    voters: int
    tally: dict[Position, int]
    adopted: list[str]
    scores: dict[str, Score]
    """The options, best first."""
    unshown: int
    """How many raters are not in `scores`, to keep their secrets."""
    subject: str | None
    """What the sides are for and against: the motion, or the leading option."""
    sides: tuple[int, int] | None
    changed: int | None
    cases: dict[str, Standing]
    """The best common ground first."""

    def strongest(self, motion: Motion, *, favour: bool, of: str | None = None) -> list[JudgedCase]:
        """The cases for or against the subject, or else `of` another case, the strongest first."""
        target, cases = of or self.subject, {case.id: case for case in motion.cases}
        kept = (cases[id_] for id_ in self.cases if id_ in cases)
        about = [case for case in kept if (case.for_ if favour else case.against) == target]
        return sorted(about, key=lambda case: -self.cases[case.id].strength) if target else []


def argument_graph(motion: Motion, opinions: Opinions) -> ArgumentGraph:
    """Members' agreement is a case's base strength. The votes are no part of it."""
    bases = dict.fromkeys(motion.subjects, _UNARGUED)
    bases |= zip((c.id for c in motion.cases), ground.agreement(opinions).tolist(), strict=True)
    attacks = [(case.id, case.target) for case in motion.cases if case.for_ is None]
    supports = [(case.id, case.target) for case in motion.cases if case.for_ is not None]
    final = strengths(Graph.of(bases, attacks, supports)).tolist()
    arguments = {
        id_: Argument(base=base, strength=strength)
        for (id_, base), strength in zip(bases.items(), final, strict=True)
    }
    return ArgumentGraph(arguments=arguments, attacks=attacks, supports=supports)


def find(motion: Motion, opinions: Opinions, graph: ArgumentGraph, picks: int = 1) -> Findings:
    attacked = {target for _, target in graph.attacks}
    rows = zip(motion.cases, opinions.overall.tolist(), opinions.by_side.tolist(), strict=True)
    standings = {
        case.id: Standing(
            strength=round(graph.arguments[case.id]["strength"], 6),
            overall=_share(*overall),
            sides=(_share(*ayes), _share(*noes)),
            answered=case.id in attacked,
        )
        for case, overall, (ayes, noes) in rows
    }
    changed = sum(motion.positions[id_] != first for id_, first in motion.first_positions.items())
    raters = shown_raters(motion)
    return Findings(
        carried=count.is_carried(motion),
        voters=len(motion.voters),
        tally=count.tally(motion.positions.values()),
        adopted=count.adopted(motion)[:picks],
        scores=_scores(motion, raters),
        unshown=len(motion.ratings) - len(raters),
        subject=leader(motion) if motion.options else MOTION,
        sides=opinions.sizes,
        changed=None if motion.secret and not opinions.sizes else changed,
        cases={id_: standings[id_] for id_ in ground.best_first(motion, opinions)},
    )


def _share(agreed: int, did_not: int) -> Share:
    return agreed, agreed + did_not


def _scores(motion: Motion, raters: list[str]) -> dict[str, Score]:
    points = count.scores(motion, raters)
    given: dict[str, Counter[int]] = {option: Counter() for option in motion.options}
    for member in raters:
        for option, stars in motion.ratings[member].items():
            given[option][round(stars)] += 1
    return {
        option: Score(
            points=points[option],
            ratings=dict(sorted(given[option].items())[::-1]),
            ruled_out=option in motion.ruled_out,
        )
        for option in sorted(motion.options, key=lambda option: -points[option])
    }
