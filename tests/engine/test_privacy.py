"""Change what is private, and if the result stands, the public view must stand too."""

from random import Random

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine import Item, Ledger, Member, decide, learn, why
from tests.engine.groups import (
    HISTORY,
    any_style,
    any_trusts,
    changed,
    draw_round,
    round_of,
    rounds,
    seeds,
    stars_for,
)

NOTHING_LEARNT = learn()


def with_other_secrets(round_, seed, *, answers, spare=None):
    random = Random(seed)

    def change(id_, member):
        ratings = dict(member.ratings)
        if not (member.named and member.cites):
            ratings |= stars_for(random, HISTORY)
        if answers and not member.named:
            ratings |= stars_for(random, sorted(ratings.keys() & set(round_.options)), 0.5)
        trusts = any_trusts(random, round_.members)
        fields = {"ratings": ratings, "style": any_style(random), "trusts": trusts}
        return {} if id_ == spare else fields

    return changed(round_, change)


def alike(one, other):
    """Both rounds' verdicts, provided that their results and any ties are the same."""
    verdicts = [decide(round_, NOTHING_LEARNT) for round_ in (one, other)]
    assume(verdicts[0].ranking[:3] == verdicts[1].ranking[:3])
    assume(not any(verdict.view.tied for verdict in verdicts))
    return verdicts


@settings(max_examples=60)
@given(seeds, st.integers(3, 7), st.integers(1, 3))
def test_fewer_than_four_secret_answers_leave_no_trace_in_public_or_in_anothers_why(
    seed, size, secret
):
    round_, asker = draw_round(seed, size, secret), f"Who{size - 1}x"
    other = with_other_secrets(round_, seed, answers=True, spare=asker)
    before, after = alike(round_, other)
    assert (before.view, before.public) == (after.view, after.public)
    assert why(round_, before, asker, NOTHING_LEARNT) == why(other, after, asker, NOTHING_LEARNT)


@given(seeds, st.integers(2, 7))
def test_style_trust_and_uncited_history_leave_no_trace(seed, size):
    round_ = changed(draw_round(seed, size, 0), lambda *_: {"cites": False})
    round_ = round_.model_copy(update={"ledger": Ledger()})
    before, after = alike(round_, with_other_secrets(round_, seed, answers=False))
    assert before.view == after.view


@given(rounds)
def test_a_member_who_answers_in_secret_is_never_named_nor_is_an_uncited_item(round_):
    verdict = decide(round_)
    public = verdict.public + verdict.view.model_dump_json()
    for id_, member in round_.members.items():
        told = " ".join(why(round_, verdict, id_))
        for other, secret in round_.members.items():
            assert secret.named or other not in public + told
        assert all(item in member.ratings for item in HISTORY if item in told)
    citable = [it.ratings for it in round_.members.values() if it.named and it.cites]
    assert all(any(item in each for each in citable) for item in HISTORY if item in public)


def test_secret_answers_are_summed_up_from_four_and_open_ones_do_not_make_up_the_number():
    def public(secret):
        hidden = {f"s{n}": Member(ratings={"heat": 5, "up": 1}) for n in range(secret)}
        shown = {f"o{n}": {"heat": 5, "up": 2} for n in range(3)}
        return decide(round_of("heat up", **hidden, **shown)).public

    assert "secret answers put heat above up" in public(4)
    assert "secret answers put" not in public(3)
    assert "closed doors" in public(3)


def test_a_veto_or_a_limit_reads_the_same_whoever_it_came_from():
    views = []
    for who in ("ana", "bo"):
        for limit in ({"vetoes": ("saw",)}, {"avoids": ("horror",)}, {"max_minutes": 100}):
            about = {"items": {"saw": Item(tags=("horror",), minutes=103)}}
            members = {"ana": {"heat": 5, "up": 3, "saw": 5}, "bo": {"heat": 4, "up": 5}}
            members[who] = Member(ratings=members[who], named=True, **limit)
            views.append(decide(round_of("heat up saw", about=about, **members)).view)
    assert all(view == views[0] for view in views)
    assert views[0].debate[0].text == "saw was ruled out."


def test_why_does_not_show_how_secret_answers_ranked_the_other_options():
    told = []
    for third, fourth in ("cd", "dc"):
        secret = Member(ratings={"a": 5, "b": 4, third: 2, fourth: 1})
        round_ = round_of("a b c d", me=dict.fromkeys("abcd", 4), secret=secret)
        told.append(why(round_, decide(round_), "me"))
    assert told[0] == told[1]


def test_two_members_in_secret_still_get_a_reason():
    about = {"items": {"heat": Item(minutes=170), "alien": Item(minutes=117)}}
    ana, bo = Member(ratings={"heat": 5, "alien": 4}), Member(ratings={"heat": 1, "alien": 5})
    reasons = decide(round_of("heat alien", about=about, ana=ana, bo=bo)).view.reasons
    assert reasons[0] == "alien is 53 minutes shorter than heat."
