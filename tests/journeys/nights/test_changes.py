"""A night whose plans change after its date was found."""

from datetime import timedelta

import pytest

from tests.journeys.nights.test_event import calendar_entry, events
from tests.journeys.rounds.test_confirming import limit, stock
from tests.journeys.rounds.test_dates import ask, pinged, settle, stamps, tick, wait_until
from tests.journeys.story import (
    FILMS,
    LOVES_AMELIE,
    LOVES_HEAT,
    debate,
    decide_now,
    propose,
    result,
    saying,
)


async def decide_what(person, date, options=""):
    return await person.fill(await person.press(date, "Decide what"), {"Options": options})


@pytest.mark.parametrize("is_picked", [False, True])
async def test_calling_a_date_off_ends_its_pick_and_event_and_tells_those_coming(
    stage, ana, bo, cy, is_picked
):
    await ana.command("decide", options="Hall; Park", kind="proposal")
    date, _ = await settle(stage, {ana: [3], bo: [3], cy: [1]})
    reply = await ana.press(date, "Add to calendar")
    assert (await calendar_entry(reply))["summary"] == "Get-together"
    await ana.press(reply, "Make a server event")
    card = await decide_what(bo, date, "Heat\nAlien")
    assert "Answer for me" in card.buttons
    if is_picked:
        await bo.choose(card, "Heat")
        await decide_now(stage, bo, card)
    await ana.press(date, "Call it off", "Yes, call it off")
    assert not events(stage)
    assert stage.latest("Called off: Heat" if is_picked else "Its date was called off")
    await wait_until(stage, stamps(date)[0])
    assert pinged(stage, "has been called off") == {ana.id, bo.id}
    assert not saying(stage, "Reminder:")


async def test_a_dates_shortlist_suits_those_coming_and_says_what_no_longer_does(
    stage, ana, bo, cy
):
    await cy.command("backlog add", title="Hive", players="2", kind="board-game")
    date, _ = await settle(stage, {ana: [3], bo: [3], cy: [3]}, needed=f"<@{cy.id}>")
    form = await ana.press(date, "Decide what")
    assert form.fields["Options"].get("required", True)
    await cy.command("backlog add", title="Coup", players="2-6", own=True)
    await bo.command("backlog add", title="Skull", players="3-6")
    card = await decide_what(ana, date)
    assert list(card.choices) == ["Coup", "Skull"]

    await ana.choose(card, "Skull")
    await cy.press(card, "Can't come")
    assert "Needed, and can't come now: Cy" in stage.latest("It's a date")
    for words in ("⚠️ no owner is coming", "⚠️ not for 2", "**Hive** · 2 players · added"):
        assert words in stage.latest("What shall we play")
    await stage.wait(hours=20)
    assert pinged(stage, "would love your say") == {bo.id}


async def test_a_round_begun_from_a_form_need_not_be_of_the_channels_last_kind(stage, ana, bo):
    await ana.command("decide", options="Pizza; Sushi", kind="restaurant")
    date, _ = await settle(stage, {ana: [3], bo: [3]})
    form = await bo.press(date, "Decide what")
    assert "What shall we watch?" in await bo.fill(form, {"Options": "Up\nHeat", "Kind": "movie"})
    form = await bo.command("decide")
    assert "What shall we read" in await bo.fill(form, {"Options": "Emma\nMort", "Kind": "book"})


async def test_a_night_at_the_weekend_is_not_put_on_sunday_unasked(admin):
    await admin.command("config set", setting="time-zone", value="London")
    which = await admin.command("decide", options="Up; Heat", when="this weekend")
    saturday = next(label for label in which.buttons if label.startswith("Saturday"))
    assert f"**For** {saturday}" in await admin.press(which, saturday)


async def test_a_date_is_not_called_the_largest_when_a_larger_has_passed(stage, ana, bo):
    card = await ask(stage, {ana: [1, 3]}, closes="2 days")
    await tick(bo, card, 1)
    await stage.wait(days=2)
    assert "best of the dates that are left" in stage.latest("It's a date")


