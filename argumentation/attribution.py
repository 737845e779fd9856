"""How much each argument matters to another."""

from collections.abc import Iterable

import numpy as np

from argumentation.graph import Floats, Graph
from argumentation.semantics import QUADRATIC_ENERGY, Semantics, strengths


def attributions(
    graph: Graph, topic: int, arguments: Iterable[int], semantics: Semantics = QUADRATIC_ENERGY
) -> Floats:
    """The strength that the topic loses when each of these arguments in turn is removed."""
    whole = strengths(graph, semantics)[topic]
    return np.array(
        [whole - strengths(graph.without([each]), semantics)[topic] for each in arguments]
    )
