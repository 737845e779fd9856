"""A night whose plans change after its date was found."""

import pytest

from tests.journeys.nights.test_event import calendar_entry, events
from tests.journeys.rounds.test_dates import ask, pinged, settle, stamps, tick, wait_until
from tests.journeys.story import decide_now, saying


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
    await ana.press(date, "Call it off", "Yes, undo it")
    assert not events(stage)
    assert stage.latest("Called off: Heat" if is_picked else "Its date was called off")
    await wait_until(stage, stamps(date)[0])
    assert pinged(stage, "has been called off") == {ana.id, bo.id}
    assert not saying(stage, "starts <t:")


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
