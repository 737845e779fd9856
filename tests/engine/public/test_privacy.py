"""Two worlds that differ in one member's private facts look the same to everyone else."""

from random import Random

import pytest
from hypothesis import given

from engine import Item, Member, Style, best_argument, decide, why
from tests.engine.clubs import PRIVATE, any_ballot, draw_night
from tests.engine.groups import (
    HISTORY,
    PUSHY,
    any_style,
    any_trusts,
    changed,
    round_of,
    rounds,
    stars_for,
)

ZED, ASKER = "Who0x", "Who1x"


def other_world(round_, seed, *, restyled):
    """Zed's history, trust, limits, vetoes and secret answers, now and in the past, are redrawn."""
    random, zed = Random(-seed), round_.members[ZED]
    tonight = {id_: stars for id_, stars in zed.ratings.items() if id_ in round_.options}
    ballot = any_ballot(random, list(round_.options), random.choice(["ticks", "rates", "some"]))
    fields = (
        {"ratings": tonight, "vetoes": ballot["vetoes"]} if zed.named else ballot | {"swayed": {}}
    )
    fields |= {
        "ratings": fields["ratings"] | stars_for(random, PRIVATE, 0.6),
        "seen": stars_for(random, round_.options, 0.3),
        "trusts": any_trusts(random, round_.members),
        "style": any_style(random) if restyled else zed.style,
    }

    def redrawn(earlier):
        answer = earlier.answers.get(ZED)
        if answer is None or answer.named:
            return earlier
        answer = answer.model_copy(update=any_ballot(random, list(earlier.options), "rates"))
        return earlier.model_copy(update={"answers": earlier.answers | {ZED: answer}})

    other = changed(round_, lambda id_, _: fields if id_ == ZED else {})
    past, ledger = tuple(map(redrawn, round_.past)), round_.ledger
    if past:  # Everyone's credit follows from the guesses that were made for Zed.
        credit = {id_: random.uniform(-1, 1) for id_ in ledger.credit}
        ledger = ledger.model_copy(update={"credit": credit})
    return other.model_copy(update={"past": past, "ledger": ledger})


def worlds(count, *, restyled):
    for seed in range(count):
        night = draw_night(seed, 3 + seed % 4, secret=seed % 2)
        night = changed(night, lambda id_, _: {"cites": False} if id_ == ZED else {})
        yield night, other_world(night, seed, restyled=restyled)


def outcome(verdict):
    return (
        verdict.ranking[: len(verdict.winners) + 1],
        verdict.ruled_out,
        verdict.confirmation.contested,
    )


def test_where_the_outcome_is_the_same_so_are_the_public_view_and_anothers_why():
    compared = 0
    for one, other in worlds(70, restyled=True):
        before, after = decide(one), decide(other)
        if outcome(before) == outcome(after):
            compared += 1
            assert before.view == after.view, one.seed
            assert why(one, before, ASKER) == why(other, after, ASKER), one.seed
    assert compared >= 30


def test_the_argument_that_a_member_hears_is_the_same_in_both_worlds():
    heard = 0
    for one, other in worlds(50, restyled=False):
        for option in one.options[:2]:
            pitch = best_argument(one, ASKER, option)
            assert pitch == best_argument(other, ASKER, option), one.seed
            heard += pitch is not None
    assert heard >= 40


@given(rounds)
def test_a_member_who_answers_in_secret_is_never_named_nor_is_an_uncited_item(round_):
    verdict = decide(round_)
    public = verdict.public + verdict.view.model_dump_json()
    told = " ".join(why(round_, verdict, ZED))
    for other, secret in round_.members.items():
        assert secret.named or other not in public + told
    citable = [it.ratings for it in round_.members.values() if it.named and it.cites]
    assert all(any(item in each for each in citable) for item in HISTORY if item in public + told)


def test_secret_answers_are_summed_up_from_four_and_open_ones_do_not_make_up_the_number():
    def public(secret):
        hidden = {f"s{n}": Member(ratings={"heat": 5, "up": 1}) for n in range(secret)}
        shown = {f"o{n}": {"heat": 5, "up": 2} for n in range(3)}
        return decide(round_of("heat up", **hidden, **shown)).public

    assert "secret answers lean towards heat" in public(4)
    assert "secret answers lean" not in public(3)
    assert "Secret answers count in full" in public(3)


@pytest.mark.parametrize(("stars", "tied"), [(5, True), (4, False)])
def test_a_tie_does_not_give_away_a_lone_secret_answer(stars, tied):
    bo = Member(ratings={"heat": 2, "up": stars})
    verdict = decide(round_of("heat up", ana={"heat": 5, "up": 2}, bo=bo))
    heat, up = (verdict.graph.arguments[option]["strength"] for option in ("heat", "up"))
    assert (heat == pytest.approx(up)) == tied
    assert "lots" not in verdict.public


def test_lots_do_not_tell_whether_something_private_split_an_open_tie():
    views, gaps = [], []
    for style in (Style(), PUSHY):
        ana = Member(ratings={"heat": 5, "up": 2}, style=style, named=True)
        rounds_ = (
            round_of("heat up", about={"seed": n}, ana=ana, bo={"heat": 2, "up": 5})
            for n in range(9)
        )
        verdicts = {each.facts.seed: each for each in map(decide, rounds_)}
        views.append({n: it.view for n, it in verdicts.items() if it.winners == ["heat"]})
        strengths = verdicts[0].graph.arguments
        gaps.append(abs(strengths["heat"]["strength"] - strengths["up"]["strength"]) > 1e-9)
    assert gaps == [False, True]
    assert views[0]
    assert views[0].items() <= views[1].items()


def test_a_veto_or_a_limit_reads_the_same_whoever_it_came_from():
    views = []
    for who in ("ana", "bo"):
        for limit in ({"vetoes": ("saw",)}, {"avoids": ("horror",)}, {"max_minutes": 100}):
            about = {"items": {"saw": Item(tags=("horror",), minutes=103)}}
            members = {"ana": {"heat": 5, "up": 3, "saw": 5}, "bo": {"heat": 4, "up": 5}}
            members[who] = Member(ratings=members[who], named=True, **limit)
            views.append(decide(round_of("heat up saw", about=about, **members)).view)
    assert all(view == views[0] for view in views)
    assert "saw was ruled out." in views[0].notes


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
    assert "alien is 53 minutes shorter than heat." in reasons
