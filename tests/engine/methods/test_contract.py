"""What every method promises."""

import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import AGGREGATORS, METHODS, Style
from engine.methods import SOCIAL
from tests.engine.methods.rounds import OPTIONS, ranking, round_with, verdict_on

WORKED = tomllib.loads((Path(__file__).parent / "worked.toml").read_text("utf-8"))
NAMES = ["Zuleika", "Yevgeny", "Xiomara", "Wendelin", "Vladislav"]

every_method = pytest.mark.parametrize("method", METHODS)
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@st.composite
def fields(draw):
    names = NAMES[: draw(st.integers(1, len(NAMES)))]
    options = OPTIONS[: draw(st.integers(1, len(OPTIONS)))]
    row = st.tuples(*[st.sampled_from([None, 1, 2, 3, 4, 5])] * len(options))
    member = st.fixed_dictionaries(
        {
            "style": st.builds(Style, competing=st.sampled_from([-1, 0, 1])),
            "trusts": st.dictionaries(st.sampled_from(names), st.sampled_from([0, 0.3, 1])),
            "vetoes": st.sampled_from([(), (), (), options[:1]]).map(tuple),
        }
    )
    return {
        "stars": {name: draw(row) for name in names},
        "members": {name: draw(member) for name in names},
        "past": [{"members": names[:2], "picks": [draw(st.sampled_from(options))]}],
        "aggregator": draw(st.sampled_from(list(AGGREGATORS))),
        "picks": draw(st.integers(1, 2)),
        "seed": draw(st.integers(-5, 5)),
    }


@every_method
@settings(max_examples=12)
@given(fields())
def test_a_verdict_is_whole_repeatable_and_names_nobody_who_answered_in_secret(method, given_):
    round_ = round_with(method, **given_)
    verdict = verdict_on(round_)
    vetoed = {option for member in round_.members.values() for option in member.vetoes}
    assert set(verdict.ruled_out) == vetoed
    assert sorted(verdict.ranking + verdict.ruled_out) == list(round_.options)
    assert verdict.winners == verdict.ranking[: round_.picks]
    for id_, member in round_.members.items():
        for option in member.ratings.keys() - member.vetoes:
            assert verdict.estimates[id_][option] == member.ratings[option]
    json.dumps(verdict.model_dump(), allow_nan=False)
    assert not any(name in verdict.public + verdict.view.model_dump_json() for name in NAMES)
    backwards = round_.model_copy(update={"members": dict(reversed(round_.members.items()))})
    assert verdict_on(backwards).ranking == verdict.ranking


@every_method
def test_secret_answers_styles_and_trust_leave_no_trace_but_the_result(method):
    def view(stars, **private):
        everyone = {"ana": [1, 5], "bo": [2, 5], "cy": stars}
        members = {"ana": {"named": True}, "bo": {"named": True}, "cy": private}
        return verdict_on(round_with(method, everyone, members)).view

    assert view([1, 5]) == view([2, 4], style={"competing": 1}, trusts={"ana": 0.1, "bo": 0.9})


@every_method
def test_a_unanimous_favourite_wins_with_a_reason(method):
    view = verdict_on(round_with(method, {"ana": [2, 5, 1], "bo": [3, 4, 2]})).view
    assert view.winners == ("B",)
    assert view.reasons
    assert "{" not in "".join(view.reasons)


@every_method
def test_the_seed_breaks_ties(method):
    stars = {"ana": [1, 1, 1, 4, 4], "bo": [1, 1, 1, 4, 4]}
    assert {ranking(method, stars, seed=seed)[0] for seed in range(8)} == {"D", "E"}


@pytest.mark.parametrize("method", [m for m in METHODS if m not in ("average", "deliberate")])
def test_the_worked_example_comes_out_differently_from_the_average(method):
    example = dict(WORKED[method])
    expected = example.pop("ranking")
    assert {ranking(method, **example, seed=seed) for seed in range(4)} == {expected}
    assert ranking("average", **example)[0] == "A" != expected[0]


@pytest.mark.parametrize("method", SOCIAL)
def test_a_social_method_follows_its_aggregator(method):
    stars = {"ana": [5, 3], "bo": [1, 2.5]}
    assert ranking(method, stars, aggregator="most-pleasure") == "AB"
    assert ranking(method, stars, aggregator="least-misery") == "BA"


@every_method
def test_the_docs_give_its_formula_and_say_where_that_came_from(method):
    page = (Path(__file__).parents[3] / "docs" / "methods.md").read_text("utf-8")
    [row] = [line for line in page.splitlines() if line.startswith(f"| `{method}` |")]
    assert any(basis in row.split("|")[-2] for basis in ("read", "recalled", "ours"))
