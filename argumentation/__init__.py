"""Weighted bipolar argumentation and fuzzy inference. It knows nothing of ratings or members."""

from argumentation.attribution import attributions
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
    "read_rules",
    "strengths",
]
