"""What members tell their proxies, and its effect."""

from tests.journeys.story import propose, winner

PUSHY = {
    "Two films, one evening": "That's me",
    "A friend has their heart set on a book": "That's not me",
}


async def test_the_quiz_is_offered_until_taken_and_an_assertive_member_goes_first(stage, ana, bo):
    for pushy, other, title in ((ana, bo, "Heat"), (bo, ana, "Alien")):
        channel = stage.guild.create_text_channel(title.lower())
        card = await pushy.within(channel).command("decide", options="Heat, Alien")
        await other.rate(
            card, {"Heat": 1, "Alien": 1} | {"Alien" if title == "Heat" else "Heat": 5}
        )
        receipt = await pushy.rate(card, {"Heat": 1, "Alien": 1} | {title: 5})
        quiz = await pushy.press(receipt, "Skip", "Take the style quiz")
        assert len(quiz.fields) == 5
        assert "push for your pick" in await pushy.fill(quiz, PUSHY)
        assert "Take the style quiz" not in (await pushy.rate(card, {})).buttons
        await pushy.decide_now(card)
        assert winner(stage.latest("Proposal:", channel)) == title
        quiz = await pushy.press(await pushy.command("proxy"), "Style quiz")
        await pushy.fill(quiz, dict.fromkeys(PUSHY, "Sometimes"))


async def test_a_proxy_with_no_answers_follows_whom_its_member_trusts(stage, ana, bo, cy):
    async def trust(other, level):
        form = await cy.press(await cy.command("proxy"), "Trust")
        return await cy.fill(form, {"Who?": [other.actor], "How far?": level})

    answers = {ana: {"Heat": 5, "Alien": 1}, bo: {"Heat": 1, "Alien": 5}, cy: {}}
    for fan, critic, title in ((ana, bo, "Heat"), (bo, ana, "Alien")):
        await trust(critic, "Not at all")
        assert f"<@{fan.id}> completely" in await trust(fan, "Completely")
        assert winner(await propose(stage, answers, "Heat, Alien")) == title
    assert f"<@{ana.id}>" not in await trust(ana, "No opinion")
    assert "already trusts you" in await trust(cy, "Mostly")


async def test_limits_are_read_as_typed_and_shown_in_private(ana):
    form = await ana.press(await ana.command("proxy"), "Limits")
    panel = await ana.fill(
        form, {"The longest you can stay": "1h30", "Tags to avoid": "Horror, war"}
    )
    assert panel.private
    assert "nothing longer than 1 hour 30 minutes, no horror, no war" in panel
    assert "“ages”" in await ana.fill(
        await ana.press(panel, "Limits"), {"The longest you can stay": "ages"}
    )
    panel = await ana.fill(await ana.press(panel, "Limits"), {"Tags to avoid": ""})
    assert "**Limits:** nothing longer than 1 hour 30 minutes\n" in panel
