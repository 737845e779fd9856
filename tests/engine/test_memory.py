import pytest

from engine import Answer, Item, Member, PastRound, Reason, decide, learn, shortlist, suggest
from engine.taste.suggestions import Candidate
from tests.engine.groups import round_of

ITEMS = {
    "heat": Item(tags=("crime",), minutes=170, year=1995),
    "ronin": Item(tags=("crime",), minutes=122, year=1998),
    "up": Item(tags=("family",), minutes=96, year=2009),
    "babe": Item(tags=("family",), minutes=91, year=1995),
    "solaris": Item(tags=("space",), minutes=167, year=1972),
    "moon": Item(tags=("space",), minutes=97, year=2009),
}
REASONS = {
    "long": Reason(text="too long", favours=False, fact="minutes"),
    "old": Reason(text="too old", favours=False, fact="year"),
    "genre": Reason(text="not my genre", favours=False, fact="tags"),
}


def earlier(options, when=None, **answers):
    return PastRound(options=tuple(options.split()), answers=answers, when=when)


def verdict(options, *past, **members):
    about = {"items": ITEMS, "reasons": REASONS, "past": past}
    return decide(round_of(options, about=about, **members or {"me": Member()}))


def lead(options, *past, **members):
    """How far the first option is above the second, for me."""
    first, second = verdict(options, *past, **members).estimates["me"].values()
    return first - second


PIZZA = earlier("pizza sushi", me=Answer(favourite="pizza"))
SUSHI = earlier("pizza sushi", me=Answer(favourite="sushi"))
OTHER = earlier("tea coffee", me=Answer(favourite="tea"))


def test_a_proxy_answers_from_past_ticks_which_add_up_and_fade():
    once = lead("pizza sushi", PIZZA)
    assert lead("pizza sushi", PIZZA, PIZZA) > once > lead("pizza sushi", PIZZA, *[OTHER] * 40) > 0
    assert lead("pizza sushi", SUSHI, PIZZA) > 0 > lead("pizza sushi", PIZZA, SUSHI)


def test_a_past_answer_is_weaker_than_a_lasting_rating_and_than_tonights():
    about = {"past": (earlier("pizza sushi", me=Answer(ratings={"pizza": 1, "sushi": 5})),)}
    for me in (Member(seen={"pizza": 5, "sushi": 1}), Member(favourite="pizza")):
        round_ = round_of("pizza sushi", about=about | {"repeats": True}, me=me)
        assert decide(round_).winners == ["pizza"]


def test_a_remembered_wish_that_was_just_granted_waits_behind_an_untried_option():
    def winner(won_ago):
        about = {"past": (PIZZA,) * 5, "items": {"pizza": Item(won_ago=won_ago)}, "repeats": True}
        return decide(round_of("pizza curry", about=about, me=Member())).winners

    assert (winner(1), winner(6)) == (["curry"], ["pizza"])


def test_past_answers_reach_the_engine_through_learn_too():
    round_ = round_of("pizza sushi", me=Member())
    assert decide(round_, learn(past=[SUSHI])).estimates == verdict("pizza sushi", SUSHI).estimates


def test_past_answers_carry_over_to_items_with_the_same_tags():
    assert lead("heat up", earlier("ronin babe", me=Answer(favourite="ronin"))) > 0.5


def test_a_newcomer_is_guessed_like_those_whom_they_trust():
    past = earlier("pizza sushi", x=Answer(favourite="pizza"), y=Answer(favourite="sushi"))
    trusting = Member(trusts={"x": 1, "y": 0})
    assert lead("pizza sushi", past, me=trusting, x=Member(), y=Member()) > 0.5


@pytest.mark.parametrize(
    ("reason", "of", "options"),
    [
        ("long", "heat", "moon solaris"),
        ("old", "heat", "moon solaris"),
        ("genre", "heat", "up ronin"),
    ],
)
def test_a_reason_lowers_the_guess_for_other_items_that_share_its_fact(reason, of, options):
    plain = Answer(ratings={of: 2})
    reasoned = Answer(ratings={of: 2}, reasons={of: reason})
    before, after = (lead(options, earlier(f"{of} babe up", me=each)) for each in (plain, reasoned))
    assert after > before + 0.5


def test_a_proxy_raises_an_old_concern_but_not_against_its_members_tick():
    past = earlier("heat up", me=Answer(favourite="up", reasons={"heat": "long"}))

    def raised(me):
        evidence = verdict("moon solaris", past, me=me).evidence
        return [(each.option, each.reason) for each in evidence if each.reason]

    assert raised(Member()) == raised(Member(favourite="moon")) == [("solaris", "long")]
    assert raised(Member(favourite="solaris")) == []


def test_past_answers_are_counterexamples_and_defences_and_say_where_they_are_from():
    may = earlier(
        "ronin up babe",
        "in May",
        cy=Answer(favourite=("up", "babe"), named=True),
        di=Answer(ratings={"ronin": 5}),
    )
    found = verdict("heat moon", OTHER, may, cy=Member(favourite="moon"), di={"heat": 5}).evidence

    attack, defence = (each for each in found if each.item == "ronin")
    assert (attack.by, attack.mark, attack.stars) == ("cy", "blank", None)
    assert (attack.option, attack.past, attack.when) == ("heat", 1, "in May")
    assert (defence.by, defence.stars, found[defence.answers]) == ("di", 5, attack)


def test_a_past_veto_counts_against_an_option_and_is_never_evidence():
    found = verdict("pizza sushi", earlier("pizza sushi", me=Answer(vetoes=("pizza",), named=True)))
    assert (found.winners, found.evidence) == (["sushi"], [])


@pytest.mark.parametrize(("liked", "other"), [("ronin", "babe"), ("babe", "ronin")])
def test_what_the_group_is_offered_follows_open_answers_only(liked, other):
    knowledge, members = learn(items=ITEMS), {"me": Member()}
    backlog = [Candidate(id_, ITEMS[id_]) for id_ in ("heat", "up")]
    alike = {"ronin": "heat", "babe": "up"}[liked]

    def offered(**how):
        past = [earlier(f"{liked} {other}", me=Answer(favourite=liked, **how))] if how else []
        return (
            shortlist(knowledge, members, backlog, 1, repeats=False, seed=0, past=past),
            *(
                suggest(knowledge, members, 1, past=past, private=private)[0].item
                for private in (False, True)
            ),
        )

    assert offered(named=True) == ([alike], liked, liked)
    assert offered(named=False) == (*offered()[:2], liked)
