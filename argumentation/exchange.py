"""Graphs to and from NetworkX, for its algorithms, drawing and file formats."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any

from argumentation.graph import Graph

if TYPE_CHECKING:  # Importing NetworkX takes memory that most programs need not spend.
    from networkx import DiGraph, MultiDiGraph

ATTACK, SUPPORT = "attack", "support"


def to_networkx(graph: Graph, names: Sequence[Hashable] | None = None) -> "MultiDiGraph[Any]":
    """Each node has its `base`, and each edge a `relation` of "attack" or "support".

    Nodes are the arguments' numbers, or else their `names`.
    """
    import networkx as nx

    names = range(len(graph)) if names is None else names
    if not len(set(names)) == len(names) == len(graph):
        raise ValueError("Give each argument one name of its own.")
    result: MultiDiGraph[Any] = nx.MultiDiGraph()
    for name, base in zip(names, graph.base.tolist(), strict=True):
        result.add_node(name, base=base)
    for relation, edges in ((ATTACK, graph.attacks), (SUPPORT, graph.supports)):
        result.add_edges_from(((names[a], names[b]) for a, b in edges.tolist()), relation=relation)
    return result


def from_networkx(network: "DiGraph[Any]") -> Graph:
    """The reverse of `to_networkx`. Arguments are numbered in the order of the nodes."""
    if not network.is_directed():
        raise ValueError("An argument graph is directed.")
    bases = dict(network.nodes(data="base"))
    for node, base in bases.items():
        if base is None:
            raise ValueError(f"The node {node!r} has no base.")
    edges: dict[Any, list[tuple[Any, Any]]] = {ATTACK: [], SUPPORT: []}
    for source, target, fields in network.edges(data=True):
        if (relation := fields.get("relation")) not in edges:
            raise ValueError(
                f"The edge from {source!r} to {target!r} needs a relation of "
                f"{ATTACK!r} or {SUPPORT!r}."
            )
        edges[relation].append((source, target))
    return Graph.of(bases, edges[ATTACK], edges[SUPPORT])
