"""What the bot offers follows from what the member has done, and what it can see."""

import discord

from tests.journeys.story import FILMS
from tests.journeys.uploads import upload


async def test_help_stops_suggesting_an_import_once_there_has_been_one(stage, ana):
    await ana.command("decide", options=FILMS)
    quiz = await ana.press(await ana.command("proxy"), "Style quiz")
    await ana.fill(
        quiz, {label: each["options"][0]["label"] for label, each in quiz.fields.items()}
    )
    assert "Try next:** `/me import`" in await ana.command("help")
    await upload(ana, "Heathers - 5\nMyst - 4\n", kind="film")
    guide = await ana.command("help")
    assert "Try next:** `/suggest`" in guide
    assert "Ask my host: **Palaver** on Discord" in guide


async def test_a_channel_that_the_bot_cannot_view_is_never_offered(stage):
    everyone = stage.guild.default_role
    denied = discord.PermissionOverwrite(view_channel=False)
    stage.guild.create_text_channel("___hidden___", overwrites={everyone: denied})
    owners = stage.guild.create_role("Owners", permissions=discord.Permissions(administrator=True))
    offered = await stage.join("Max", [owners]).complete(
        "config set", "value", "", setting="channels"
    )
    assert any("film-night" in each for each in offered)
    assert not any("hidden" in each for each in offered)
