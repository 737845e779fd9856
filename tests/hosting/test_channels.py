"""Commands reach the bot from places that it cannot see into."""

from benchmarks.loopback.crowd import STARTER
from benchmarks.loopback.process import until


async def reply(interaction):
    await until(lambda: interaction.original and interaction.original.text)
    return interaction.original.text


async def test_a_private_thread_is_refused_at_once_until_the_bot_is_let_in(rig, place, crowd):
    thread = rig.world.private_thread(place)
    bot = await rig.start().ready()
    assert "Mention me" in await reply(crowd.start(thread))
    assert await rig.idle() is None

    rig.world.uninvited.clear()
    card = await crowd.answered_round(thread)
    await until(lambda: "3 answered" in card.text)
    assert "WARNING" not in bot.log


async def test_a_channel_hidden_from_the_bot_is_not_hidden_from_those_in_it(rig, place, crowd):
    rig.discord.rest.application["privacy_policy_url"] = "https://example.org/privacy"
    await rig.start(contact="max@example.org").ready()

    def command(name, /, **options):
        return reply(rig.world.command(place.hidden, STARTER, name, **options))

    assert "View Channel" in await reply(crowd.start(place.hidden))
    assert "Heat" in await command("backlog add", title="Heat")
    assert "Heat" in await command("backlog list")
    guide = await command("help")
    assert "[privacy policy](<https://example.org/privacy>)" in guide
    assert "`max@example.org`" in guide
