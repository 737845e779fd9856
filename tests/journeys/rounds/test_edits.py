"""The starter mends a slip."""

from tests.journeys.story import make_case, winner


async def edit(person, card, label, typed):
    form = await person.choose(await person.press(card, "More", "Edit an option"), label)
    return await person.fill(form, typed)


async def test_answers_and_cases_stay_with_a_corrected_option(stage, ana, bo):
    card = await ana.command("decide", options="Up, Aleins, Heat", topic="Firday", kind="film")
    await ana.choose(card, "Aleins")
    await bo.rate(card, {"Aleins": 5, "Up": 1})
    form = await bo.choose(await bo.press(card, "More", "Make a case"), "Aleins")
    await bo.fill(form, {"Aleins": "For", "Why?": "Ripley"})

    assert "answers stay" in await edit(ana, card, "Aleins", {"Title": "Aliens"})
    form = await ana.press(card, "More", "Edit the topic")
    await ana.fill(form, {"What are we deciding?": "Friday"})
    card = stage.latest("Friday")
    assert list(card.choices) == ["Up", "Aliens", "Heat"]
    assert "**Aliens** · edited, was “Aleins”" in card
    assert "Edited, was “Firday”" in card
    assert "**Aliens**: 👍 Ripley" in await ana.press(card, "Pros and cons")
    assert await ana.complete("me rate", "title", "alei") == ["Aliens"]
    await stage.wait(hours=1)
    assert winner(stage.latest(": Aliens\n")) == "Aliens"


async def test_an_edit_before_any_answer_leaves_no_mark(stage, ana):
    card = await ana.command("decide", options="amelie, Heat")
    await edit(ana, card, "amelie", {"Title": "Amélie"})
    assert "edited" not in stage.latest("**Amélie**")
    assert "already an option" in await edit(ana, card, "Heat", {"Title": "Amelie"})


async def test_a_proposal_is_reworded_only_until_someone_has_voted(stage, ana, bo):
    card = await ana.command("decide", options="Hall | 50 a month; Park | free", kind="proposal")
    await make_case(bo, card, "Hall", "For", "Cheap")
    await edit(ana, card, "Hall", {"Description": "500 a month"})
    await bo.choose(card, "Hall")
    assert "have voted" in await edit(ana, card, "Hall", {"Description": "5,000 a month"})
    form = await ana.press(card, "More", "Edit the topic")
    assert "have voted" in await ana.fill(form, {"What are we deciding?": "What to sell"})
    assert "**Hall** · edited\n  500 a month" in stage.latest("Hall")
