"""The debate as a weighted bipolar argument graph.

Each member has a stance for and a stance against each option, which together weigh as much as
the member does. Evidence only ever attacks a stance, so nobody counts for more than that.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from argumentation import Graph, strengths
from argumentation.graph import Floats, Indices
from engine.debate.messages import Message, Remark
from engine.social.turns import Say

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

    @cached_property
    def stances(self) -> Indices:
        """Argument numbers, indexed by side (0 for, 1 against), member and place in `columns`."""
        shape = (2, len(self.weights), len(self.columns))
        return len(self.columns) + np.arange(np.prod(shape)).reshape(shape)

    @cached_property
    def graph(self) -> Graph:
        liking = (self.stars[:, self.columns] - 1) / 4
        bases = [
            np.full(len(self.columns), OPTION_BASE),
            (np.stack([liking, 1 - liking]) * self.weights[:, None]).ravel(),
            np.array([remark.force for remark in self.remarks]),
        ]
        options = np.tile(np.arange(len(self.columns)), len(self.weights))
        supports, attacks = ([np.column_stack([side.ravel(), options])] for side in self.stances)

        first = len(self.columns) + self.stances.size
        made = {remark: number for number, remark in enumerate(self.remarks, first)}
        for remark, number in made.items():
            if remark.answers:
                edge = np.array([[number, made[remark.answers]]])
                (supports if remark.favours else attacks).append(edge)

        first += len(made)
        places = {column: place for place, column in enumerate(self.columns.tolist())}
        copies: dict[Remark, Indices] = {}
        for remark, loudness in self.heard.items():
            listening = loudness > 0
            copies[remark] = first + listening.cumsum() - 1
            if remark.answers:
                targets = copies[remark.answers]
                edges = supports if remark.favours else attacks
            else:
                targets, edges = (
                    self.stances[int(remark.favours), :, places[remark.option]],
                    attacks,
                )
            edges.append(np.column_stack([copies[remark], targets])[listening])
            bases.append(loudness[listening])
            first += len(bases[-1])
        return Graph(np.concatenate(bases), np.concatenate(attacks), np.concatenate(supports))

    @cached_property
    def strengths(self) -> Floats:
        return strengths(self.graph)

    @property
    def scores(self) -> Floats:
        """Each of the round's options' strength, or 0 if it is not in the graph."""
        scores = np.zeros(self.stars.shape[1])
        scores[self.columns] = self.strengths[: len(self.columns)]
        return scores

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
