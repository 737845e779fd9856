"""Right-clicking one's own chat message."""


def say(person, text):
    return person.actor.send(person.channel, text)


async def test_a_chat_message_becomes_a_case_about_the_option_that_it_names(stage, ana, bo):
    said = await say(bo, "honestly ALIEN is **great** with a crowd")
    assert "No round is open" in await bo.right_click(said, "Make this my case")
    await ana.command("decide", options="Heat, Alien")
    await ana.command("decide", options="Pizza, Sushi")
    assert "Only its author" in await ana.right_click(said, "Make this my case")
    form = await bo.right_click(said, "Make this my case")
    made = await bo.fill(form, {"For or against?": "For"})
    assert "For **Alien**:" in made
    assert r"👍 honestly ALIEN is \*\*great\*\* with a crowd — Bo" in made


async def test_a_long_message_is_offered_back_to_be_shortened(ana):
    await ana.command("decide", options="Heat, Alien")
    form = await ana.right_click(await say(ana, "Heat " * 100), "Make this my case")
    refusal = await ana.fill(form, {"For or against?": "Against"})
    form = await ana.press(refusal, "Edit and try again")
    assert "👎 Heat again" in await ana.fill(form, {"Why?": "Heat again"})


async def test_a_chat_message_starts_a_round_or_adds_to_the_open_one(stage, ana, bo):
    form = await ana.right_click(await say(ana, "Heat, Alien, or Up"), "Use as options")
    card = await ana.fill(form, {})
    assert list(card.choices) == ["Heat", "Alien", "Up"]
    form = await bo.right_click(await say(bo, "- Ronin\n- Jaws"), "Use as options")
    assert "Added **Ronin**, **Jaws**" in await bo.fill(form, {})
