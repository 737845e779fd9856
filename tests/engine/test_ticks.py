from random import Random

import pytest
from hypothesis import given

from benchmarks.suites.habits import tappers_wins
from engine import Answer, Ledger, Member, PastRound, Reason, decide, fold, next_question
from tests.engine.groups import round_of, seeds, stars_for

OPTIONS = "a b c d e"


@pytest.mark.parametrize(
    ("options", "rest", "memory"), [(2, 1, False), (5, 1, False), (3, 2, True), (4, 3, True)]
)
def test_three_who_tap_win_as_often_as_three_who_rate(options, rest, memory):
    assert 12 <= tappers_wins(options, rest, memory=memory) <= 18


def test_four_who_tap_beat_two_who_rate_with_the_ends_of_the_scale():
    tappers = dict.fromkeys("pqrs", Member(favourite="a"))
    rater = dict.fromkeys(OPTIONS.split(), 1) | {"b": 5}
    assert decide(round_of(OPTIONS, x=rater, y=rater, **tappers)).winners == ["a"]


def test_a_pick_that_only_memory_puts_above_what_all_ticked_is_put_to_the_group():
    earlier = PastRound(
        options=("a", "b"), answers=dict.fromkeys("pqr", Answer(ratings={"a": 2, "b": 5}))
    )
    both, about = Member(favourite=("a", "b")), {"past": [earlier] * 3}
    verdict = decide(round_of("a b c", about=about, p=both, q=both, r=Member(favourite="a")))
    assert (verdict.winners, verdict.confirmation.contested) == (["b"], True)
    assert not decide(round_of("a b c", about=about, p=both, q=both)).confirmation.contested


@given(seeds)
def test_whatever_others_say_a_tick_is_a_liking_and_a_blank_is_not(seed):
    random, options = Random(seed), OPTIONS.split()
    ticks = tuple(random.sample(options, random.randint(1, 4)))
    others = {
        id_: Member(ratings=stars_for(random, options, 0.8) | {"e": 5}, reasons={"e": "great"})
        for id_ in "xyz"
    }
    me = Member(favourite=ticks, trusts=dict.fromkeys(others, 1))
    about = {"reasons": {"great": Reason(text="great", favours=True)}}

    estimates = decide(round_of(OPTIONS, about=about, me=me, **others)).estimates["me"]

    assert all(stars >= 4 if id_ in ticks else stars <= 3 for id_, stars in estimates.items())


def test_an_option_that_was_not_shown_is_not_passed_over():
    me = Member(favourite=("a", "b"), shown=("a", "b", "c"))
    estimates = decide(round_of(OPTIONS, me=me)).estimates["me"]
    assert estimates["c"] < 2.5 < estimates["d"] < 4


def test_a_reason_sharpens_the_answer_that_it_is_given_for():
    about = {"reasons": {"far": Reason(text="too far", favours=False)}}
    x, y = Member(favourite="a", reasons={"b": "far"}), Member(favourite="b")
    assert decide(round_of("a b", about=about, x=x, y=y)).winners == ["a"]
    x, y = Member(favourite="a"), Member(favourite="b", reasons={"a": "far"})
    assert decide(round_of("a b", about=about, x=x, y=y)).winners == ["b"]


def test_a_reason_is_one_argument_that_grows_with_those_who_give_it():
    about = {"reasons": {"far": Reason(text="too far", favours=False)}}

    def argument(givers):
        members = dict.fromkeys(givers, Member(favourite="a", reasons={"b": "far"}))
        verdict = decide(round_of("a b", about=about, silent=Member(), **members))
        [(number, reason)] = [pair for pair in enumerate(verdict.evidence) if pair[1].reason]
        assert (reason.option, reason.backers, reason.heard_by) == ("b", [*givers], ["silent"])
        assert verdict.moved["silent"]["b"] < 0
        return verdict.graph.arguments[f"#evidence:{number}"]["base"]

    assert argument("x") < argument("xyz")


def lost_to_a(ledger=None):
    members = dict.fromkeys("xy", Member(favourite="a")) | {"me": Member(favourite=("b", "c"))}
    round_ = round_of(OPTIONS, about={"ledger": ledger or Ledger()}, **members)
    [entry] = decide(round_).entries
    assert entry.winner == "a"
    return entry


def test_feedback_corrects_a_guessed_sacrifice_and_not_a_stated_one():
    entry = lost_to_a()
    hated, guessed, loved = (
        fold([entry.with_feedback("me", stars)]).credit["me"] for stars in (1, None, 5)
    )
    assert hated > guessed > loved

    [stated] = decide(round_of("a b", x={"a": 5, "b": 1}, me={"a": 3, "b": 4})).entries
    assert fold([stated.with_feedback("me", 1)]).credit == fold([stated]).credit


def test_complaining_every_round_earns_little_more_than_complaining_once():
    entry = lost_to_a()
    share = entry.shares["me"].model_copy(update={"owed": 0})
    complaint = entry.model_copy(update={"shares": {"me": share}}).with_feedback("me", 1)
    assert fold([complaint] * 20).credit["me"] < 1.5 * fold([complaint]).credit["me"]


def test_ticking_nothing_but_fives_earns_less_once_it_is_a_habit():
    def owed(second, rounds):
        me = Member(favourite=("b", "c"), ratings={"b": 5, "c": second})
        round_, ledger = round_of(OPTIONS, me=me, **dict.fromkeys("xy", Member(favourite="a"))), {}
        for _ in range(rounds):
            verdict = decide(round_.model_copy(update={"ledger": Ledger(habit=ledger)}))
            ledger = verdict.ledger.habit
        return verdict.ledger.credit["me"]

    assert owed(5, 8) < 0.6 * owed(5, 1)
    assert owed(4, 8) == pytest.approx(owed(4, 1))


def test_a_member_is_asked_while_the_round_is_close_and_not_in_a_landslide():
    me = Member(favourite=("a", "b"))
    keen = {id_: Member(favourite=tick, named=True) for id_, tick in zip("xy", "ab", strict=True)}
    assert next_question(round_of(OPTIONS, me=me, **keen), "me") in ("a", "b")

    landslide = dict.fromkeys("pqrstuv", Member(favourite="a", named=True))
    assert next_question(round_of(OPTIONS, me=me, **landslide), "me") is None
    assert next_question(round_of("a b", me={"a": 3, "b": 3}), "me") is None
    assert next_question(round_of("a", me=Member()), "me") == "a"
    assert next_question(round_of("a", me=Member(favourite="a")), "me") is None
