"""What is refused is offered back, and what is in doubt is asked about."""

from bot.asking import ask
from bot.services.members import importing
from tests.journeys.story import FILMS

STAY, AVOID = "The longest you can stay", "Tags to avoid"


def values(form):
    return {label: control.get("value") for label, control in form.fields.items()}


async def test_a_refused_form_comes_back_as_it_was_filled_in_across_restarts(stage, ana):
    form = await ana.press(await ana.command("proxy"), "Limits")
    await stage.restart()
    refusal = await ana.fill(form, {STAY: "ages", AVOID: "gore, war"})
    await stage.restart()
    form = await ana.press(refusal, "Edit and try again")
    assert values(form) == {STAY: "ages", AVOID: "gore, war"}
    refusal = await ana.fill(form, {STAY: "yonks"})
    form = await ana.press(refusal, "Edit and try again")
    assert values(form) == {STAY: "yonks", AVOID: "gore, war"}
    assert "nothing longer than 2 hours, no gore" in await ana.fill(form, {STAY: "2 hours"})


async def test_choices_come_back_with_the_text(stage, ana, bo):
    card = await ana.command("decide", options=FILMS)
    form = await bo.choose(await bo.press(card, "More", "Make a case"), "Heat")
    refusal = await bo.fill(form, {"Heat": "Against", "Why?": "  "})
    form = await bo.press(refusal, "Edit and try again")
    assert [each["label"] for each in form.fields["Heat"]["options"] if each["default"]] == [
        "Against"
    ]
    assert "Too long" in await bo.fill(form, {"Why?": "Too long"})


async def test_a_refused_command_comes_back_as_a_form_and_keeps_its_other_arguments(ana):
    refusal = await ana.command(
        "backlog add", title="Azul", players="a few", minutes=45, kind="board-game"
    )
    form = await ana.press(refusal, "Edit and try again")
    assert (values(form)["Title"], values(form)["Players"]) == ("Azul", "a few")
    added = await ana.fill(form, {"Players": "2-4"})
    assert "2–4 players" in added
    assert "45 min" in added


async def test_the_argument_at_fault_is_in_the_form_however_many_there_are(stage, ana):
    typed = {"options": FILMS, "closes": "1h", "when": "2 days", "picks": 2, "kind": "film"}
    refusal = await ana.command("decide", topic="Friday", club="Nope", **typed)
    await ana.fill(await ana.press(refusal, "Edit and try again"), {"Club": ""})
    assert "**Picking** 2" in stage.latest("Friday")


async def test_a_form_that_follows_a_form_is_one_tap_away(ana):
    refusal = await ana.command("backlog import", club="Nope")
    panel = await ana.fill(await ana.press(refusal, "Edit and try again"), {"Club": ""})
    form = await ana.press(panel, "Open the form")
    assert "Added 2 titles" in await ana.fill(form, {"Titles": "Heat\nAlien"})


async def test_drafts_expire_and_the_text_of_an_old_form_is_quoted(stage, ana):
    refusal = await ana.command("decide", options=FILMS, closes="soonish")
    form = await ana.press(refusal, "Edit and try again")
    await stage.wait(days=1, minutes=1)
    assert "expired" in await ana.press(refusal, "Edit and try again")
    assert f"> {FILMS}" in await ana.fill(form, {})


async def test_each_question_takes_one_tap_and_the_command_carries_on(stage, ana):
    await ana.command("backlog add", title="Amélie", kind="film")
    first = await ana.command("backlog add", title="Amelei or Up")
    await stage.restart()
    second = await ana.press(first, "Two titles")
    assert (second.private, "Amelei" in second) == (True, True)
    assert "1 title" in await ana.command("backlog list")
    assert "It now lists 2" in await ana.press(second, "Amélie")


async def test_a_question_about_a_file_needs_no_second_upload(ana, monkeypatch):
    keep = importing.keep

    async def doubtful(*arguments, **more):
        ask("Yours?", {"Mine": True})
        return await keep(*arguments, **more)

    monkeypatch.setattr(importing, "keep", doubtful)
    question = await ana.command("me import", file=("r.csv", b"title,rating\nHeat,5\nUp,2\n"))
    assert "2 ratings" in await ana.choose(await ana.press(question, "Mine"), "Film")


async def test_a_draft_is_used_once_however_many_forms_are_open(ana):
    refusal = await ana.command("backlog add", title="Azul", players="a few")
    first, second = [await ana.press(refusal, "Edit and try again") for _ in range(2)]
    assert "Added to" in await ana.fill(first, {"Players": "2"})
    assert "dealt with already" in await ana.fill(second, {"Players": "3"})


async def test_two_titles_that_are_listed_together_on_purpose_raise_no_question(ana):
    card = await ana.command("decide", options="Alien, Aliens, Monday, Sunday, Plan 1, Plan 2")
    assert len(card.choices) == 6


async def test_an_answer_outlasts_a_refusal_unless_nothing_else_was_changed(ana):
    question = await ana.command("decide", options="Heat, Alien or Up", closes="soonish")
    form = await ana.press(question, question.buttons[0], "Edit and try again")
    again = await ana.fill(form, {})
    assert again.text == question.text
    form = await ana.press(again, again.buttons[0], "Edit and try again")
    assert "Answer for me" in (await ana.fill(form, {"When do answers close?": "1h"})).buttons
