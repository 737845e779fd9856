"""Ticks, and the proxy that comes back with a question."""

import re

import pytest

from tests.journeys.story import FILMS, decide_now, result, saying, winner

SIX = "Heat, Alien, Amélie, Ronin, Up, Jaws"
FEELINGS = ["Love it", "Like it", "Fine", "Rather not", "Really not"]


def asks(receipt):
    return set(FEELINGS) <= set(receipt.buttons)


async def make_case(person, card, title, text, side="For"):
    form = await person.choose(await person.press(card, "More", "Make a case"), title)
    await person.fill(form, {title: side, "Why?": text})


async def trust(person, other, level):
    form = await person.press(await person.command("proxy"), "Trust")
    await person.fill(form, {"Who?": [other.actor], "How far?": level})


async def test_the_menu_takes_several_ticks_and_never_calls_them_stars(ana):
    card = await ana.command("decide", options=FILMS)
    assert card.buttons == ["Rate", "Answer for me", "Add option", "More"]
    receipt = await ana.choose(card, "Heat", "Alien")
    assert "You'd be glad of **Heat**, **Alien**." in receipt
    assert "Love it" not in receipt
    assert "glad of **Amélie**." in await ana.choose(card, "Amélie")


async def test_a_tick_that_is_taken_back_takes_its_rating_along(ana):
    card = await ana.command("decide", options=FILMS)
    await ana.choose(card, "Heat")
    await ana.rate(card, {"Heat": 5, "Amélie": 1})
    receipt = await ana.choose(card, "Alien")
    assert "**Heat**: Love it" not in receipt
    assert "**Amélie**: Really not" in receipt


async def test_ticks_on_further_pages_add_to_those_on_the_card(ana):
    card = await ana.command("decide", options="; ".join(f"Film {n}" for n in range(30)))
    pages = await ana.choose(card, "Film 1", "More options…")
    receipt = await ana.choose(await ana.press(pages, "Next"), "Film 28")
    assert "glad of **Film 1**, **Film 28**." in receipt


async def test_a_proxy_asks_two_questions_and_more_only_when_pressed(stage, ana, bo, cy):
    card = await ana.command("decide", options=SIX)
    await ana.choose(card, "Heat", "Ronin", "Up")
    await bo.choose(card, "Alien", "Jaws", "Amélie")
    receipt = await cy.choose(card, "Heat", "Alien")
    for _ in range(2):
        assert asks(receipt)
        receipt = await cy.press(receipt, "Fine")
    assert not asks(receipt)
    assert not asks(await cy.choose(card, "Up"))
    assert asks(await cy.press(receipt, "Ask me more"))


async def test_a_strong_answer_is_asked_why_and_three_prompts_are_the_most(ana, bo):
    card = await ana.command("decide", options=SIX, kind="film")
    await ana.choose(card, "Heat", "Ronin", "Up")
    receipt = await bo.press(await bo.choose(card, "Alien", "Jaws"), "Really not")
    assert "What puts you off" in receipt
    assert {"Too long", "In my own words"} <= set(receipt.buttons)
    assert "Great with a crowd" not in receipt.buttons
    receipt = await bo.press(receipt, "Too long")
    assert "Really not (too long)" in receipt
    receipt = await bo.press(receipt, "Love it")
    assert "What do you love" not in receipt
    assert not asks(receipt)


async def test_a_reason_goes_with_the_rating_that_it_was_for(ana):
    card = await ana.command("decide", options=FILMS, kind="film")
    asked = await ana.rate(card, {"Heat": 1, "Alien": 4})
    assert "(too long)" in await ana.press(asked, "Too long")
    assert "(too long)" in await ana.rate(card, {"Alien": 3})
    asked = await ana.rate(card, {"Heat": 5})
    assert "too long" not in asked
    form = await ana.press(asked, "In my own words")
    assert "👍 The shoot-out" in await ana.fill(form, {"Why?": "The shoot-out"})


async def test_an_argument_changes_an_answer_and_the_pick_with_it(stage, ana, bo, cy):
    picks = []
    for listens in (False, True):
        channel = stage.guild.create_text_channel(f"room-{listens}")
        starter = ana.within(channel)
        card = await starter.command("decide", options="Heat, Alien", kind="film")
        asked = await ana.rate(card, {"Heat": 3, "Alien": 5})
        await ana.press(asked, "Great with a crowd")
        await bo.rate(card, {"Heat": 4, "Alien": 3})
        receipt = await cy.choose(card, "Heat")
        assert "Ana's proxy makes a case for Alien" in receipt
        assert "great with a crowd" in receipt.text.lower()
        if listens:
            await cy.press(receipt, "Like it")
        picks.append(winner(await decide_now(stage, starter, card)))
    assert picks == ["Heat", "Alien"]
    assert "Cy heard an argument about Alien, and moved to “Like it”." in result(stage, channel)