async def test_answering_or_leaving_a_dates_pick_keeps_one_count_of_heads(stage, ana, bo, cy):
    date, _ = await settle(stage, {ana: [3], bo: [3], cy: [1]})
    card = await decide_what(ana, date, "Heat\nAlien")
    for person in (ana, bo, cy):
        await person.choose(card, "Heat")
    assert "still down as coming" in await bo.press(card, "More", "Leave")
    picked, date = await decide_now(stage, ana, card), stage.latest("It's a date")
    assert "**3 coming:** Ana, Bo, Cy" in picked
    assert "**3 coming:** Ana, Bo, Cy" in date
    assert "missed out" not in date.text + (await cy.command("proxy")).text
    await ana.press(date, "Call it off", "Yes, call it off")
    assert pinged(stage, "has been called off") == {ana.id, bo.id, cy.id}


async def test_a_vote_that_starts_late_ends_before_the_night_and_is_followed_by_its_reminder(
    stage, ana, bo, cy
):
    start = stage.env.now() + timedelta(hours=10)
    card = await ana.command("decide", options=FILMS, when="in 10 hours", closes="9 hours")
    for person, stars in {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE}.items():
        await person.rate(card, stars)
    await stage.wait(hours=9)
    assert stage.latest("Proposal: Heat")
    await wait_until(stage, start - timedelta(minutes=14))
    assert stage.latest("Decided: Heat")
    assert pinged(stage, "Reminder:") == {ana.id, bo.id, cy.id}


async def test_no_turn_is_promised_to_one_who_cannot_come_until_they_can(stage, ana, bo, cy):
    answers = {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE}
    await ana.press(await propose(stage, answers, when="in 2 days", argued="Heat"), "Lock in")
    assert "went your way, and that still counts" in await bo.press(result(stage), "Can't come")
    assert "remember" in result(stage)
    reply = await cy.press(result(stage), "Can't come")
    assert "earns no turn" in reply
    assert "earns no turn" in await cy.press(result(stage), "Why?")
    assert "gave way" not in result(stage).text + debate(stage).text
    await cy.press(reply, "I can come after all")
    assert "remember" in result(stage)


async def test_one_who_comes_after_all_is_told_in_private_of_a_pick_past_their_limits(
    stage, ana, bo
):
    await stock(ana, Heat=(170, "crime"), Up=(96, "animation"))
    await limit(bo, stay="2 hours")
    card = await ana.command("decide", options="Heat, Up", when="in 2 days")
    await bo.press(card, "Can't come")
    await ana.choose(card, "Heat")
    decided = await decide_now(stage, ana, card)
    assert "limits would have ruled out **Heat**" in await bo.press(decided, "I'm coming")
    assert "limit" not in result(stage).text + (await ana.press(decided, "I'm coming")).text


async def test_a_dates_reminder_names_whichever_pick_stands(stage, ana, bo):
    async def pick(title):
        card = await decide_what(ana, date, f"{title}\nAlien")
        await ana.choose(card, title)
        return await decide_now(stage, ana, card)

    date, _ = await settle(stage, {ana: [3], bo: [3]}, topic="Night in")
    heat = await pick("Heat")
    await wait_until(stage, stamps(date)[0] - timedelta(minutes=59))
    assert "**Heat**" in stage.latest("Reminder:")
    assert "Called off." in await ana.press(heat, "Call it off", "Yes, call it off")
    assert "**Night in**" in stage.latest("Reminder:")
    await pick("Jaws")
    assert "**Jaws**" in stage.latest("Reminder:")
    assert pinged(stage, "Reminder:") == {ana.id, bo.id}


async def test_one_who_comes_after_the_pick_is_told_that_their_answers_missed_it(stage, ana, bo):
    card = await ana.command("decide", options=FILMS, when="in 2 days")
    await bo.choose(card, "Alien")
    await bo.press(card, "Can't come")
    await ana.choose(card, "Heat")
    decided = await decide_now(stage, ana, card)
    assert "while your answers were set aside" in await bo.press(decided, "I'm coming")
    assert "No answer of yours counted" in await bo.press(decided, "Why?")
