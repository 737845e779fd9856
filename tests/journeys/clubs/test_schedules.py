"""Rounds that open by themselves."""

import asyncio
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.services.jobs import timetable
from tests.journeys.story import channel_without, offline, saying

BERLIN = ZoneInfo("Europe/Berlin")
CARD = "## 🎬 Films: What shall we watch?"


def berlin(month, day, hour=0, minute=0):
    return datetime(2040, month, day, hour, minute, tzinfo=BERLIN)


async def until(stage, moment):
    await stage.wait(seconds=(moment.astimezone(UTC) - stage.env.now()).total_seconds())


def dates(screen):
    stamps = re.findall(r"<t:(\d+):F>", screen.text)
    return [datetime.fromtimestamp(int(stamp), BERLIN) for stamp in stamps]


def pinged(stage, whom):
    bodies = (each.json for each in stage.env.http_requests if isinstance(each.json, dict))
    return [ids for body in bodies if (ids := body.get("allowed_mentions", {}).get(whom))]


@pytest.fixture
async def club(stage, ana, bo):
    """A film club of two with a backlog, on Monday 12 March 2040. Clocks change on the 25th."""
    await until(stage, berlin(3, 12, 12))
    await ana.command("club create", name="Films", kind="film")
    await bo.command("club join")
    await ana.fill(await ana.command("backlog import"), {"Titles": "Heat\nAlien\nUp\nJaws"})


def schedule(person, when="every Friday 19:00", **arguments):
    return person.command("club schedule", when=when, time_zone="Berlin", **arguments)


@pytest.mark.usefixtures("club")
async def test_a_round_opens_pings_reminds_closes_and_asks_for_feedback(stage, ana, bo, cy):
    role = stage.guild.create_role("Film fans", mentionable=True)
    await ana.command("club edit", role=role)
    await cy.command("club join")
    assert "created this club" in await bo.command("club schedule", when="every Friday 7pm")
    form = await ana.command("club schedule", when="every Friday 7pm")
    panel = await ana.fill(form, {"Which time zone is that in?": "berlin"})
    assert dates(panel) == [
        berlin(3, 16, 19),
        berlin(3, 23, 19),
        berlin(3, 30, 19),
        berlin(4, 6, 19),
    ]
    assert not (await bo.command("club schedule")).buttons

    await until(stage, berlin(3, 14, 18, 59))
    assert not saying(stage, CARD)
    await stage.wait(minutes=1)
    await ana.choose(stage.latest(CARD), "Heat")
    await stage.restart()
    await stage.wait(days=1)
    await bo.choose(stage.latest(CARD), "Heat")
    await stage.restart()
    assert len(saying(stage, "would love your say")) == 1
    assert pinged(stage, "users") == [[bo.id, cy.id]]

    await until(stage, berlin(3, 16, 7))
    assert saying(stage, "Decided: Heat")
    await until(stage, berlin(3, 16, 16))
    assert saying(stage, "## Decided: Heat")
    await until(stage, berlin(3, 17, 18, 59))
    assert not saying(stage, "How was")
    await stage.wait(minutes=1)
    assert saying(stage, "How was Heat?")
    assert pinged(stage, "roles") == [[role.id]]


@pytest.mark.usefixtures("club")
async def test_a_date_is_skipped_and_a_schedule_paused_shifted_and_removed(stage, ana):
    assert "between 10 minutes and 7 days" in await schedule(ana, opens="8 days")
    assert "time of day" in await schedule(ana, "every Friday")
    panel = await schedule(ana, "every other Friday 19:00", opens="1 day")
    assert dates(panel)[:2] == [berlin(3, 16, 19), berlin(3, 30, 19)]
    panel = await ana.press(panel, "Shift by a week")
    panel = await ana.fill(await ana.press(panel, "Change"), {"When?": "every other fri 8pm"})
    assert dates(panel)[:2] == [berlin(3, 23, 20), berlin(4, 6, 20)]

    panel = await ana.choose(panel, "Skip Friday 23 March")
    assert "Bring back Friday 23 March" in panel.choices
    await until(stage, berlin(3, 22, 21))
    await ana.press(await ana.command("club schedule"), "Pause")
    await until(stage, berlin(4, 5, 21))
    assert not saying(stage, CARD)
    await ana.press(await ana.command("club schedule"), "Resume")
    assert dates(stage.latest(CARD)) == [berlin(4, 6, 20)]
    await ana.press(await ana.command("club schedule"), "Remove")
    await until(stage, berlin(4, 19, 21))
    assert len(saying(stage, CARD)) == 1


