"""Answering, and changing a round while it is open."""

import pytest

from tests.journeys.story import (
    FILMS,
    LOVES_AMELIE,
    LOVES_HEAT,
    debate,
    propose,
    result,
    saying,
    winner,
)


async def test_the_card_shows_who_has_answered_and_never_what(stage, ana, bo):
    card = await ana.command("decide", options=FILMS)
    await ana.choose(card, "Heat")
    await bo.rate(card, LOVES_AMELIE)
    first = stage.messages()[0].text
    await ana.choose(card, "Alien")
    await bo.rate(card, LOVES_HEAT, secret=True)
    assert "Ana, Bo" in first
    assert stage.messages()[0].text == first


async def test_a_member_changes_their_answer_and_leaves(stage, ana):
    card = await ana.command("decide", options=FILMS)
    receipt = await ana.rate(card, LOVES_HEAT)
    receipt = await ana.fill(await ana.press(receipt, "Change my answer"), {"Alien": "Love it"})
    assert "**Alien**: Love it" in receipt
    assert "**Amélie**: Really not" in receipt
    assert "left this round" in await ana.press(card, "More", "Leave")
    assert "Nobody has answered" in stage.messages()[0]


async def test_a_long_list_is_rated_five_at_a_time(ana):
    card = await ana.command("decide", options="; ".join(f"Film, part {n}" for n in range(12)))
    form = await ana.press(card, "Rate")
    receipt = await ana.fill(form, dict.fromkeys(form.fields, "Fine"))
    second = await ana.press(receipt, "Rate more")
    assert len(form.fields) == len(second.fields) == 5
    assert not form.fields.keys() & second.fields.keys()
    receipt = await ana.fill(second, dict.fromkeys(second.fields, "Like it"))
    chosen = await ana.choose(await ana.press(receipt, "Change my answer"), "Film, part 11")
    assert list(chosen.fields) == ["Film, part 11"]


async def test_one_veto_rules_an_option_out_and_names_nobody(stage, ana, bo, cy):
    card = await ana.command("decide", options=FILMS)
    for person in (ana, bo):
        await person.rate(card, LOVES_HEAT)
    await cy.choose(await cy.press(card, "More", "Veto"), "Alien")
    receipt = await cy.choose(await cy.press(card, "More", "Veto"), "Heat")
    assert "**Heat**: Vetoed" in receipt
    assert "**Alien**: Vetoed" not in receipt
    await ana.decide_now(card)
    proposal = stage.latest("Proposal:")
    assert winner(proposal) == "Alien"
    assert "Heat was ruled out." in proposal
    assert "Cy" not in proposal


async def test_with_everything_vetoed_the_round_ends_kindly(stage, ana, bo):
    card = await ana.command("decide", options="Heat, Alien")
    for person, title in ((ana, "Heat"), (bo, "Alien")):
        await person.choose(await person.press(card, "More", "Veto"), title)
    await stage.wait(hours=1)
    assert "Undecided" in stage.messages()[0]
    assert "Ana" not in stage.latest("No pick this time")


async def test_a_late_option_can_win_but_not_on_its_proposers_word_alone(stage, ana, bo, cy):
    for seconded in (False, True):
        dull = [f"Dull {seconded} {number}" for number in range(7)]
        card = await ana.command("decide", options=", ".join(dull))
        for person in (ana, bo):
            await person.rate(card, dict.fromkeys(dull, 2))
        added = await cy.fill(
            await cy.press(card, "Add option"), {"What else could we pick?": "Ronin"}
        )
        await cy.fill(await cy.press(added, "Rate it"), {"Ronin": "Love it"})
        assert "**Ronin** · new" in stage.latest("Closes")
        if seconded:
            await bo.fill(await bo.press(card, "Rate"), {"Ronin": "Love it"})
        await ana.decide_now(card)
        assert (winner(result(stage)) == "Ronin") == seconded


async def test_an_option_is_not_added_twice(ana):
    card = await ana.command("decide", options=FILMS)
    form = await ana.press(card, "Add option")
    assert "already" in await ana.fill(form, {"What else could we pick?": " amelie"})


async def test_a_form_that_comes_too_late_is_told_so(stage, ana, bo, cy):
    card = await ana.command("decide", options=FILMS)
    early, late = await bo.press(card, "Rate"), await cy.press(card, "Rate")
    await ana.choose(await ana.press(card, "More", "Remove an option"), "Heat")
    receipt = await bo.fill(early, {"Heat": "Love it", "Alien": "Like it"})
    assert "removed" in receipt
    assert "**Alien**: Like it" in receipt
    await stage.wait(hours=1)
    assert "has closed" in await cy.fill(late, {"Amélie": "Love it"})
    assert winner(stage.latest("## Decided")) == "Alien"


