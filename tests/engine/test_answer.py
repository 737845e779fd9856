import json

import pytest

from engine import Answer, Item, Member, Round, RoundError, parse_round

ANSWER = Answer(
    favourite=("ticked", "lowered", "vetoed"),
    shown=("ticked", "lowered", "vetoed", "blank", "raised"),
    ratings={"lowered": 2, "raised": 5, "vetoed": 4},
    vetoes=("vetoed",),
)
OPTIONS = ("ticked", "lowered", "vetoed", "blank", "raised", "late")


def test_a_veto_overrides_a_rating_and_a_rating_overrides_a_tick_or_a_blank():
    marks = [ANSWER.mark(option) for option in OPTIONS]
    assert marks == ["tick", "rating", "veto", "blank", "rating", None]
    assert [ANSWER.stars(option) for option in OPTIONS] == [None, 2, None, None, 5, None]
    assert list(filter(ANSWER.likes, OPTIONS)) == ["ticked", "raised"]
    assert list(filter(ANSWER.dislikes, OPTIONS)) == ["lowered", "vetoed"]


def test_a_preference_is_claimed_only_where_the_answer_states_it():
    assert ANSWER.prefers("ticked", "blank")
    assert not ANSWER.prefers("raised", "ticked")
    assert not ANSWER.prefers("blank", "lowered")
    assert not ANSWER.prefers("ticked", "late")
    assert ANSWER.wanted(OPTIONS) == ["ticked", "raised"]
    assert Answer(ratings={"a": 2, "b": 1}).wanted("ab") == []
    assert Answer(ratings={"a": 4, "b": 5}).wanted("ab") == ["b"]


def test_ticks_say_nothing_of_an_option_added_late_unless_it_was_shown():
    members = {
        "early": Member(favourite="a", ratings={"history": 4}),
        "later": Member(favourite=["a"], shown=("a", "b", "c")),
    }
    round_ = Round(options=tuple("abc"), members=members, items={"c": Item(added_by="early")})
    assert round_.answer("early").marks(["a", "b", "c", "history"]) == {"a": "tick", "b": "blank"}
    assert round_.answer("later").mark("c") == "blank"


@pytest.mark.parametrize(
    ("member", "more", "error"),
    [
        ({"favourite": ["a", "z"]}, {}, "members.m.favourite: unknown option 'z'"),
        ({"favourite": 3}, {}, "members.m.favourite: expected an option or a list"),
        ({"shown": ["z"]}, {}, "members.m.shown: unknown option 'z'"),
        ({"reasons": {"a": "long"}}, {}, "members.m.reasons: unknown reason 'long'"),
        ({"swayed": {"a": "zed"}}, {}, "members.m.swayed: unknown member 'zed'"),
        (
            {},
            {"past": [{"options": ["x"], "answers": {"m": {"favourite": "y"}}}]},
            "past.0.answers.m.favourite: unknown option 'y'",
        ),
    ],
)
def test_an_answer_that_names_something_unknown_is_refused(member, more, error):
    with pytest.raises(RoundError, match=error):
        parse_round(json.dumps({"options": ["a", "b"], "members": {"m": member}} | more))
