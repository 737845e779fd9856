"""Each setting has its effect. Retention and look-ups are tested with their features."""

import pytest

from config.server import ServerSettings
from tests.journeys.story import FILMS, LOVES_HEAT, propose, saying, settle, winner


@pytest.fixture
def set_(admin):
    return lambda setting, value: admin.command("config set", setting=setting, value=value)


async def test_settings_are_shown_completed_checked_and_reset(admin, set_):
    names = await admin.complete("config set", "setting", "")
    assert len(names) == len(ServerSettings.model_fields)
    defaults = (await admin.command("config show")).text
    for name in names:
        example = (await admin.complete("config set", "value", "", setting=name))[-1]
        assert f"**{name}:**" in await set_(name, example)
        assert "“nonsense”" in await set_(name, "nonsense")
    assert (await admin.command("config show")).text != defaults
    for name in names:
        await admin.command("config reset", setting=name)
    assert (await admin.command("config show")).text == defaults
    assert "a number from 1 to 500" in await set_("Quorum", "0")
    assert "60 days" in await set_("round length", "61 days")
    assert "no setting" in await set_("colour", "red")


async def test_roles_and_channels_say_who_may_start_and_steer_and_where(stage, ana, set_):
    hosts, stewards = stage.guild.create_role("Hosts"), stage.guild.create_role("Stewards")
    host, steward = stage.join("Di", [hosts]), stage.join("Ed", [stewards])
    await set_("starter-role", "@hosts")
    assert "takes a role" in await ana.command("decide", options=FILMS)
    assert hosts.mention in await ana.command("help")
    card = await host.command("decide", options=FILMS)
    await ana.choose(card, "Heat")
    assert "Decide now" not in (await steward.press(card, "More")).buttons
    await set_("manager-role", stewards.mention)
    assert "Closed" in await steward.decide_now(card)

    games = stage.guild.create_text_channel("games")
    await set_("channels", "#games")
    assert "other channels" in await host.command("decide", options=FILMS)
    assert "Closes" in await host.within(games).command("decide", options=FILMS)


@pytest.mark.usefixtures("polled")
async def test_the_time_zone_and_the_three_durations(stage, ana, bo, set_):
    await set_("time-zone", "new york")
    assert "<t:1767398400:f>" in await ana.command("decide", options="A, B", closes="friday 19:00")
    for name, value in (("round-length", "5m"), ("poll-length", "2h"), ("feedback-after", "3h")):
        await set_(name, value)
    card = await ana.command("decide", options=FILMS)
    for person in (ana, bo):
        await person.choose(card, "Heat")
    for minutes, words in ((5, "Proposal:"), (120, "## Decided"), (180, "How was")):
        await stage.wait(minutes=minutes - 1)
        assert not saying(stage, words)
        await stage.wait(minutes=1)
        assert saying(stage, words)


async def test_quorum_vetoes_secrecy_and_kind(stage, ana, set_):
    for name, value in (("quorum", "2"), ("vetoes", "2"), ("secret", "on"), ("kind", "Board game")):
        await set_(name, value)
    card = await ana.command("decide", options=FILMS)
    assert "What shall we play?" in card
    assert "All answers in this round are secret" in card
    for title in ("Heat", "Alien"):
        receipt = await ana.choose(await ana.press(card, "More", "Veto"), title)
    assert receipt.text.count("Vetoed") == 2
    await set_("vetoes", "0")
    assert "Veto" not in (await ana.press(card, "More")).buttons
    assert "1 of the 2" in await ana.decide_now(card)
    await stage.wait(hours=1)
    assert "Undecided. Only 1 of the 2" in stage.messages()[0]


async def test_the_method_and_its_aggregator(stage, ana, bo, cy, set_):
    answers = {ana: {"A": 5, "B": 3}, bo: {"A": 5, "B": 3}, cy: {"A": 1, "B": 3}}
    await set_("method", "least misery")
    assert winner(await propose(stage, answers, "A, B")) == "B"
    await set_("method", "influence")
    assert winner(await propose(stage, answers, "A, B")) == "A"
    await set_("aggregator", "least-misery")
    assert winner(await propose(stage, answers, "A, B")) == "B"


async def test_every_method_decides_a_round_in_the_channel(stage, ana, admin, set_):
    methods = await admin.complete("config set", "value", "", setting="method")
    assert len(methods) >= 16
    for method in methods:
        await set_("method", method)
        title = f"Heat {method}"
        settled = await settle(stage, {ana: {title: 5, "Alien": 1}}, f"{title}, Alien")
        assert winner(settled) == title
        assert len(settled.text.splitlines()) > 4  # A reason follows the standings.


class TestAKindFromTheHost:
    @pytest.fixture
    def host_options(self, tmp_path):
        (tmp_path / "clothes.toml").write_text(
            'label = "Clothes"\nemoji = "👕"\ntopic = "What shall we wear?"\nfeedback = "never"\n',
            encoding="utf-8",
        )
        return {"kinds": tmp_path}

    async def test_needs_a_file_and_no_code(self, stage, ana):
        assert await ana.complete("decide", "kind", "clo") == ["Clothes"]
        await settle(stage, {ana: LOVES_HEAT}, kind="Clothes")
        await stage.wait(days=7)
        assert "👕 What shall we wear?" in stage.messages()[0]
        assert not saying(stage, "How was")
