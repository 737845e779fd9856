"""Weighted bipolar argumentation and fuzzy inference. It knows nothing of ratings or members."""

from argumentation.attribution import attributions
from argumentation.exchange import from_networkx, to_networkx
from argumentation.fuzzy import RuleSet, read_rules
from argumentation.graph import Graph
from argumentation.semantics import DF_QUAD, QUADRATIC_ENERGY, NoEquilibrium, Semantics, strengths

__all__ = [
    "DF_QUAD",
    "QUADRATIC_ENERGY",
    "Graph",
    "NoEquilibrium",
    "RuleSet",
    "Semantics",
    "attributions",
    "from_networkx",
    "read_rules",
    "strengths",
    "to_networkx",
]
