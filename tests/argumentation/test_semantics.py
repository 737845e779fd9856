import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from argumentation import DF_QUAD, QUADRATIC_ENERGY, Graph, attributions, strengths
from benchmarks.argument_graphs import read_bag

SEMANTICS = {"quadratic_energy": QUADRATIC_ENERGY, "df_quad": DF_QUAD}
each_semantics = pytest.mark.parametrize("name", SEMANTICS)


def references(data, name):
    paths = sorted((data / "argument-graphs").glob("*.bag"))
    assert paths
    for path in paths:
        yield *read_bag(path), json.loads(path.with_suffix(".json").read_text())[name]


@each_semantics
def test_strengths_match_every_reference_graph(data, name):
    for names, graph, reference in references(data, name):
        ours = dict(zip(names, strengths(graph, SEMANTICS[name]), strict=True))
        assert ours == pytest.approx(reference["by_peer"]["uncertainpy"], abs=1e-6)


@each_semantics
def test_attributions_match_the_references_that_give_them(data, name):
    checked = 0
    for names, graph, reference in references(data, name):
        if peer := reference.get("attribution_qbafpy"):
            removed = map(names.index, peer["removal"])
            ours = attributions(graph, names.index(peer["topic"]), removed, SEMANTICS[name])
            assert ours == pytest.approx(list(peer["removal"].values()), abs=1e-6)
            checked += 1
    assert checked


def test_an_attack_and_a_support_worked_by_hand():
    graph = Graph.of({"go": 0.5, "sun": 1, "cost": 0.5}, [("cost", "go")], [("sun", "go")])
    assert strengths(graph)[0] == pytest.approx(0.6)
    assert strengths(graph, DF_QUAD)[0] == pytest.approx(0.75)
    assert attributions(graph, 0, [1, 2]) == pytest.approx([0.6 - 0.4, 0.6 - 0.75])


def test_a_mutual_attack_settles_where_plain_iteration_would_oscillate():
    graph = Graph.of({"a": 1, "b": 1}, [("a", "b"), ("b", "a")])
    assert strengths(graph, DF_QUAD) == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize(
    ("bases", "attacks"), [({"a": 2}, []), ({"a": np.nan}, []), ({"a": 1}, [("a", "b")])]
)
def test_a_malformed_graph_is_refused(bases, attacks):
    with pytest.raises(ValueError, match=r"base weight|not in the graph"):
        Graph.of(bases, attacks)


@each_semantics
@given(st.integers(0, 10**6), st.integers(0, 12), st.booleans())
def test_every_strength_answers_to_those_of_its_parents(name, seed, size, cyclic):
    random = np.random.default_rng(seed)
    links = random.choice([-1, 0, 0, 0, 1], (size, size))
    links = links if cyclic else np.triu(links, 1)
    graph = Graph(random.random(size), np.argwhere(links < 0), np.argwhere(links > 0))
    found = strengths(graph, SEMANTICS[name])
    for node, base in enumerate(graph.base):
        against, backing = found[links[:, node] < 0], found[links[:, node] > 0]
        energy = backing.sum() - against.sum()
        pull = np.sign(energy) * energy**2 / (1 + energy**2)
        if name == "df_quad":
            pull = (1 - against).prod() - (1 - backing).prod()
        assert found[node] == pytest.approx(
            base + pull * (1 - base if pull > 0 else base), abs=1e-8
        )
