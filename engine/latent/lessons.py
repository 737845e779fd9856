"""Batches to learn from: a group, one thing it chose, and its habits without that choice."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from engine.latent.habits import Habits
from engine.latent.network import Array

SEATS = 12
"""A larger group is learnt from this many of its members at a time, drawn afresh."""
RIVALS = 256
FEWEST_STEPS = 60


class Batch(NamedTuple):
    """The arrays of one step, with a row for each group."""

    present: Array
    hears: Array
    chosen: Array
    rivals: Array
    """Random items that all the groups are taken to like less."""


@dataclass(frozen=True, eq=False)
class Lessons:
    """One stage's examples: the likes of single members, or the picks of groups."""

    habits: Habits
    groups: Sequence[Array]
    chosen: Array
    social_mask: bool
    alone: bool
    epochs: int
    batch: int

    @property
    def steps(self) -> int:
        return max(math.ceil(self.epochs * len(self.chosen) / self.batch), FEWEST_STEPS)

    def draw(self, random: np.random.Generator) -> tuple[csr_array, Batch]:
        """Random examples, and the bags of the members in their seats."""
        size = min(self.batch, len(self.chosen))
        examples = random.integers(len(self.chosen), size=size)
        seated = np.full((size, self._seats), -1)
        for seats, example in zip(seated, examples, strict=True):
            members = random.permutation(self.groups[example])[: len(seats)]
            seats[: len(members)] = members
        present, chosen = seated >= 0, self.chosen[examples]
        # An empty seat repeats the first member, whom nobody hears there.
        seated = np.where(present, seated, seated[:, :1])
        items = self.habits.likes.shape[1]
        cells = (np.arange(seated.size), chosen.repeat(seated.shape[1]))
        answer = csr_array((np.ones(seated.size, np.float32), cells), (seated.size, items))
        bags = self.habits.bags(seated.ravel(), *((answer, 0) if self.alone else (0, answer)))
        hears = (self.habits.hears(seated) | (not self.social_mask)) & present[:, None, :]
        return bags, Batch(
            present, hears, chosen, random.choice(items, min(items, RIVALS), replace=False)
        )

    @cached_property
    def _seats(self) -> int:
        return min(max(map(len, self.groups)), SEATS)
