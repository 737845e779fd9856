import json
import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.journeys.story import channel_without, saying

IF_NEED_BE = "If need be…"


async def tick(person, screen, *numbers, menu="Yes, I can come…"):
    labels = [list(screen.choices)[number - 1] for number in numbers]
    return await person.choose(screen, *labels, menu=menu)


async def ask(stage, answers, **arguments):
    """The first person offers three evenings, and everyone ticks theirs."""
    card = await next(iter(answers)).command("when", dates="next 3 days 19:00 UTC", **arguments)
    for person, numbers in answers.items():
        await (tick(person, card, *numbers) if numbers else person.press(card, "None suits me"))
    return card


async def settle(stage, answers, **arguments):
    """Return the result, and the number of the date that won."""
    card, starter = await ask(stage, answers, **arguments), next(iter(answers))
    await starter.decide_now(card)
    result = stage.latest("It's a date", starter.channel)
    return result, stamps(card).index(stamps(result)[0]) + 1


def stamps(screen):
    return [datetime.fromtimestamp(int(at), UTC) for at in re.findall(r"<t:(\d+):F>", screen.text)]


def pinged(stage, words):
    """Whom the one message that was posted with these words may ping."""
    posted = (each.json for each in stage.env.http_requests if each.path.endswith("/messages"))
    [message] = [each for each in posted if words in json.dumps(each)]
    return set(map(int, message["allowed_mentions"]["users"]))


async def wait_until(stage, moment):
    await stage.wait(seconds=(moment - stage.env.now()).total_seconds())


async def test_three_time_zones_and_a_clock_change_from_when_to_the_reminder(stage, ana, bo, cy):
    """Ana is in Berlin, whose clocks change on the Sunday. Bo is in New York, and Cy in Tokyo."""
    year = stage.env.now().year + 1
    last = datetime(year, 3, 31, 15, tzinfo=ZoneInfo("Europe/Berlin"))
    sunday = last - timedelta(days=(last.weekday() + 1) % 7)
    await wait_until(stage, sunday - timedelta(days=4))

    form = await ana.command("when", dates="Fri, Sat or Sun 15:00", needed=f"<@{cy.id}>")
    assert form.fields["Who is needed?"]["default_values"][0]["id"] == str(cy.id)
    card = await ana.fill(
        form, {"Which time zone is that in?": "Berlin", "Who is needed?": [cy.actor]}
    )
    assert [at.hour for at in stamps(card)] == [14, 14, 13]
    assert list(card.choices)[2] == f"3. Sun {sunday.day} Mar 15:00 Berlin time"

    await ana.press(card, "Any suits me")
    receipt = await tick(bo, await tick(bo, card, 1, 2, 3), 2, 3, menu=IF_NEED_BE)
    receipt = await tick(bo, receipt, 3, menu=IF_NEED_BE)
    assert "You can't make the other." in receipt
    await stage.wait(hours=20)
    assert pinged(stage, "You're needed") == {cy.id}
    await tick(cy, card, 2, 3)
    await stage.wait(hours=10)

    result = stage.latest("It's a date")
    [at] = stamps(result)
    assert [at.astimezone(ZoneInfo(zone)).hour for zone in ("America/New_York", "Asia/Tokyo")] == [
        9,
        22,
    ]
    assert "3 coming:** Ana, Bo, Cy" in result
    assert "15:00 (picked): Cy, Ana; if need be Bo." in result.shown.attachments[0].description

    pick = await ana.fill(await ana.press(result, "Decide what"), {"Options": "Heat\nAlien"})
    assert stamps(pick) == [at]
    for person in (ana, bo, cy):
        await person.choose(pick, "Heat")
    await stage.wait(minutes=3)
    await wait_until(stage, at - timedelta(minutes=59))
    [reminder] = saying(stage, "Reminder:")
    assert f"<t:{at.timestamp():.0f}:R>" in reminder
    assert pinged(stage, "Reminder:") == {ana.id, bo.id, cy.id}
    assert len(saying(stage, "You're needed")) == 1


async def test_a_whole_day_is_the_same_day_for_all_and_is_never_a_title(stage, ana, bo):
    channel = channel_without(stage, "attach_files")
    ana, bo = ana.within(channel), bo.within(channel)
    first = stage.env.now().date() + timedelta(days=40)
    card = await ana.command("when", dates=f"{first} to {first + timedelta(1)}", topic="Hike")
    await tick(ana, card, 1)
    await tick(bo, card, 1, menu=IF_NEED_BE)
    await stage.wait(days=2)
    result, day = stage.latest("It's a date", channel), f"{first:%A} {first.day} {first:%B %Y}"
    history = await bo.command("club history")
    for screen in (card, result, history):
        assert day in screen
        assert not re.search(r"<t:\d+:[FD]>", screen.text)
    assert f"{day}: Ana; if need be Bo" in result
    assert not result.shown.attachments
    assert "**If need be (1):** Bo" in await tick(
        bo, await bo.press(result, "Who can come when"), 1, menu=""
    )
    await stage.wait(days=45)
    assert not saying(stage, "How was", channel)
    assert await bo.complete("me rate", "title", "") == []


