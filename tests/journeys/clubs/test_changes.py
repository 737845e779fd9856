"""What changes around a club, and is neither lost nor left unsaid."""

from datetime import timedelta

import pytest
from discord import Interaction

from tests.journeys.clubs.test_schedules import CARD, berlin, club, dates, pinged, schedule, until
from tests.journeys.story import FILMS, LOVES_HEAT, saying, settle

__all__ = ["club"]


async def clock_off_by(stage, **length):
    """Only the host's clock is wrong. Discord's goes on as before."""
    stage.bot.app.clock = lambda: stage.env.now() + timedelta(**length)
    await stage.wait(seconds=1)


async def delete_role(stage, role):
    stage.env.backend.delete_role(stage.guild.id, role.id)
    await stage.env.settle()


@pytest.mark.usefixtures("club")
@pytest.mark.parametrize("restarts", [False, True])
async def test_a_club_survives_a_clock_that_jumps_a_year_ahead_and_back(
    stage, ana, bo, admin, restarts
):
    await admin.command("config set", setting="retention", value="30 days")
    await settle(stage, {ana: LOVES_HEAT})
    await schedule(ana)
    await until(stage, berlin(3, 14, 19))
    await clock_off_by(stage, days=365)
    assert "Undecided" in saying(stage, CARD)[0]
    await (stage.restart() if restarts else clock_off_by(stage, days=0))
    await stage.wait(minutes=1)

    this_week, withdrawn = saying(stage, CARD)
    assert "My clock was wrong" in withdrawn
    assert "Heat" in await ana.command("club history")
    assert "Alien" in await bo.choose(this_week, "Alien")
    await until(stage, berlin(3, 16, 7))
    await until(stage, berlin(3, 21, 19))
    assert dates(stage.latest(CARD)) == [berlin(3, 23, 19)]


async def test_a_poll_begun_by_a_wrong_clock_ends_in_time(stage, ana, bo, admin):
    await admin.command("config set", setting="confirm", value="always")
    card = await ana.command("decide", options=FILMS)
    for person in (ana, bo):
        await person.choose(card, "Heat")
    await clock_off_by(stage, days=365)
    await clock_off_by(stage, days=0)
    await stage.wait(minutes=16)
    assert saying(stage, "Decided: Heat")


async def test_a_clock_that_falls_behind_for_a_while_closes_nothing(stage, ana):
    card = await ana.command("decide", options=FILMS, closes="2 days")
    await clock_off_by(stage, days=-365)
    await clock_off_by(stage, days=0)
    assert "Heat" in await ana.choose(card, "Heat")


async def test_deleted_roles_and_channels_are_named_with_the_remedy(stage, ana, bo, admin):
    await ana.command("club create", name="Films")
    hosts, games = stage.guild.create_role("Hosts"), stage.guild.create_text_channel("games")
    for setting in ("starter-role", "manager-role"):
        await admin.command("config set", setting=setting, value="Hosts")
    await delete_role(stage, hosts)
    assert "/config reset starter-role" in await bo.command("decide", options=FILMS)
    guide = await bo.command("help")
    assert "/config reset starter-role" in guide
    assert "<@&" not in guide
    assert "/config reset manager-role" in await bo.command("club edit", name="Mine")
    await admin.command("config set", setting="channels", value="games")
    stage.env.backend.delete_channel(games.id)
    await stage.env.settle()
    assert "/config reset channels" in await bo.command("decide", options=FILMS)
    assert (await admin.command("config show")).text.count("has been deleted") == 3

    for setting, value in (("channels", "all"), ("starter-role", "none")):
        await admin.command("config set", setting=setting, value=value)
    assert "Closes" in await bo.command("decide", options=FILMS)


@pytest.mark.usefixtures("club")
async def test_a_deleted_role_is_not_called_and_a_departed_member_not_awaited(stage, ana, bo, cy):
    fans, di = stage.guild.create_role("Fans", mentionable=True), stage.join("Di")
    await ana.command("club edit", role=fans)
    for person in (cy, di):
        await person.command("club join")
    await schedule(ana)
    await delete_role(stage, fans)
    assert "role was deleted" in await ana.command("club schedule")
    stage.env.backend.remove_member(stage.guild.id, cy.id)
    await until(stage, berlin(3, 14, 19))
    assert "<@&" not in stage.latest(CARD)
    await ana.choose(stage.latest(CARD), "Heat")
    assert "3 members" in await ana.command("club list")

    stage.env.backend.remove_member(stage.guild.id, di.id)
    await stage.wait(days=1)
    assert pinged(stage, "users") == [[bo.id]]
    await bo.choose(stage.latest(CARD), "Heat")
    await stage.wait(minutes=3)
    assert saying(stage, ": Heat")


