"""Untidy rounds of a club with a past: ticks, partial answers, reasons, vetoes and rejections."""

from random import Random

from engine import Answer, Case, Item, Ledger, Member, PastRound, Reason, Round
from tests.engine.groups import any_style, any_trusts, stars_for

FILMS = [f"Film{number}" for number in range(9)]
PRIVATE = [f"Own{number}" for number in range(5)]
REASONS = {
    "long": Reason(text="too long", favours=False, fact="minutes"),
    "old": Reason(text="too old", favours=False, fact="year"),
    "genre": Reason(text="not my genre", favours=False, fact="tags"),
    "seen": Reason(text="seen it", favours=False, fact="seen"),
    "crowd": Reason(text="great with a crowd", favours=True),
}


def any_ballot(random, options, habit):
    ticks = random.sample(options, random.randint(1, min(3, len(options))))
    ticks = ticks if habit in ("ticks", "both") else []
    ratings = stars_for(random, options, {"rates": 1, "some": 0.4, "both": 0.3}.get(habit, 0))
    reasons = {
        option: "crowd" if stars > 3 else random.choice(["long", "old", "genre", "seen"])
        for option, stars in (dict.fromkeys(ticks, 4) | ratings).items()
        if stars != 3 and random.random() < 0.12
    }
    vetoes = [random.choice(options)] if random.random() < 0.06 else []
    return {
        "favourite": tuple(ticks),
        "ratings": ratings,
        "reasons": reasons,
        "vetoes": tuple(vetoes),
    }


def draw_night(seed, size, secret=0):
    """The first `secret` members answer in secret."""
    random = Random(seed)
    ids = [f"Who{number}x" for number in range(size)]
    habits = random.choice([["ticks"], ["rates"], ["ticks", "rates", "some", "both", "silent"]])
    past = []
    for week in range(random.choice([0, 2, 5])):
        options = random.sample(FILMS, 4)
        answers = {
            id_: Answer(
                **any_ballot(random, options, random.choice(habits)), named=random.random() < 0.9
            )
            for id_ in ids
            if random.random() < 0.9
        }
        past.append(
            PastRound(options=options, picks=options[:1], answers=answers, when=f"in week{week}")
        )
    options = random.sample(FILMS, random.randint(1, 5))
    members = {}
    for place, id_ in enumerate(ids):
        ballot = any_ballot(random, options, random.choice(habits))
        swayed = {each: random.choice(ids) for each in ballot["ratings"] if random.random() < 0.05}
        ballot["ratings"] |= stars_for(random, PRIVATE, 0.3)
        members[id_] = Member(
            **ballot,
            swayed=swayed,
            seen=stars_for(random, options, 0.1),
            style=any_style(random),
            trusts=any_trusts(random, ids),
            named=place >= secret,
            cites=random.random() < 0.4,
            max_minutes=165 if random.random() < 0.03 else None,
        )
    cases = []
    for number in range(random.choice([0, 0, 1, 4])):
        side = {random.choice(["for", "against"]): random.choice(options + [c.id for c in cases])}
        by, *agreed = random.sample(ids, random.randint(1, size))
        cases.append(Case(id=f"c{number}", by=by, text=f"Text{number}", agreed=agreed, **side))
    items = {
        id_: Item(
            tags=[random.choice(["crime", "comedy"])],
            minutes=random.randint(80, 180),
            year=random.randint(1950, 2020),
            players=(20, 30) if random.random() < 0.02 else None,
            added_by=ids[-1] if random.random() < 0.05 else None,
            won_ago=random.choice([1, 2, None, None, None, None]),
        )
        for id_ in FILMS + PRIVATE
    }
    credit = {id_: random.uniform(-1, 1) for id_ in ids if past or seed % 2}
    return Round(
        options=options,
        members=members,
        items=items,
        cases=cases,
        reasons=REASONS,
        past=past,
        rejected=options[:1] if random.random() < 0.15 else (),
        picks=random.choice([1, 1, 1, 1, 2]),
        seed=seed,
        keeps_ledger=seed % 9 > 0,
        ledger=Ledger(credit=credit, purse=random.random()),
    )