@pytest.mark.usefixtures("club")
async def test_three_unanswered_rounds_running_pause_a_club_and_it_says_so_once(stage, ana, bo):
    await schedule(ana)
    for week in range(8):
        await until(stage, berlin(3, 14, 20) + timedelta(weeks=week))
        if week == 2:
            await bo.choose(stage.latest(CARD), "Up")
    await stage.restart()
    assert len(saying(stage, CARD)) == 6
    (notice,) = saying(stage, "paused its schedule")
    assert "created this club" in await bo.press(notice, "Resume")
    await ana.press(notice, "Resume")
    assert len(saying(stage, CARD)) == 7


@pytest.mark.usefixtures("club")
async def test_dates_missed_in_an_outage_stay_missed_and_no_date_opens_twice(stage, ana):
    await schedule(ana)
    async with offline(stage):
        await stage.env.advance_time((berlin(4, 6, 18) - stage.env.now()).total_seconds())
    await stage.wait(minutes=1)
    assert not saying(stage, CARD)

    await stage.env.advance_time(timedelta(days=5, hours=2).total_seconds())
    rivals = [timetable.handle_schedule(stage.bot.app, stage.guild.id, 1) for _ in range(3)]
    await asyncio.gather(*rivals)
    await stage.wait(minutes=1)
    await ana.press(await ana.command("club schedule"), "Remove")
    assert "its round has opened" in await schedule(ana, "every Friday 19:30")
    await until(stage, berlin(4, 13, 7, 5))
    assert len(saying(stage, CARD)) == 1


@pytest.mark.usefixtures("club")
async def test_a_round_waits_for_an_empty_backlog_to_be_filled(stage, ana):
    await ana.press(await ana.command("backlog remove"), "Remove everything")
    await schedule(ana, opens="5 days")
    await stage.wait(hours=1)
    assert "waiting for a backlog" in await ana.command("club schedule")
    for title in ("Heat", "Up"):
        await ana.command("backlog add", title=title)
    await stage.wait(minutes=10)
    notice, card = saying(stage, CARD)
    assert "/backlog add" in notice
    assert list(card.choices) == ["Heat", "Up"]


async def test_nobody_pings_through_the_bot_what_they_could_not_ping_themselves(stage, ana):
    staff = stage.guild.create_role("Staff")
    strict = channel_without(stage, "mention_everyone")
    plain_member = ana.within(strict)
    refused = await plain_member.command("club create", name="A", role=staff)
    assert "You can't mention" in refused
    everyone = await ana.command("club create", name="A", role=stage.guild.default_role)
    assert "never ping everyone" in everyone

    fans = stage.guild.create_role("Fans", mentionable=True)
    await plain_member.command("club create", name="Films", kind="film", role=fans)
    await plain_member.command("backlog add", title="Heat")
    await plain_member.press(await schedule(plain_member, opens="10 minutes"), "Pause")
    stage.env.backend.edit_role(stage.guild.id, fans.id, {"mentionable": False})
    await stage.env.settle()
    panel = await plain_member.press(await plain_member.command("club schedule"), "Resume")
    await until(stage, dates(panel)[0] - timedelta(minutes=10))
    assert saying(stage, CARD, strict)
    assert not pinged(stage, "roles")


@pytest.mark.usefixtures("club")
async def test_a_schedule_pauses_when_its_channel_is_gone(stage, ana):
    cellar = stage.guild.create_text_channel("cellar")
    await schedule(ana.within(cellar), club="Films")
    stage.env.backend.delete_channel(cellar.id)
    await until(stage, berlin(3, 14, 19))
    assert "Paused" in await ana.command("club schedule")
    await schedule(ana)
    assert dates(stage.latest(CARD)) == [berlin(3, 16, 19)]


@pytest.mark.usefixtures("club")
@pytest.mark.usefixtures("polled")
async def test_a_film_still_being_voted_on_is_not_offered_again(stage, ana, cy):
    await schedule(ana)
    await until(stage, berlin(3, 14, 19))
    for person in (ana, cy):
        await person.choose(stage.latest(CARD), "Up")
    await stage.wait(weeks=1)
    assert saying(stage, "Proposal: Up")
    assert list(stage.latest(CARD).choices) == ["Alien", "Heat", "Jaws"]