@pytest.mark.usefixtures("club")
async def test_a_round_does_not_wait_for_someone_who_leaves_in_the_middle(stage, ana, bo, cy):
    await cy.command("club join")
    assert "opens now" in await schedule(ana, opens="7 days")
    await stage.wait(minutes=1)
    for person in (ana, bo):
        await person.choose(stage.latest(CARD), "Heat")
    stage.env.backend.remove_member(stage.guild.id, cy.id)
    await stage.wait(hours=14)
    await stage.wait(minutes=3)
    assert saying(stage, "Decided: Heat")
    assert "→" not in await ana.command("club history")


@pytest.mark.usefixtures("club")
async def test_a_second_club_takes_the_channel_openly_and_gives_it_back(ana):
    assert "**Films** keeps all it has" in await ana.command("club create", name="Books")
    deleted = await ana.press(await ana.command("club delete"), "Yes, delete it")
    assert "goes back to **Films**" in deleted
    assert "Jaws" in await ana.command("backlog list")


@pytest.mark.usefixtures("club")
async def test_no_change_to_a_schedule_has_an_effect_unsaid(stage, ana, admin):
    await ana.press(await schedule(ana), "Pause")
    panel = await schedule(ana, "every Friday 20:00")
    assert "Paused" in panel
    await ana.press(panel, "Resume")

    stage.guild.create_text_channel("games")
    assert "Films" in await admin.command("config set", setting="channels", value="games")
    await until(stage, berlin(3, 14, 20))
    assert "On hold" in await ana.command("club schedule")
    assert not saying(stage, CARD)
    await admin.command("config set", setting="channels", value="all")

    question = await schedule(ana, "every Saturday 20:00")
    panel = await ana.press(question, "Move it to Saturday 17 March")
    assert "I've moved the round" in panel
    await until(stage, berlin(3, 15, 21))
    (card,) = saying(stage, CARD)
    assert dates(card) == [berlin(3, 17, 20)]

    await ana.press(card, "More", "Cancel the round", "Yes, cancel it")
    panel = await ana.choose(await ana.command("club schedule"), "Skip Saturday 28 April")
    assert "cancelled" in panel
    assert dates(panel)[-1] == berlin(4, 28, 20)


@pytest.mark.usefixtures("club")
async def test_a_schedule_that_lost_its_channel_says_so_and_resumes_in_another(stage, ana):
    cellar = stage.guild.create_text_channel("cellar")
    await schedule(ana.within(cellar), club="Films")
    stage.env.backend.delete_channel(cellar.id)
    await stage.env.settle()
    panel = await ana.command("club schedule")
    assert "I lost its channel" in panel
    await ana.press(panel, "Resume here")
    await until(stage, berlin(3, 14, 19))
    assert saying(stage, CARD)


async def test_a_member_types_in_the_language_of_their_discord(stage, ana, monkeypatch):
    in_english = Interaction._from_data
    monkeypatch.setattr(
        Interaction, "_from_data", lambda self, data: in_english(self, data | {"locale": "de"})
    )
    await until(stage, berlin(3, 12, 12))
    await ana.command("club create", name="Filme", time_zone="München")
    card = await ana.command("decide", options=FILMS, closes="3 Tage", when="Freitag 19 Uhr")
    assert dates(card) == [berlin(3, 16, 19)]
    panel = await ana.command("club schedule", when="jeden Samstag um 20 Uhr")
    assert "every Saturday at 20:00" in panel


async def test_settings_stays_and_kinds_are_read_as_people_type_them(ana, admin):
    for setting, value, said in (
        ("quorum", "three", "**quorum:** 3"),
        ("quorum", "lots", "isn't a whole number"),
        ("vetoes", "none", "**vetoes:** 0"),
        ("manager-role", "none", "only Manage Server"),
        ("retention", "5000 years", "between 30 days and 3650 days"),
        ("retention", "forever", "until deleted"),
        ("kind", "Movies", "**kind:** film"),
        ("time-zone", "Munich", "Europe/Berlin"),
    ):
        assert said in await admin.command("config set", setting=setting, value=value)
    question = await ana.command("decide", options="Go; Chess", kind="game")
    assert "What shall we play?" in await ana.press(question, "Board game")
    for typed, said in (("2", "longer than 2 hours"), ("2000 years", "won't do")):
        form = await ana.press(await ana.command("proxy"), "Limits")
        assert said in await ana.fill(form, {"The longest you can stay": typed})
