"""Two worlds that differ only in private facts put the same questions to a member."""

from random import Random

from hypothesis import given

from engine import (
    Answer,
    Item,
    Ledger,
    Member,
    PastRound,
    Reason,
    Round,
    decide,
    learn,
    next_question,
    questions_for,
)
from tests.engine.groups import any_style, any_trusts, seeds, stars_for

OPTIONS = tuple(f"option {number}" for number in range(7))
HISTORY = tuple(f"old {number}" for number in range(5))
OPEN, SECRET = ("open 1", "open 2"), ("secret 1", "secret 2", "secret 3")
EVERYONE = ("me", *OPEN, *SECRET)
REASONS = {"long": Reason(text="too long", favours=False, fact="minutes")}


def ballot(public, private, id_, options):
    """An open answer is the same in both worlds, but for its veto. Mine is the same in all."""
    random = private if id_ in SECRET else public
    hidden = public if id_ == "me" else private
    return {
        "favourite": random.sample(options, random.randint(0, 3)),
        "ratings": stars_for(random, options, 0.3),
        "reasons": {random.choice(options): "long"},
        "vetoes": hidden.sample(options, hidden.randint(0, 1)),
        "named": public.random() < 0.5 if id_ == "me" else id_ in OPEN,
    }


def member(public, private, id_):
    fields, hidden = ballot(public, private, id_, OPTIONS), public if id_ == "me" else private
    # Three raters, of whom one may be me, are too few to pool.
    has_history = id_ in ("me", "open 1", "secret 1")
    fields["ratings"] |= stars_for(hidden, HISTORY, 0.6 * has_history)
    return Member(
        seen=stars_for(hidden, OPTIONS, 0.4 * has_history),
        avoids=hidden.choice([(), (), ("a",)]),
        max_minutes=hidden.choice([None, None, 150]),
        style=any_style(hidden),
        trusts=any_trusts(hidden, EVERYONE),
        **fields,
    )


def world(seed, secrets):
    public, private = Random(seed), Random(secrets)
    past = []
    for _ in range(public.randint(0, 3)):
        options = public.sample(OPTIONS + HISTORY, 5)
        answers = {id_: Answer(**ballot(public, private, id_, options)) for id_ in EVERYONE}
        feedback = stars_for(private, OPEN + SECRET)
        past.append(
            PastRound(options=options, picks=options[:1], answers=answers, feedback=feedback)
        )
    items = {
        id_: Item(tags=public.sample("abc", 1), minutes=public.randint(80, 180))
        for id_ in OPTIONS + HISTORY
    }
    items[OPTIONS[-1]] = Item(added_by=public.choice([None, "open 1"]))
    return Round(
        options=OPTIONS,
        members={id_: member(public, private, id_) for id_ in EVERYONE},
        items=items,
        reasons=REASONS,
        past=past,
        picks=public.choice([1, 2]),
        ledger=Ledger(credit={id_: private.uniform(-1, 1) for id_ in EVERYONE}),
    )


def asked(round_):
    order = questions_for(round_, "me")
    assert order == decide(round_).questions["me"]
    knowledge = learn({id_: each.seen for id_, each in round_.members.items()}, round_.items)
    return order, next_question(round_, "me"), questions_for(round_, "me", knowledge)


@given(seeds, seeds, seeds)
def test_nobodys_private_facts_change_what_i_am_asked(seed, one, other):
    assert asked(world(seed, one)) == asked(world(seed, other))


def test_secret_answers_count_once_four_others_have_given_them():
    def last(secret):
        flop = Member(ratings={"option 3": 1})
        members = {f"m{number}": flop for number in range(secret)} | {"me": Member()}
        return questions_for(Round(options=OPTIONS, members=members), "me")[-1]

    assert last(4) == "option 3" != last(3) == last(0)
