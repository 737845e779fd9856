"""The debate as a weighted bipolar argument graph.

Each member has a stance for and a stance against each option, which together weigh as much as
the member does. Evidence only ever attacks a stance, so nobody counts for more than that.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from argumentation import QUADRATIC_ENERGY, Graph, strengths
from argumentation.graph import Floats, Indices
from engine.debate.messages import Message, Remark
from engine.social.turns import Say
from engine.taste.lazy import lazy

OPTION_BASE = 0.5


@dataclass(frozen=True, eq=False)
class Weighing:
    """The graph about some of the options.

    Its arguments are, in order: those options; the stances for them and then the stances against
    them, member by member; the remarks as made; and each remark as heard by each listener.
    """

    columns: Indices
    stars: Floats
    weights: Floats
    remarks: Sequence[Remark]
    heard: Mapping[Remark, Floats]

    @lazy
    def stances(self) -> Indices:
        """Argument numbers, indexed by side (0 for, 1 against), member and place in `columns`."""
        shape = (2, len(self.weights), len(self.columns))
        return len(self.columns) + np.arange(prod(shape)).reshape(shape)

    @lazy
    def graph(self) -> Graph:
        stances, count = self.stances, len(self.columns)
        bases = [
            np.full(count, OPTION_BASE),
            _stances(self.stars[:, self.columns], self.weights).ravel(),
            np.array([remark.force for remark in self.remarks]),
        ]
        taken = np.array([stances.ravel(), stances.ravel() % count]).T.reshape(2, -1, 2)
        supports, attacks = [taken[0]], [taken[1]]

        first = count + stances.size
        made = {remark: number for number, remark in enumerate(self.remarks, first)}
        for edges, side in ((supports, True), (attacks, False)):
            if replies := [
                (made[it], made[it.answers]) for it in made if it.answers and it.favours == side
            ]:
                edges.append(np.array(replies, np.intp))

        if self.heard:
            loudness = np.array(list(self.heard.values()))
            listening = loudness > 0
            copies = (first + len(made) - 1 + listening.cumsum()).reshape(listening.shape)
            pairs = np.array([copies, self._targets(copies)]).transpose(1, 2, 0)
            backing = np.array([[bool(it.answers and it.favours)] for it in self.heard])
            supports.append(pairs[listening & backing])
            attacks.append(pairs[listening & ~backing])
            bases.append(loudness[listening])
        return Graph(np.concatenate(bases), np.concatenate(attacks), np.concatenate(supports))

    def _targets(self, copies: Indices) -> Indices:
        """What each heard copy acts on: its listener's copy of what it answers, or their stance."""
        places = {column: place for place, column in enumerate(self.columns.tolist())}
        rows = dict(zip(self.heard, copies, strict=True))
        return np.array(
            [
                rows[it.answers]
                if it.answers
                else self.stances[int(it.favours), :, places[it.option]]
                for it in self.heard
            ]
        )

    @lazy
    def strengths(self) -> Floats:
        return strengths(self.graph)

    @property
    def beliefs(self) -> Floats:
        """3 + 2·(for − against)/w, written as a change so that an unmoved belief stays exact."""
        lost_for, lost_against = (self.graph.base - self.strengths)[self.stances]
        stars = self.stars.copy()
        stars[:, self.columns] += 2 * (lost_against - lost_for) / self.weights[:, None]
        return stars.clip(1, 5)


@dataclass(frozen=True, eq=False)
class Debate:
    """How a debate came out."""

    weighing: Weighing
    stars: Floats
    """The beliefs afterwards."""
    say: Say
    transcript: Sequence[Message]

    @property
    def scores(self) -> Floats:
        """The options' strengths. Beliefs sum up all that acts on them, so no graph is built."""
        support, attack = _stances(self.stars, self.say.weights).sum(axis=1)
        return QUADRATIC_ENERGY.respond(np.full(len(support), OPTION_BASE), attack, support)


def _stances(stars: Floats, weights: Floats) -> Floats:
    """Each member's weight, shared between their stance for each option and that against it."""
    liking = (stars - 1) / 4
    return np.array([liking, 1 - liking]) * weights[:, None]
