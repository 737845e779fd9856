"""Fuzzy inference (zero-order Takagi-Sugeno) on whole arrays, with the rules in data."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from sys import float_info

import numpy as np
from numpy.typing import ArrayLike

from argumentation.graph import Floats, Indices

Term = Sequence[Sequence[float]]
"""A membership function, as the `[value, degree]` corners of a line that is level outside them."""


@dataclass(frozen=True)
class RuleSet:
    """Rules of the form "if similarity is high and goodness is low, then 0.9"."""

    terms: Mapping[str, Term]
    rules: Sequence[tuple[Mapping[str, str], float]]

    def __post_init__(self) -> None:
        for conditions, _ in self.rules:
            if unknown := set(conditions.values()) - self.terms.keys():
                raise ValueError(f"A rule uses the undefined term {min(unknown)!r}.")

    @cached_property
    def _conditions(self) -> dict[tuple[str, str], Floats]:
        """Each input and term that some rule joins, with the term's corners in two rows."""
        used = (pair for conditions, _ in self.rules for pair in conditions.items())
        return {(name, term): np.array(self.terms[term], float).T.copy() for name, term in used}

    @cached_property
    def _table(self) -> tuple[Indices, Floats]:
        """Each rule's places in `_conditions`, padded with one past the last, and conclusion."""
        places = {pair: place for place, pair in enumerate(self._conditions)}
        table = np.full((len(self.rules), max(len(each) for each, _ in self.rules)), len(places))
        for row, (conditions, _) in zip(table, self.rules, strict=True):
            row[: len(conditions)] = [places[pair] for pair in conditions.items()]
        return table, np.array([then for _, then in self.rules])

    def __call__(self, **inputs: ArrayLike) -> Floats:
        """The rules' conclusions, averaged by how well each applies. 0 where none does."""
        arrays = {name: np.asarray(values, float) for name, values in inputs.items()}
        degrees = np.ones((len(self._conditions) + 1, *np.broadcast(*arrays.values()).shape))
        for place, ((name, _), corners) in enumerate(self._conditions.items()):
            degrees[place] = np.interp(arrays[name], corners[0], corners[1])
        table, conclusions = self._table
        fits = degrees[table].prod(axis=1)
        total = (fits.T * conclusions).T.sum(axis=0)
        return np.asarray(total / np.maximum(fits.sum(axis=0), float_info.min))


def read_rules(toml: str) -> dict[str, RuleSet]:
    """Read a `[terms]` table, and a `[rules]` table of named lists of rules.

    A rule is a table from inputs to terms, with its conclusion under `then`.
    """
    document = tomllib.loads(toml)
    return {
        name: RuleSet(document["terms"], [(rule, float(rule.pop("then"))) for rule in rules])
        for name, rules in document["rules"].items()
    }
