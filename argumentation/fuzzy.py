"""Fuzzy inference (zero-order Takagi-Sugeno) on whole arrays, with the rules in data."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from argumentation.graph import Floats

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
    def _conditions(self) -> list[tuple[str, str, Floats]]:
        """Each input and term that some rule joins, with the term's corners in two rows."""
        used = {pair for conditions, _ in self.rules for pair in conditions.items()}
        return [(name, term, np.transpose(self.terms[term]).copy()) for name, term in used]

    def __call__(self, **inputs: ArrayLike) -> Floats:
        """The rules' conclusions, averaged by how well each applies. 0 where none does."""
        arrays = {name: np.asarray(values, float) for name, values in inputs.items()}
        degrees = {
            (name, term): np.interp(arrays[name], *line) for name, term, line in self._conditions
        }
        fits = [prod(degrees[each] for each in conditions.items()) for conditions, _ in self.rules]
        total = sum(fit * then for fit, (_, then) in zip(fits, self.rules, strict=True))
        return np.asarray(total / np.maximum(sum(fits), np.finfo(float).tiny))


def read_rules(toml: str) -> dict[str, RuleSet]:
    """Read a `[terms]` table, and a `[rules]` table of named lists of rules.

    A rule is a table from inputs to terms, with its conclusion under `then`.
    """
    document = tomllib.loads(toml)
    return {
        name: RuleSet(document["terms"], [(rule, float(rule.pop("then"))) for rule in rules])
        for name, rules in document["rules"].items()
    }
