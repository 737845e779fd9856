"""Weighted bipolar argument graphs, held as arrays."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]


def no_edges() -> Indices:
    return np.empty((0, 2), np.intp)


@dataclass(frozen=True, eq=False)
class Graph:
    """Arguments, numbered from 0, each with a base weight from 0 to 1.

    An edge is a row `(source, target)`.
    """

    base: Floats
    attacks: Indices = field(default_factory=no_edges)
    supports: Indices = field(default_factory=no_edges)

    def __post_init__(self) -> None:
        if not ((self.base >= 0) & (self.base <= 1)).all():
            raise ValueError("Every base weight must be from 0 to 1.")
        for edges in (self.attacks, self.supports):
            if edges.size and not 0 <= edges.min() <= edges.max() < len(self):
                raise ValueError("An edge names an argument that is not in the graph.")

    def __len__(self) -> int:
        return len(self.base)

    @classmethod
    def of(
        cls,
        bases: Mapping[str, float],
        attacks: Iterable[Sequence[str]] = (),
        supports: Iterable[Sequence[str]] = (),
    ) -> Self:
        """Build a graph from named arguments, numbered in the order of `bases`."""
        numbers = {name: number for number, name in enumerate(bases)}

        def edges(pairs: Iterable[Sequence[str]]) -> Indices:
            ends = [numbers.get(name, -1) for pair in pairs for name in pair]
            return np.array(ends, np.intp).reshape(-1, 2)

        return cls(np.fromiter(bases.values(), float), edges(attacks), edges(supports))

    def without(self, arguments: Sequence[int] | Indices) -> Self:
        """The graph in which these arguments act on nothing. Numbers stay as they are."""
        silent = np.zeros(len(self), bool)
        silent[np.asarray(arguments, np.intp)] = True
        return replace(
            self,
            attacks=self.attacks[~silent[self.attacks[:, 0]]],
            supports=self.supports[~silent[self.supports[:, 0]]],
        )