async def test_two_rounds_in_one_channel_keep_their_answers_apart(stage, ana, bo):
    first = await ana.command("decide", topic="Friday", options=FILMS)
    second = await ana.command("decide", topic="Sunday", options=FILMS)
    form = await bo.press(first, "Rate")
    await bo.choose(second, "Alien")
    await bo.fill(form, {"Heat": "Love it", "Alien": "Really not"})
    await stage.wait(hours=1)
    assert winner(stage.latest("Friday\n## ")) == "Heat"
    assert winner(stage.latest("Sunday\n## ")) == "Alien"


async def test_the_starter_extends_and_cancels(stage, ana):
    card = await ana.command("decide", options=FILMS, closes="10m", when="1 day")
    await ana.choose(card, "Heat")
    for typed, cause in (
        ("19:00", "time zone"),
        ("0:05 UTC", "no later"),
        ("2d", "after the event"),
    ):
        form = await ana.press(card, "More", "Extend")
        assert cause in await ana.fill(form, {"By how long, or until when?": typed})
    form = await ana.press(card, "More", "Extend")
    assert "now closes" in await ana.fill(form, {"By how long, or until when?": "2 hours"})
    await stage.wait(hours=2, minutes=9)
    await ana.press(card, "More", "Cancel the round", "Yes, cancel it")
    await stage.wait(hours=1)
    (card,) = stage.messages()
    assert "cancelled" in card


@pytest.mark.usefixtures("polled")
async def test_two_secret_answers_get_a_reason_that_gives_neither_away(stage, ana, bo):
    said = []
    for answers in ((5, 4), (4, 5)):
        channel = stage.guild.create_text_channel(f"room-{answers[0]}")
        card = await ana.within(channel).command("decide", options=FILMS)
        for person, stars in zip((ana, bo), answers, strict=True):
            receipt = await person.rate(card, {"Heat": stars, "Alien": 2, "Amélie": 1}, secret=True)
            assert "in secret" in receipt
        await ana.decide_now(card)
        proposal = stage.latest("Proposal:", channel)
        assert winner(proposal) == "Heat"
        assert "Heat came out on top" in proposal
        said.append(proposal)
    for word in ("Ana", "Bo ", "Bo'", "love", "Love", "rather not"):
        assert not [screen for screen in said if word in screen]


async def test_a_secret_round_or_a_secret_proxy_is_never_quoted(stage, ana, bo, cy):
    form = await cy.press(await cy.command("proxy"), "Privacy")
    assert "Keeps all" in await cy.fill(
        form, {"Tick what you want": ["Keep all my answers secret"]}
    )
    answers = {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE}
    proposal = await propose(stage, answers, argued="Heat")
    assert "**Heat** · 2 love it\n" in proposal
    assert "Ana" in debate(stage)
    assert "Cy" not in proposal.text + debate(stage).text
    proposal = await propose(stage, {ana: LOVES_HEAT, bo: LOVES_AMELIE}, secret=True, argued="Heat")
    assert "love it" not in proposal
    assert "Ana" not in debate(stage)


async def test_a_mistake_in_decide_is_named_and_nothing_typed_is_lost(stage, ana):
    refusal = await ana.command("decide", options=FILMS, closes="soonish", picks=2, secret=True)
    assert refusal.private
    assert "“soonish”" in refusal
    form = await ana.press(refusal, "Edit and try again")
    card = await ana.fill(form, {"When do answers close?": "2 days"})
    assert "**Amélie**" in card
    assert "**Picking** 2" in card
    assert "All answers in this round are secret" in card
    assert "don't know the kind" in await ana.command("decide", options=FILMS, kind="opera")
    assert "no club called" in await ana.command("decide", options=FILMS, club="Nope")


async def test_the_first_clock_time_asks_for_a_time_zone(stage, ana):
    form = await ana.command("decide", options=FILMS, closes="friday 19:00")
    refusal = await ana.fill(form, {"Which time zone is that in?": "Atlantis"})
    form = await ana.press(refusal, "Give the time zone")
    card = await ana.fill(form, {"Which time zone is that in?": "berlin"})
    friday_at_six_utc = 1767376800
    assert f"<t:{friday_at_six_utc}:f>" in card
    card = await ana.command("decide", options=FILMS, closes="saturday 7pm")
    assert f"<t:{friday_at_six_utc + 86400}:f>" in card
    assert len(saying(stage, "Closes")) == 2
