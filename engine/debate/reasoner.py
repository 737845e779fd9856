"""Judge evidence in bulk by the five fuzzy rule sets of `rules.toml`."""

from collections.abc import Sequence
from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike

from argumentation import read_rules
from argumentation.graph import Floats
from engine.debate.messages import Example

RULES = read_rules((files("engine.debate") / "rules.toml").read_text("utf-8"))


def goodness(stars: ArrayLike) -> Floats:
    """Stars on the scale from 0 to 1."""
    return np.asarray(np.subtract(stars, 1) / 4)


def outlook(examples: Sequence[Example]) -> Floats:
    """How good each example makes its subject look, with 0.5 for no news."""
    return RULES["case"](
        similarity=[each.similarity for each in examples],
        goodness=goodness([each.stars for each in examples]),
    )


def judge_counterexamples(examples: Sequence[Example]) -> Floats:
    """Their forces, from 0 to 1."""
    if not examples:
        return np.zeros(0)
    return RULES["accept_counterexample"](
        strength=RULES["counterexample"](outlook=outlook(examples)),
        liking=goodness([each.belief for each in examples]),
    )


def judge_defences(examples: Sequence[Example]) -> Floats:
    """Their forces, from 0 to 1."""
    if not examples:
        return np.zeros(0)
    return RULES["accept_defence"](
        strength=RULES["defence"](outlook=outlook(examples)),
        challenge=[each.answers.force if each.answers else 0 for each in examples],
    )
