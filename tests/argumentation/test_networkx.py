import io

import networkx as nx
import pytest

from argumentation import Graph, from_networkx, strengths, to_networkx

BASES = {"go": 0.5, "rain": 0.8, "coat": 0.6, "alone": 0.1}
GRAPH = Graph.of(BASES, [("rain", "go"), ("rain", "go"), ("coat", "rain")], [("coat", "go")])


def test_a_graph_keeps_its_strengths_through_graphml():
    file = io.BytesIO()
    nx.write_graphml(to_networkx(GRAPH, list(BASES)), file)
    network = nx.parse_graphml(file.getvalue())

    assert nx.ancestors(network, "go") == {"rain", "coat"}
    assert strengths(from_networkx(network)) == pytest.approx(strengths(GRAPH))


def test_what_is_no_argument_graph_is_refused_with_the_cause():
    network = nx.DiGraph([("a", "b")])
    with pytest.raises(ValueError, match="'a' has no base"):
        from_networkx(network)
    nx.set_node_attributes(network, 0.5, "base")
    with pytest.raises(ValueError, match="from 'a' to 'b' needs a relation"):
        from_networkx(network)
    with pytest.raises(ValueError, match="directed"):
        from_networkx(network.to_undirected())
    with pytest.raises(ValueError, match="one name of its own"):
        to_networkx(GRAPH, list("aabc"))
