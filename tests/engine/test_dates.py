import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Ledger, Member, Round, RoundError, decide, fold, parse_round, why

DATES = ("fri", "sat", "sun", "mon")


def member(marks, **more):
    """One mark a date: y for yes, m for if need be, - for can't."""
    given = dict(zip(DATES, marks.ljust(len(DATES), "-"), strict=True))
    return Member(
        ratings={date: {"y": 5, "m": 3}[mark] for date, mark in given.items() if mark != "-"},
        cannot=tuple(date for date, mark in given.items() if mark == "-"),
        **{"named": True} | more,
    )


def when(credit=(), **marks):
    members = {id_: member(each) for id_, each in marks.items()}
    return decide(Round(options=DATES, members=members, ledger=Ledger(credit=dict(credit))))


MARKS = st.text("ym-", min_size=4, max_size=4)
IDS = st.sampled_from("abcdef")
ROUNDS = st.builds(
    Round,
    options=st.just(DATES),
    members=st.dictionaries(
        IDS, st.builds(member, MARKS, needed=st.sampled_from([False] * 5 + [True])), min_size=1
    ),
    ledger=st.builds(Ledger, credit=st.dictionaries(IDS, st.floats(0, 1.8))),
)


def coming(round_, date):
    return {id_ for id_, each in round_.members.items() if date not in each.cannot}


@settings(max_examples=150)
@given(ROUNDS)
def test_no_date_is_picked_without_the_needed_and_none_with_them_has_more(round_):
    verdict = decide(round_)
    needed = {id_ for id_, each in round_.members.items() if each.needed}
    possible = [date for date in DATES if needed <= coming(round_, date) != set()]
    assert sorted(verdict.ranking) == sorted(possible)
    assert verdict.winners == verdict.ranking[:1]
    sizes = [len(coming(round_, date)) for date in verdict.ranking]
    assert sizes == sorted(sizes, reverse=True)


@settings(max_examples=100)
@given(st.lists(MARKS, min_size=1, max_size=6), st.lists(st.floats(0, 1.8), min_size=6))
def test_a_date_that_all_can_make_beats_one_that_some_cannot(marks, credit):
    marks = dict(zip("abcdef", [f"{each[:3]}m" for each in marks], strict=False))
    [winner] = when(zip("abcdef", credit, strict=False), **marks).winners
    assert all(each[DATES.index(winner)] != "-" for each in marks.values())


@settings(max_examples=100)
@given(ROUNDS)
def test_credit_is_only_for_those_who_offered_a_date_and_miss_out(round_):
    verdict = decide(round_)
    assert verdict.ledger == fold(verdict.entries, round_.ledger)
    for id_, each in round_.members.items():
        before, after = (led.credit.get(id_, 0) for led in (round_.ledger, verdict.ledger))
        missed = bool(each.ratings) and any(date in each.cannot for date in verdict.winners)
        assert after >= 0
        assert (after > before) == (missed and before < 1.8)


def test_whoever_missed_out_comes_before_yes_and_yes_before_the_order():
    answers = {"ana": "my-", "bo": "--m", "cy": "yyy"}
    assert when(**answers).winners == ["sat"]
    turn = when({"bo": 0.25}, **answers)
    assert turn.winners == ["sun"]
    assert "it goes to bo, who missed out before" in turn.public
    assert when(ana="-yy").winners == ["sat"]


def test_why_tells_a_member_of_their_own_credit_only():
    round_ = Round(
        options=DATES, members={"ana": member("y"), "bo": member("-m"), "cy": member("")}
    )
    told = {id_: why(round_, decide(round_), id_)[1:] for id_ in round_.members}
    missed = "You miss fri, which counts for you in a tie."
    assert told == {"ana": ["You can make fri."], "bo": [missed], "cy": []}


def test_two_who_never_agree_take_turns():
    ledger, picked = Ledger(), []
    members = {"ana": member("y"), "bo": member("-y"), "cy": member("ym")}
    for _ in range(30):
        verdict = decide(Round(options=DATES, members=members, ledger=ledger))
        ledger, picked = verdict.ledger, picked + verdict.winners
    assert picked == ["fri", "sat"] * 15


@given(MARKS, MARKS)
def test_only_the_outcome_tells_of_a_secret_answer(one, other):
    views = [
        decide(
            Round(options=DATES, members={"ana": member("ymy"), "zed": member(each, named=False)})
        ).view
        for each in (one, other)
    ]
    assert len({(str(view.tallies), view.reasons, view.notes, view.tied) for view in views}) == 1


def test_the_format_takes_ticks_a_bare_cannot_and_a_silent_needed_member():
    members = {"ana": {"cannot": ["fri"]}, "bo": {"favourite": ["fri", "sun"]}}
    document = {"options": DATES, "members": members}
    assert decide(parse_round(json.dumps(document))).winners == ["sun"]
    members["cy"] = {"needed": True}
    verdict = decide(parse_round(json.dumps(document)))
    assert (verdict.winners, verdict.questions["cy"]) == ([], list(DATES))
    members["cy"] = {"cannot": ["tue"]}
    with pytest.raises(RoundError, match=r"members.cy.cannot: unknown option 'tue'"):
        parse_round(json.dumps(document))


def test_the_silence_of_one_who_is_needed_is_not_told_as_a_no():
    members = {"ana": member("yy"), "bo": Member(needed=True)}
    assert decide(Round(options=DATES, members=members)).public.startswith("No date yet")


def test_one_star_is_cannot_and_a_secret_offer_is_not_called_nobodys():
    members = {
        "ana": Member(ratings={"fri": 1, "sat": 3}, needed=True, named=True),
        "bo": Member(favourite="fri"),
    }
    verdict = decide(Round(options=["fri", "sat"], members=members))
    assert verdict.winners == ["sat"]
    assert "fri: nobody openly" in verdict.public