async def test_missing_out_is_remembered_undone_exported_and_forgotten(stage, ana, bo, cy):
    answers = {ana: [1], bo: [2], cy: []}
    result, number = await settle(stage, answers)
    assert number == 1
    assert "Bo missed out; I'll remember." in result
    assert "You missed out on a date" in await bo.command("proxy")
    result, number = await settle(stage, answers)
    assert number == 2
    assert "it goes to Bo, who missed out before" in result
    await ana.press(result, "Call it off", "Yes, call it off")
    assert not stage.latest("## Called off").shown.attachments
    result, number = await settle(stage, answers)
    assert number == 2
    await ana.press(result, "I'm coming")
    assert "missed out;" not in stage.latest("It's a date")

    export = json.loads(await (await ana.command("me export")).shown.attachments[0].read())
    assert [len(each["slots"]) for each in export["rounds"]] == [3] * 3
    assert [each["standing"] for each in export["standings"]] == ["even"]
    export = json.loads(await (await bo.command("me export")).shown.attachments[0].read())
    assert [list(each["dates"].values()) for each in export["participants"]] == [["yes"]] * 3
    assert [each["standing"] for each in export["standings"]] == ["owed"]
    await bo.press(await bo.command("me forget"), "Yes, forget me")
    for result in saying(stage, "It's a date"):
        assert "Bo" not in result.text + result.shown.attachments[0].description


@pytest.mark.parametrize("answers_late", [False, True])
async def test_a_silent_needed_member_is_pinged_once_and_then_the_starter_chooses(
    stage, ana, bo, cy, answers_late
):
    card = await ask(stage, {ana: [1, 2], bo: [1]}, needed=f"me and <@{cy.id}>")
    await ana.decide_now(card)
    await stage.restart()
    asked = stage.latest("No word from")
    assert (pinged(stage, "No word from"), len(asked.choices)) == ({ana.id}, 2)
    if answers_late:
        await tick(cy, stage.latest("Waiting for"), 2, 3)
    else:
        assert "Only the member who started" in await tick(bo, asked, 2, menu="")
        await tick(ana, asked, 2, menu="")
    result = stage.latest("It's a date")
    assert stamps(result) == stamps(card)[1:2]
    assert ("Chosen without word" in result) != answers_late
    assert len(saying(stage, "You're needed")) == 1
    assert not saying(stage, "No word from")


async def test_no_date_is_picked_that_a_needed_member_cannot_make(stage, ana, bo):
    assert "role or a typed name" in await ana.command("when", dates="fri 19:00", needed="Bo")
    await ana.decide_now(await ask(stage, {ana: [1], bo: []}, needed=f"<@{bo.id}>"))
    assert "No date suits everyone who is needed" in stage.latest("No date this time")
    await ask(stage, {ana: [1]}, closes="1m", topic="Too late")
    await ana.press(await ana.press(stage.latest("Too late"), "More"), "Leave")
    await stage.wait(days=4)
    assert "has come" in await ana.press(stage.latest("Too late"), "Reopen")


async def test_credit_outlasts_the_round_that_retention_deletes(stage, admin, bo):
    await admin.command("config set", setting="retention", value="30 days")
    await settle(stage, {admin: [1], bo: [2]})
    await stage.wait(days=40)
    assert "no picks yet" in await bo.command("club history")
    assert (await settle(stage, {admin: [1], bo: [2]}))[1] == 2


@pytest.mark.parametrize("command", ["when", "decide"])
async def test_a_whole_day_keeps_to_the_clock_on_the_day_that_it_changes(
    stage, ana, admin, command
):
    await admin.command("config set", setting="time-zone", value="Europe/Berlin")
    year = stage.env.now().year + 1
    day = max(each for n in range(25, 32) if (each := date(year, 3, n)).weekday() == 6)
    if command == "when":
        card = await ana.command("when", dates=day.isoformat())
        await tick(ana, card, 1)
    else:
        card = await ana.command("decide", options="Heat, Up", when=day.isoformat())
        await ana.choose(card, "Heat")
    await ana.decide_now(card)
    await ana.press(stage.latest("**When**"), "Add to calendar", "Make a server event")
    [event] = stage.env.backend.guilds[stage.guild.id].scheduled_events.values()
    midnight = datetime.combine(day, time(), ZoneInfo("Europe/Berlin"))
    assert datetime.fromisoformat(str(event.scheduled_start_time)) == midnight


async def test_club_undo_calls_off_a_date(stage, ana, bo):
    result, _ = await settle(stage, {ana: [2], bo: [2]}, topic="Picnic")
    await ana.command("club record", title="Heat")
    day = stamps(result)[0]
    for typed in ("picnic", f"{day:%A} {day.day} {day:%B}: Picnic"):
        asked = await ana.command("club undo", title=typed)
        assert f"**Picnic** · <t:{day.timestamp():.0f}:F>\nCall it off?" in asked
    await ana.press(await ana.command("club undo"), "Yes, undo it")
    done = await ana.press(await ana.command("club undo"), "Yes, call it off")
    assert done.text == "**Picnic** is called off."
    assert saying(stage, "has been called off")