async def test_trust_chooses_whose_argument_a_member_hears(stage, ana, bo, cy):
    card = await ana.command("decide", options="Heat, Alien")
    for person, text in ((ana, "The cat survives"), (bo, "Nobody can hear you scream")):
        await person.choose(card, "Alien")
        await make_case(person, card, "Alien", text)
    await stage.join("Di").choose(card, "Heat")
    for friend, other, heard in ((ana, bo, "The cat"), (bo, ana, "Nobody can hear")):
        await trust(cy, friend, "Completely")
        await trust(cy, other, "Not much")
        assert heard in await cy.choose(card, "Heat")


async def test_any_answer_in_a_long_list_can_be_changed(ana):
    card = await ana.command("decide", options=f"{SIX}, Brazil, Fargo")
    receipt = await ana.choose(card, "Fargo")
    assert "Fargo" in (await ana.press(card, "Rate")).fields
    form = await ana.choose(await ana.press(receipt, "Change my answer"), "Fargo")
    assert "**Fargo**: Rather not" in await ana.fill(form, {"Fargo": "Rather not"})
    assert "Rather not" not in await ana.choose(card, "Fargo")


async def test_a_second_veto_says_that_it_lifts_the_first(ana):
    card = await ana.command("decide", options=FILMS)
    await ana.choose(await ana.press(card, "More", "Veto"), "Heat")
    second = await ana.choose(await ana.press(card, "More", "Veto"), "Alien")
    assert "You no longer veto **Heat**." in second
    assert "You no longer veto **Alien**." in await ana.choose(card, "Alien")


async def test_a_form_and_a_standing_are_the_same_whatever_was_said_in_secret(stage, ana, bo, cy):
    seen = set()
    for hated in ("Heat", "Up", "Jaws"):
        starter = ana.within(stage.guild.create_text_channel("room"))
        card = await starter.command("decide", options=SIX)
        await cy.rate(card, {"Alien": 5})
        more = await bo.press(card, "More", "Answer in secret", "Rate")
        receipt = await bo.fill(more, {})
        form = await bo.choose(
            await bo.press(await bo.choose(card, "Alien"), "Change my answer"), hated
        )
        assert "in secret" in receipt
        assert "in secret" in await bo.fill(form, {hated: "Really not"})
        await bo.choose(await bo.press(card, "More", "Veto"), hated)
        asked = tuple((await ana.press(card, "Rate")).fields)
        await ana.choose(card, "Alien")
        assert winner(await decide_now(stage, starter, card)) == "Alien"
        await stage.wait(hours=1)
        seen.add((asked, (await starter.command("proxy")).text))
    assert len(seen) == 1


async def test_a_lunch_group_is_remembered_and_asked_in_private_how_it_was(stage, ana, bo):
    for day in range(4):
        card = await ana.command("decide", options="Pizza, Sushi, Curry", kind="restaurant")
        receipts = [await ana.choose(card, "Sushi", "Curry"), await bo.choose(card, "Sushi")]
        if day >= 2:
            assert all("How was **" in receipt for receipt in receipts)
            assert "Thanks" in await ana.press(receipts[0], "🙂 Liked it")
            assert "How was" not in await bo.press(receipts[1], "I wasn't there")
        await stage.wait(hours=2)
        await stage.wait(hours=22)
    assert len(saying(stage, "How was")) == 1  # Nobody could know that it would be daily.
    card = await ana.command("decide", options="Pizza, Curry")
    assert "what you've said" in await bo.press(card, "Answer for me")
    assert "don't know your taste" in await stage.join("Di").press(card, "Answer for me")
    await ana.press(card, "Answer for me")
    assert winner(await decide_now(stage, ana, card)) == "Curry"


@pytest.mark.parametrize(
    "options", ["300 €; 450,50 €", "Friday 19:00; Sat 7pm; next Sunday", "20; 50", "Yes; No"]
)
async def test_dates_and_budgets_in_a_games_channel_are_not_taken_for_games(stage, ana, options):
    await ana.command("club create", name="Games", kind="board-game")
    card = await ana.command("decide", options=options)
    first = next(iter(card.choices))
    for member in (ana, stage.join("Bo"), stage.join("Cy")):  # A proposal takes three votes.
        await member.choose(card, first)
    await ana.decide_now(card)
    assert re.search(rf"(Decided|Chosen): {re.escape(first)}", stage.latest("## ").text)
    await stage.wait(days=3)
    assert not saying(stage, "How was")
    assert first not in await ana.command("suggest")
    assert not await ana.complete("me rate", "title", first)
    assert "board game ledger" in await ana.command("decide", options="Azul, Root")
