"""The speed of the argument semantics, and how `decide` grows with its input."""

from functools import partial
from graphlib import CycleError, TopologicalSorter

import numpy as np

from argumentation import DF_QUAD, QUADRATIC_ENERGY, Graph, strengths
from benchmarks import report
from benchmarks.argument_graphs import read_bag
from benchmarks.costs import cost, seconds
from benchmarks.data import DATA
from engine import Item, Member, Round, decide

ARGUMENTS = 10_000
EDGES_EACH = 4
USUAL = {"members": 50, "options": 20, "history": 30}


def run() -> None:
    _semantics()
    _growth()


def _semantics() -> None:
    rows, ratios = [], []
    for shape in ("acyclic", "cyclic"):
        random = np.random.default_rng(0)
        edges = np.unique(random.integers(ARGUMENTS, size=(EDGES_EACH * ARGUMENTS, 2)), axis=0)
        edges = random.permutation(edges[edges[:, 0] != edges[:, 1]])
        if shape == "acyclic":
            edges.sort(axis=1)
        graph = Graph(random.random(ARGUMENTS), edges[::2], edges[1::2])
        plain = partial(
            _plain, graph.base.tolist(), graph.attacks.tolist(), graph.supports.tolist()
        )
        ours, theirs = seconds(partial(strengths, graph)), seconds(plain, 2)
        ratios.append(theirs / ours)
        gap = np.abs(strengths(graph) - plain()).max()
        rows.append([shape, f"{ours * 1e3:.1f}", f"{theirs * 1e3:.0f}", f"{gap:.0e}"])
    header = ["graph", "ours, ms", "plain Python, ms", "largest difference"]
    report.table(f"{ARGUMENTS:,} arguments", header, rows)
    measured = ", ".join(f"{ratio:.0f}×" for ratio in ratios)
    report.target("must", "4× faster than plain Python", measured, met=min(ratios) >= 4)

    graphs = [read_bag(path)[1] for path in (DATA / "argument-graphs").glob("*.bag")]
    settled = sum(
        all(np.isfinite(strengths(graph, each)).all() for each in (QUADRATIC_ENERGY, DF_QUAD))
        for graph in graphs
    )
    measured = f"{settled} of {len(graphs)}"
    report.target("must", "converges on every graph", measured, met=0 < settled == len(graphs))


def _plain(base: list[float], attacks: list[list[int]], supports: list[list[int]]) -> list[float]:
    """Quadratic energy in one topological pass or, in a cyclic graph, by damped iteration."""
    attackers, supporters = ([list[int]() for _ in base] for _ in range(2))
    for parents, edges in ((attackers, attacks), (supporters, supports)):
        for source, target in edges:
            parents[target].append(source)
    strength = list(base)

    def respond(node: int) -> float:
        read = strength.__getitem__
        energy = sum(map(read, supporters[node])) - sum(map(read, attackers[node]))
        pull, weight = energy * energy / (1 + energy * energy), base[node]
        return weight + (1 - weight) * pull if energy > 0 else weight - weight * pull

    nodes = range(len(base))
    try:
        for node in TopologicalSorter(
            {n: attackers[n] + supporters[n] for n in nodes}
        ).static_order():
            strength[node] = respond(node)
    except CycleError:
        while max(map(abs, drift := [respond(node) - strength[node] for node in nodes])) > 1e-10:
            strength = [old + 0.5 * change for old, change in zip(strength, drift, strict=True)]
    return strength


def _growth() -> None:
    sizes = {"usual": USUAL, **{f"10× {key}": USUAL | {key: 10 * USUAL[key]} for key in USUAL}}
    sizes["10× members and options"] = USUAL | {"members": 500, "options": 200}
    costs = {}
    for name, size in sizes.items():
        costs[name] = np.array(cost(partial(decide, _round(**size))))
    report.table(
        "`decide`, fitting included, for 50 members, 20 options and 30 past ratings each",
        ["size", "ms", "peak MB", "time ratio", "memory ratio"],
        [
            [name, *(f"{x:.1f}" for x in (*each, *each / costs["usual"]))]
            for name, each in costs.items()
        ],
    )
    worst = max((costs[f"10× {key}"] / costs["usual"]).max() for key in USUAL)
    report.target("must", "at most 13× at ten times the size", f"{worst:.1f}×", met=worst <= 13)


def _round(members: int, options: int, history: int) -> Round:
    """Everyone answers in the open about 40% of the options, and trusts three others."""
    random = np.random.default_rng(0)
    offered = [f"option {number}" for number in range(options)]
    films = [f"film {number}" for number in range(5 * history)]

    def member() -> Member:
        rated = [
            *random.choice(offered, options * 2 // 5, False),
            *random.choice(films, history, False),
        ]
        return Member(
            ratings={item: float(random.integers(1, 6)) for item in rated},
            trusts={f"member {other}": 0.9 for other in random.integers(members, size=3)},
            named=True,
            cites=True,
        )

    return Round(
        options=tuple(offered),
        members={f"member {number}": member() for number in range(members)},
        items={
            id_: Item(tags=tuple(map(str, random.integers(12, size=2)))) for id_ in offered + films
        },
    )
