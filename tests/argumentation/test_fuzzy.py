import pytest

from argumentation import read_rules

RULES = """
[terms]
cold = [[0, 1], [20, 0]]
hot = [[10, 0], [30, 1]]

[rules]
heating = [{ inside = "cold", outside = "cold", then = 1 }, { inside = "hot", then = 0 }]
"""


def test_conclusions_are_averaged_by_how_well_each_rule_applies():
    heating = read_rules(RULES)["heating"]
    assert heating(inside=[-5, 15, 40], outside=[0, 10, 0]) == pytest.approx([1, 1 / 3, 0])


def test_nothing_follows_where_no_rule_applies():
    assert read_rules(RULES)["heating"](inside=0, outside=30) == 0


def test_a_rule_with_an_undefined_term_is_refused():
    with pytest.raises(ValueError, match="undefined term 'warm'"):
        read_rules(RULES.replace('"hot"', '"warm"'))
