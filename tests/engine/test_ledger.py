from collections import Counter
from random import Random

import pytest
from hypothesis import given

from engine import Entry, Ledger, Member, decide, entries, fold
from engine.social.standing import sacrifices
from tests.engine.groups import PUSHY, YIELDING, draw_round, round_of, rounds, seeds, stars_for

HEAT, UP = {"heat": 5, "up": 1}, {"heat": 1, "up": 5}


def season(round_, length):
    ledger = round_.ledger
    for seed in range(length):
        verdict = decide(round_.model_copy(update={"ledger": ledger, "seed": seed}))
        ledger = verdict.ledger
        yield verdict.winners[0]


@given(seeds)
def test_folding_entries_with_late_feedback_equals_passing_it_in_the_next_round(seed):
    ledger, feedback, kept = Ledger(), {}, []
    for week in range(3):
        round_ = draw_round(seed + week, 4, 0)
        verdict = decide(round_.model_copy(update={"ledger": ledger, "feedback": feedback}))
        for member, stars in feedback.items():
            kept[-1] = kept[-1].with_feedback(member, stars)
        kept += [Entry.model_validate_json(each.model_dump_json()) for each in entries(verdict)]
        ledger, feedback = verdict.ledger, stars_for(Random(seed), round_.members, 0.5)
        assert fold(kept) == ledger


@pytest.mark.parametrize(("size", "turns"), [(3, 10), (5, 6), (9, 3.5)])
def test_a_minority_of_one_gets_turns_in_proportion(size, turns):
    most = {f"m{number}": HEAT for number in range(size - 1)}
    assert Counter(season(round_of("heat up", one=UP, **most), 30))["up"] == pytest.approx(
        turns, abs=1
    )


def test_of_two_opposed_members_the_assertive_one_wins_first_and_both_win_equally_often():
    ana, bo = Member(ratings=HEAT, style=YIELDING), Member(ratings=UP, style=PUSHY)
    winners = list(season(round_of("heat up", ana=ana, bo=bo), 20))
    assert winners[0] == "up"
    assert winners.count("up") == 10


def test_whoever_gives_way_is_owed_and_the_absent_and_the_silent_stay_as_they_were():
    about = {"ledger": Ledger(credit={"away": 0.7, "silent": 1.5})}
    verdict = decide(round_of("heat up", about=about, a=HEAT, b=HEAT, c=UP, silent={}))
    assert [verdict.ledger.standing(each) for each in ("a", "c", "new")] == [
        "ahead",
        "owed",
        "even",
    ]
    assert (verdict.ledger.credit["away"], verdict.ledger.credit["silent"]) == (0.7, 1.5)


@pytest.mark.parametrize(
    "round_",
    [
        round_of("heat", a={"heat": 5}, b={"heat": 1}),
        round_of("heat up", a=HEAT, b={}),
        round_of("heat up", about={"keeps_ledger": False}, a=HEAT, b=HEAT, c=UP),
        round_of("heat up", about={"method": "average"}, a=HEAT, b=HEAT, c=UP),
    ],
)
def test_some_rounds_change_nothing_and_promise_nothing(round_):
    verdict = decide(round_)
    assert verdict.ledger == Ledger()
    assert "remember" not in verdict.public


def test_a_letdown_tips_the_next_close_round_and_can_be_taken_back():
    both = {"heat": 5, "up": 3}
    [entry] = entries(decide(round_of("heat up", a=both, b=both)))
    for member, wish in (("a", "heat"), ("b", "up")):
        about = {"ledger": fold([entry.with_feedback(member, 1)])}
        assert decide(round_of("heat up", about=about, a=HEAT, b=UP)).winners == [wish]
    assert entry.with_feedback("a", 1).with_feedback("a", None) == entry


def owed(options, me, others, **about):
    verdict = decide(round_of(options, about=about, me=me, b=others, c=others, d=others))
    assert verdict.winners == ["x"]
    return verdict.ledger.credit["me"]


def test_a_veto_owes_those_who_wanted_the_option_but_ones_own_limit_earns_nothing():
    others = {"x": 4, "y": 3, "z": 3}
    assert owed("x y z", {"x": 3, "y": 5, "z": 4}, Member(ratings=others, vetoes=("y",))) > 0.2
    avoiding = Member(ratings={"x": 3, "y": 5, "z": 3}, avoids=("long",))
    assert owed("x y z", avoiding, others, items={"y": {"tags": ["long"]}}) == 0


def test_a_decoy_earns_less_than_a_wish_that_others_could_share():
    me = {"x": 3, "y": 5, "z": 3}
    assert owed("x y z", me, {"x": 5, "y": 1, "z": 3}) < owed("x y z", me, {"x": 5, "y": 2, "z": 3})


def test_leaving_options_unrated_does_not_put_a_member_in_debt():
    others = {"w": 4, "x": 4.5, "y": 3, "z": 3}
    assert owed("w x y z", {"x": 4}, others) > 0


def test_marking_every_rival_down_earns_less_once_it_is_a_habit():
    others, me = {"x": 5, "y": 2, "z": 2}, {"x": 3, "y": 5, "z": 3}
    round_, ledger = round_of("x y z", me=me, b=others), Ledger()
    for _ in range(8):
        ledger = decide(round_.model_copy(update={"ledger": ledger})).ledger
    assert owed("x y z", me, others, ledger=Ledger(habit=ledger.habit)) < 0.75 * owed(
        "x y z", me, others
    )


def test_refusing_all_but_one_option_earns_less_than_an_honest_answer():
    others = {"w": 2, "x": 5, "y": 2, "z": 2}
    extreme, honest = {"w": 1, "x": 1, "y": 5, "z": 1}, {"w": 4, "x": 3, "y": 5, "z": 3}
    assert owed("w x y z", extreme, others) < owed("w x y z", honest, others)


@given(rounds)
def test_the_standing_that_a_member_is_shown_agrees_with_what_the_group_is_told(round_):
    verdict = decide(round_)
    shown = sacrifices(round_, verdict.winners) if verdict.winners else {}
    for id_, voice in verdict.facts.voices.items():
        assert not (voice.credited and shown[id_] < 0)
        assert not (voice.turn == "got their way" and shown[id_] > 0)
