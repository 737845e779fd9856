"""Everything that a method is given to choose one pick."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import Self

import numpy as np
from numpy.typing import NDArray

from argumentation.graph import Floats, Indices
from engine.answer import Answer
from engine.knowledge import Knowledge
from engine.limits import ruled_out
from engine.memories import Likeness, Memory, recall
from engine.round import Round
from engine.social.ledger import Ledger
from engine.social.style import persuasiveness
from engine.social.trust import trust
from engine.taste.beliefs import Beliefs, believe
from engine.taste.lazy import lazy

TIE = 1e-10
"""Scores this close to each other, relative to the largest, are equal."""


@dataclass(frozen=True, eq=False)
class Situation:
    """In every array, rows are members sorted by id and columns are the round's options."""

    round: Round
    knowledge: Knowledge
    beliefs: Beliefs
    ledger: Ledger
    """With the round's feedback and its earlier picks written in."""
    allowed: Indices
    """The columns that may win, in the order in which the seed breaks their ties."""
    workings: bool = True
    """Whether a debate is wanted in full, even where it can change nobody's mind."""

    @classmethod
    def of(
        cls, round_: Round, knowledge: Knowledge | None = None, *, workings: bool = True
    ) -> Self:
        knowledge = knowledge or Knowledge.of(round_)
        barred = ruled_out(round_)
        lots = sorted(
            (blake2b(f"{round_.seed} {option}".encode()).digest(), column)
            for column, option in enumerate(round_.options)
            if option not in barred
        )
        return cls(
            round_,
            knowledge,
            believe(round_, knowledge),
            round_.ledger.with_feedback(round_.feedback),
            np.array([column for _, column in lots], np.intp),
            workings,
        )

    @property
    def members(self) -> tuple[str, ...]:
        return self.beliefs.members

    @property
    def options(self) -> tuple[str, ...]:
        return self.round.options

    @property
    def answers(self) -> list[Answer]:
        return self.beliefs.answers

    @lazy
    def rated(self) -> NDArray[np.bool_]:
        """Who has answered about any option."""
        return np.asarray(self.beliefs.answered.any(axis=1))

    @lazy
    def memories(self) -> tuple[list[Memory], Likeness]:
        return recall(self.round, self.knowledge)

    @lazy
    def trust(self) -> Floats:
        """How far the row trusts the column, from 0 to 1. The diagonal is 1."""
        return trust(self.round, self.knowledge, self.beliefs, self.memories[0])

    @lazy
    def persuasiveness(self) -> Floats:
        return np.array([persuasiveness(self.round.members[id_].style) for id_ in self.members])

    def leaders(self, scores: Floats) -> list[int]:
        """The allowed columns that tie for the best score, the seed's choice first."""
        ours = scores[self.allowed].tolist()
        best = max(ours)
        enough = best - TIE * max(best, -min(ours))
        return [
            at for at, score in zip(self.allowed.tolist(), ours, strict=True) if score >= enough
        ]

    def best(self, scores: Floats) -> int:
        return self.leaders(scores)[0]

    def rank(self, scores: Floats) -> list[int]:
        """The allowed columns, best first."""
        leaders = self.leaders(scores)
        order = sorted(self.allowed.tolist(), key=scores.tolist().__getitem__, reverse=True)
        return leaders + order[len(leaders) :]
