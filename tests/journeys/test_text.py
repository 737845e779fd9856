"""Members' text stays text, and every message fits."""

import pytest

from bot.chat.text import plain
from bot.services.app import Actor
from bot.services.rounds import answering
from config import limits
from tests.journeys.story import FILMS, debate, make_case, result, winner


@pytest.mark.usefixtures("polled")
async def test_markup_and_mentions_in_members_text_stay_text(stage, ana):
    role = stage.guild.create_role("Everybody")
    titles = ["@everyone", role.mention, "**x**", "[click](https://example.com)", "# $big$"]
    sly = stage.join("@here __Sly__")
    card = await ana.command("decide", topic="||@everyone||", options="; ".join(titles))
    for person in (ana, sly):
        await person.rate(card, dict(zip(titles, (4, 3, 2, 5, 1), strict=True)))
    await make_case(sly, card, titles[3], "For", "**x** @everyone [click](https://example.com)")
    open_card = stage.messages()[0]
    await ana.decide_now(card)
    assert winner(result(stage)) == r"\[click\](https\://example.com)"
    for screen in (open_card, stage.messages()[0], stage.latest("Proposal:"), debate(stage)):
        for raw in ("@everyone", "@here", role.mention, "**x**", "[click](", "__Sly__", "||"):
            assert raw not in screen
        assert not screen.shown.mention_everyone
        assert not screen.shown.role_mentions


async def test_a_huge_round_fits_and_drops_nothing(stage, ana):
    titles = [f"{number} " + "*_😀" * 65 for number in range(200)]
    card = await ana.command("decide", topic="T" * 200, options=titles[0])
    for start in range(1, 200, 19):
        form = await ana.press(card, "Add option")
        await ana.fill(form, {"What else could we pick?": "\n".join(titles[start : start + 19])})
    card = stage.messages()[0]
    assert " more" in card
    page = await ana.press(await ana.choose(card, "More options…"), *["Next"] * 7)
    label, last = list(page.choices.items())[-1]
    await ana.choose(page, label)
    assert len((await ana.press(card, "Rate")).fields) == 5
    for number in range(99):
        guest = Actor(stage.guild.id, 10**18 + number, "_" * 32, stage.channel.id, stage.channel.id)
        await answering.tick(stage.bot.app, guest, 1, [int(last)], [int(last)])
    await stage.wait(hours=1)
    assert "100 answered" in stage.messages()[0]
    assert winner(result(stage)).startswith(plain(titles[-1])[:20])
    assert "100 ticks" in result(stage)


@pytest.mark.parametrize("host_options", [{"actions_per_minute": 8}])
async def test_past_a_limit_comes_a_refusal_that_names_it(stage, ana, bo):
    too_many = ",".join(map(str, range(limits.OPTIONS + 1)))
    assert "200 options" in await ana.command("decide", options=too_many)
    assert "200 characters" in await ana.command("decide", options="x" * 201)
    assert "200 characters" in await ana.command("decide", options=FILMS, topic="x" * 5000)
    assert "60 days" in await ana.command("decide", options=FILMS, closes="61 days")
    assert "730 days" in await ana.command("decide", options=FILMS, when="731 days")
    assert "after the event" in await ana.command("decide", options=FILMS, when="1h", closes="2h")
    assert not stage.messages()
    for _ in range(2):
        await ana.command("help")
    assert "Give it a minute" in await ana.command("help")
    assert "Try next" in await bo.command("help")
    await stage.wait(minutes=1)
    assert "Try next" in await ana.command("help")


async def test_open_rounds_and_participants_are_limited(stage, ana, bo, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_ROUNDS_PER_CHANNEL", 1)
    monkeypatch.setattr(limits, "OPEN_ROUNDS_PER_SERVER", 2)
    monkeypatch.setattr(limits, "PARTICIPANTS", 1)
    card = await ana.command("decide", options=FILMS)
    assert "This channel already has" in await ana.command("decide", options=FILMS)
    for name in ("second", "third"):
        reply = await ana.within(stage.guild.create_text_channel(name)).command(
            "decide", options=FILMS
        )
    assert "This server already has" in reply
    await ana.choose(card, "Heat")
    assert "is full" in await bo.choose(card, "Heat")
