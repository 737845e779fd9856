"""Rounds for the engine's tests: small ones written out, and arbitrary ones drawn."""

from random import Random

from hypothesis import strategies as st

from engine import Case, Item, Ledger, Member, Round, Style

PUSHY = Style(competing=1, accommodating=-1)
YIELDING = Style(accommodating=1, competing=-1)
HISTORY = [f"Old{number}" for number in range(6)]


def round_of(options, *, about=None, **members):
    """Members are given as their ratings or as a `Member`. `about` sets other fields."""
    members = {
        id_: member if isinstance(member, Member) else Member(ratings=member, named=True)
        for id_, member in members.items()
    }
    return Round(options=tuple(options.split()), members=members, **about or {})


def changed(round_, change):
    """The round with `change(id, member)`, a dict of fields, applied to every member."""
    members = {id_: it.model_copy(update=change(id_, it)) for id_, it in round_.members.items()}
    return round_.model_copy(update={"members": members})


def stars_for(random, items, share=1.0):
    return {item: float(random.randint(1, 5)) for item in items if random.random() < share}


def any_style(random):
    return Style(**{mode: random.randint(-1, 1) for mode in Style.model_fields})


def any_trusts(random, ids):
    return {id_: random.random() for id_ in ids if random.random() < 0.4}


def draw_round(seed, size, secret):
    """The first `secret` members answer in secret."""
    random = Random(seed)
    options = [f"Opt{number}" for number in range(random.randint(1, 6))]
    ids = [f"Who{number}x" for number in range(size)]
    share = random.choice([0.3, 0.6, 1])
    members = {
        id_: Member(
            ratings=stars_for(random, options, share) | stars_for(random, HISTORY, 0.5),
            favourite=random.choice(options) if random.random() < 0.15 else None,
            seen=stars_for(random, options, 0.1),
            style=any_style(random),
            trusts=any_trusts(random, ids),
            named=place >= secret,
            cites=random.random() < 0.6,
            vetoes=options[-1:] if len(options) > 2 and random.random() < 0.05 else (),
        )
        for place, id_ in enumerate(ids)
    }
    cases = []
    for number in range(random.choice([0, 0, 2, 4])):
        side = {random.choice(["for", "against"]): random.choice(options + [c.id for c in cases])}
        by, *agreed = random.sample(ids, random.randint(1, size))
        cases.append(Case(id=f"c{number}", by=by, text=f"Text{number}", agreed=agreed, **side))
    credit = {id_: random.uniform(-1, 1) for id_ in ids if seed % 2}
    return Round(
        options=options,
        members=members,
        items={
            id_: Item(tags=[random.choice("ab")], minutes=random.randint(80, 180))
            for id_ in options + HISTORY
        },
        cases=cases,
        picks=random.choice([1, 1, 1, 2]),
        seed=seed,
        keeps_ledger=seed % 9 > 0,
        ledger=Ledger(credit=credit, purse=random.random()),
    )


seeds = st.integers(0, 10**6)
rounds = st.builds(draw_round, seeds, st.integers(1, 9), st.sampled_from([0, 0, 2, 5]))
