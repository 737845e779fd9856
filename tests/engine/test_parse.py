import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import RoundError, decide, parse_round
from engine.parse import parse
from tests.engine.groups import rounds

GOOD = {"options": ["heat", "alien"], "members": {"ana": {"ratings": {"heat": 5}}, "bo": {}}}


def ana(**fields):
    return {"members": {"ana": fields}}


def case(id_, against, by="ana"):
    return {"id": id_, "by": by, "against": against}


@pytest.mark.parametrize(
    ("change", "begins"),
    [
        (ana(ratings={"heat": 9}), "members.ana.ratings.heat: "),
        (ana(ratings={"heat": float("nan")}), "members.ana.ratings.heat: "),
        (ana(ratings={"heat": True}), "members.ana.ratings.heat: "),
        (ana(ratings={"two\nlines": 0}), "members.ana.ratings.two\\nlines: "),
        (ana(ratings={"Heat": 5}), "members.ana.ratings.Heat: write the id exactly"),
        (
            {"options": ["Ame\u0301lie"], **ana(ratings={"Amélie": 5})},
            "members.ana.ratings.Amélie: write the id exactly",
        ),
        (ana(rating={}), "members.ana.rating: there is no such field"),
        (ana(style={"competing": 2}), "members.ana.style.competing: "),
        (ana(trusts={"zed": 1}), "members.ana.trusts: unknown member 'zed'"),
        (ana(vetoes=["up"]), "members.ana.vetoes: unknown option 'up'"),
        (ana(favourite="up"), "members.ana.favourite: unknown option 'up'"),
        ({"options": []}, "options: give at least one"),
        ({"options": ["heat", "heat"]}, "options: duplicate id 'heat'"),
        ({"options": ["\ud800"]}, "options.0: "),
        ({"options": list(map(str, range(2001)))}, "options: at most 2,000"),
        ({"members": {str(n): {} for n in range(1001)}}, "members: at most 1,000"),
        ({"others": {"ana": {}}}, "others.ana: also in members"),
        ({"items": {"heat": {"players": [4, 2]}}}, "items.heat.players: "),
        ({"method": "dice"}, "method: unknown method 'dice'; use one of deliberate"),
        ({"aggregator": "dice"}, "aggregator: unknown aggregator"),
        ({"picks": 0}, "picks: "),
        ({"feedback": {"zed": 3}}, "feedback: unknown member 'zed'"),
        ({"ledger": {"credit": {"ana": 1e9}}}, "ledger.credit.ana: "),
        ({"cases": [case("a", "heat", by="zed")]}, "cases.0.by: unknown member"),
        ({"cases": [case("a", "up")]}, "cases.0.against: unknown option or case"),
        ({"cases": [case("a", None)]}, "cases.0: give either for or against"),
        ({"cases": [case("a", "b"), case("b", "a")]}, "cases.0.against: these cases answer"),
        ({"cases": [case("a", "heat")] * 2}, "cases: duplicate id"),
        ({"cases": [case("heat", "alien")]}, "cases.0.id: "),
    ],
)
def test_a_bad_round_gets_one_line_that_names_the_field(change, begins):
    with pytest.raises(RoundError) as refusal:
        parse_round(json.dumps(GOOD | change))
    assert str(refusal.value).startswith(begins)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("{", "not valid JSON"),
        (b"\xff\xff\xff", "not valid JSON"),
        ("[]", "round: expected an object"),
        ('{"options": ["a"]}', "members: this is required"),
        ("[" * 100_000, "nested too deeply"),
        ('{"members": {"ana": {}, "ana": {}}}', "ana: this key appears twice"),
    ],
    ids=range(6),
)
def test_what_is_not_a_round_is_refused(text, says):
    with pytest.raises(RoundError, match=says):
        parse_round(text)


def test_a_member_may_trust_someone_absent_and_a_file_may_begin_with_a_byte_order_mark():
    text = json.dumps(GOOD | ana(trusts={"cy": 0.9}) | {"others": {"cy": {}}})
    assert parse_round(text.encode("utf-8-sig")).members["ana"].trusts == {"cy": 0.9}


@given(rounds)
def test_a_round_survives_json(round_):
    assert parse_round(round_.model_dump_json()) == round_


words = st.sampled_from(["heat", "ana", "ratings", "trusts", "id", "by", "for", "credit", ""])
junk = st.recursive(
    st.none() | st.floats() | st.integers() | words,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=2),
    max_leaves=5,
)


@given(st.sampled_from(["options", "members", "items", "cases", "ledger", "seed", "past"]), junk)
def test_any_value_in_any_field_is_either_decided_or_refused(field, value):
    try:
        round_ = parse_round(json.dumps(GOOD | {field: value}))
    except RoundError:
        return
    assert decide(round_).public


@pytest.mark.parametrize(
    ("document", "problem"),
    [
        (GOOD | ana(ratings={" Heat ": 5}), "exactly as the option 'heat'"),
        (GOOD | ana(ratings={"haet": 5}, needed=True), "ratings: unknown option 'haet'"),
        (
            {
                "motion": "Dues",
                "positions": {"ana": "agree"},
                "cases": [{"id": "c", "by": "bo", "for": "motion", "agreed": ["Ana"]}],
            },
            "cases.0: write 'Ana' exactly as the voter 'ana'",
        ),
    ],
)
def test_a_misspelt_id_is_not_silently_left_out(document, problem):
    with pytest.raises(RoundError, match=problem):
        parse(json.dumps(document))
