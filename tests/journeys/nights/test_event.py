"""From a settled pick to the night: its announcement, calendar file, reminder and event."""

from datetime import date, timedelta

import discord
import icalendar
from simcord.backend.models.channel import Overwrite
from simcord.enums import OverwriteType

from tests.journeys.story import FILMS, decide_now, saying
from tests.journeys.worlds import private_channel


async def agree(stage, starter, *others, **arguments):
    card = await starter.command("decide", options=FILMS, kind="film", **arguments)
    for person in (starter, *others):
        await person.choose(card, "Heat")
    return await decide_now(stage, starter, card)


async def calendar_entry(reply):
    [file] = reply.shown.attachments
    [entry] = icalendar.Calendar.from_ical(await file.read()).events
    return entry


def events(stage):
    return list(stage.env.backend.guilds[stage.guild.id].scheduled_events.values())


def pinged(stage, words):
    posts = (each for each in stage.env.http_requests if each.method == "POST")
    return [
        set(each.json["allowed_mentions"]["users"]) for each in posts if words in str(each.json)
    ]


async def test_an_easy_night_is_two_messages_a_file_and_one_reminder(stage, ana, bo, cy):
    start = stage.env.now() + timedelta(days=2)
    result = await agree(stage, ana, bo, when="in 2 days")
    assert len(stage.messages()) == 2
    assert f"**When** <t:{int(start.timestamp())}:F>\n**2 coming:** Ana, Bo" in result
    reply = await bo.press(result, "Add to calendar")
    entry = await calendar_entry(reply)
    assert (entry["summary"], entry.start) == ("Heat", start.replace(microsecond=0))
    assert not reply.buttons

    await bo.press(result, "Can't come")
    await cy.press(result, "I'm coming")
    await stage.wait(hours=46)
    assert not saying(stage, "Reminder:")
    await stage.wait(hours=1)
    await stage.restart()
    await bo.press(result, "I'm coming")
    await stage.wait(minutes=30)
    assert pinged(stage, "Reminder:") == [{ana.id, cy.id}]
    assert not events(stage)
    await ana.press(result, "Call it off", "Yes, call it off")
    assert "called off" in stage.messages()[-1]


async def test_a_whole_day_is_never_a_minute_to_midnight(stage, ana, admin):
    await admin.command("config set", setting="time-zone", value="Auckland")
    day = stage.env.now().date() + timedelta(days=5)
    result = await agree(stage, ana, when=day.isoformat())
    assert f"**When** {day:%A} {day.day} {day:%B %Y}\n" in result
    assert f"**For** {day:%A}" in await ana.command("decide", options=FILMS, when=day.isoformat())
    entry = await calendar_entry(await ana.press(result, "Add to calendar"))
    assert (type(entry.start), entry.start, entry.end) == (date, day, day + timedelta(days=1))
    assert f"{day.day} {day:%B %Y}" in await ana.command("club history")


async def test_the_starter_makes_an_event_which_goes_when_the_pick_is_undone(stage, ana):
    result = await agree(stage, ana, when="in 2 days", topic="@everyone [x](https://x.test)")
    for _ in range(2):
        await ana.press(result, "Add to calendar", "Make a server event")
        await stage.wait(minutes=20)
        [event] = events(stage)
        assert event.name == "Heat"
        assert "[x](" not in event.description
        await ana.press(result, "Add to calendar", "Remove the server event")
        assert not events(stage)
    await ana.press(result, "Add to calendar", "Make a server event")
    assert events(stage)
    await ana.press(result, "Call it off", "Yes, call it off")
    assert not events(stage)


async def test_a_schedules_event_follows_its_time_and_goes_with_its_club(stage, ana):
    await ana.command("club create", name="Films", kind="film", time_zone="UTC")
    await ana.command("backlog add", title="Heat")
    day = f"{stage.env.now() + timedelta(days=3):%A}"
    plan = await ana.command("club schedule", when=f"every {day} 19:00", opens="5 days")
    await ana.press(plan, "Make server events")
    await stage.wait(seconds=1)
    card = stage.latest("Closes")
    await ana.choose(card, "Heat")
    await decide_now(stage, ana, card)
    assert [(each.name, each.scheduled_start_time[11:16]) for each in events(stage)] == [
        ("Films: Heat", "19:00")
    ]
    await ana.command("club schedule", when=f"every {day} 20:30")
    assert [each.scheduled_start_time[11:16] for each in events(stage)] == ["20:30"]
    await ana.press(await ana.command("club delete"), "Yes, delete it")
    await stage.wait(minutes=15)
    assert not events(stage)


async def test_no_event_comes_from_a_hidden_channel_or_without_the_permission(stage, ana):
    hidden = await agree(stage, ana.within(private_channel(stage, "staff", ana)), when="in 2 days")
    refusal = await ana.press(hidden, "Add to calendar", "Make a server event")
    assert "only from channels open to all" in refusal

    result = await agree(stage, ana, when="in 2 days")
    await ana.press(result, "Add to calendar", "Make a server event")
    guild = stage.bot.get_guild(stage.guild.id)
    backend, view = stage.env.backend, discord.Permissions.view_channel.flag
    backend.set_overwrite(stage.channel.id, Overwrite(guild.me.id, OverwriteType.MEMBER, view))
    backend.set_overwrite(stage.channel.id, Overwrite(guild.id, OverwriteType.ROLE, deny=view))
    await stage.wait(minutes=15)
    assert not events(stage)

    without = discord.Permissions.all()
    without.update(administrator=False, create_events=False)
    for role in guild.me.roles:
        backend.edit_role(
            guild.id, role.id, {"permissions": role.permissions.value & without.value}
        )
    backend.delete_overwrite(stage.channel.id, guild.id)
    await stage.wait(minutes=15)
    assert not events(stage)
    await ana.press(result, "Add to calendar", "Remove the server event")
    assert "Create Events" in await ana.press(result, "Add to calendar", "Make a server event")
    await stage.wait(hours=47)
    assert saying(stage, "Reminder:")
