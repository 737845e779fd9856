"""`/club schedule`: a club's recurring rounds."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from discord import ButtonStyle, app_commands
from discord.utils import format_dt

from bot.chat.clubs import find, ping_of, takes_club
from bot.chat.delivery.events import obstacle
from bot.chat.features.clubs.club import group, lost_role, zones
from bot.chat.messages.card import club_name
from bot.chat.parts import (
    BLURPLE,
    GREEN,
    GREY,
    Form,
    Panel,
    Part,
    action,
    button,
    field,
    menu,
    text_box,
)
from bot.chat.posting import require_posting
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control, replying
from bot.chat.text import plain
from bot.errors import NeedsTimeZone, Refusal
from bot.services.clubs import planning, schedules
from bot.services.clubs.schedules import USUAL_LEAD, Date, Outlook
from bot.services.parsing import lengths, recurrence
from bot.services.parsing.days import say_day
from bot.store.rounds import State
from bot.store.schedules import Schedule

_DATES_LISTED = 4


@group.command(description="Set or show when a club meets; skip a date, or pause")
@app_commands.describe(
    when="Such as: every Friday 19:00, every other Tuesday 7pm, first Monday of the month 19:30",
    opens=f"How long before the event its round opens. {lengths.say_length(USUAL_LEAD)} by default",
    time_zone="The club's time zone. A big city will do",
)
@app_commands.autocomplete(time_zone=zones)
@takes_club
@replying
async def schedule(
    request: Request, when: str = "", opens: str = "", time_zone: str = "", club: str = ""
) -> Reply:
    outlook = await schedules.outlook(request.app, request.actor, (await find(request, club)).id)
    if outlook.schedule and not (when or opens or time_zone):
        return _panel(request, outlook)
    if not (when := when or (outlook.schedule.words if outlook.schedule else "")):
        return _form(outlook, when, opens, time_zone)
    try:
        return await _plan(request, outlook, when, opens, time_zone)
    except NeedsTimeZone:
        if time_zone:
            raise
        return _form(outlook, when, opens, "")


@control("schedule-form")
async def change(request: Request, club_id: int) -> Reply:
    outlook = await schedules.outlook(request.app, request.actor, club_id)
    now = outlook.schedule
    return _form(outlook, now.words if now else "", _lead(now) if now else "", "")


@control("schedule-set")
async def submit(request: Request, club_id: int) -> Reply:
    outlook = await schedules.outlook(request.app, request.actor, club_id)
    typed = [request.fields[name] or "" for name in ("when", "opens", "zone")]
    return await _plan(request, outlook, *typed)


@control("schedule-skip")
async def skip(request: Request, club_id: int) -> Reply:
    await planning.toggle_skip(request.app, request.actor, club_id, int(request.choices[0]))
    return await _shown(request, club_id)


@control("schedule-shift")
async def shift(request: Request, club_id: int) -> Reply:
    return await _shown(request, club_id, await planning.shift(request.app, request.actor, club_id))


@control("schedule-pause")
async def pause(request: Request, club_id: int, paused: int) -> Reply:
    plan = (await schedules.outlook(request.app, request.actor, club_id)).schedule
    if plan and plan.channel_lost and not paused:
        await require_posting(request)
    await planning.pause(request.app, request.actor, club_id, paused=bool(paused))
    return await _shown(request, club_id)


@control("schedule-events")
async def make_events(request: Request, club_id: int, wanted: int) -> Reply:
    plan = (await schedules.outlook(request.app, request.actor, club_id)).schedule
    if plan and wanted and (why := obstacle(request.guild, plan.channel_id)):
        raise Refusal(why)
    await planning.make_events(request.app, request.actor, club_id, wanted=bool(wanted))
    return await _shown(request, club_id)


@control("schedule-remove")
async def remove(request: Request, club_id: int) -> Reply:
    club = await planning.remove(request.app, request.actor, club_id)
    return Panel(
        f"{club_name(club)} has no schedule now. Any round that has opened goes on.", colour=GREEN
    )


async def _plan(request: Request, outlook: Outlook, when: str, opens: str, zone: str) -> Panel:
    await require_posting(request)
    if role := request.guild.get_role(outlook.club.role_id or 0):
        try:
            ping_of(request, role)  # Who may ping it differs from channel to channel.
        except Refusal as refusal:
            raise Refusal(f"{refusal} /club edit changes the club's role.") from None
    notes = await planning.plan(request.app, request.actor, outlook.club.id, when, opens, zone)
    return await _shown(request, outlook.club.id, notes)


async def _shown(request: Request, club_id: int, notes: Sequence[str] = ()) -> Panel:
    return _panel(request, await schedules.outlook(request.app, request.actor, club_id), notes)


def _panel(request: Request, outlook: Outlook, notes: Sequence[str] = ()) -> Panel:
    if (plan := outlook.schedule) is None:
        return Panel("That schedule has just been removed.", colour=GREY)
    where = "" if plan.channel_lost else f", in <#{plan.channel_id}>"
    heading = (
        f"{club_name(outlook.club)} meets {plan.words}, {plain(outlook.zone or 'UTC')} time.\n"
        f"Each round opens {_lead(plan)} ahead{where}."
    ) + " Each pick goes among this server's events." * plan.makes_events
    standstill = _standstill(plan, outlook.excluded)
    listed = [
        date
        for place, date in enumerate(outlook.dates)
        if date.skipped or date.opened or (place < _DATES_LISTED and not standstill)
    ]
    return Panel(
        heading,
        standstill,
        "\n".join(_date_line(date, request.app.clock()) for date in listed),
        " ".join(filter(None, [*notes, lost_role(request, outlook.club)])),
        *(_controls(plan, outlook.dates) if outlook.may_change else ()),
        colour=GREY if standstill else BLURPLE,
    )


def _standstill(plan: Schedule, excluded: bool) -> str | None:
    if plan.channel_lost:
        return "**Paused,** because I lost its channel. Resume it where it should go on."
    if excluded:
        return (
            "**On hold.** This server doesn't hold rounds in that channel now. It goes on when "
            "an admin allows the channel again, or when you set it in another."
        )
    return "**Paused.** No round opens until it is resumed." if plan.paused else None


def _date_line(date: Date, now: datetime) -> str:
    event = format_dt(date.event_at, "F")
    if date.round and date.called_off:
        why = "Its pick was undone." if date.round.state is State.UNDONE else date.round.ending
        return f"- ~~{event}~~ · {plain(why or '')}"
    if date.opened:
        return f"- {event} · its round has opened"
    if date.skipped:
        return f"- ~~{event}~~ · skipped"
    if date.round:
        return f"- {event} · waiting for a backlog"
    return f"- {event} · opens {format_dt(date.opens_at, 'R') if date.opens_at > now else 'now'}"


def _controls(plan: Schedule, dates: list[Date]) -> list[Part]:
    id_ = plan.club_id
    choices = {
        date.day.toordinal(): f"{'Bring back' if date.skipped else 'Skip'} {say_day(date.day)}"
        for date in dates
        if not date.opened
    }
    resume = "Resume here" if plan.channel_lost else "Resume"
    shifts = recurrence.parse(plan.words).weeks > 1 and not plan.paused
    return [
        None if plan.paused else menu("Skip a date…", action("schedule-skip", id_), choices),
        [
            button(
                resume if plan.paused else "Pause", action("schedule-pause", id_, not plan.paused)
            ),
            button("Change", action("schedule-form", id_)),
            button("Shift by a week", action("schedule-shift", id_)) if shifts else None,
            button(
                "No server events" if plan.makes_events else "Make server events",
                action("schedule-events", id_, not plan.makes_events),
            ),
            button("Remove", action("schedule-remove", id_), ButtonStyle.danger),
        ],
    ]


def _form(outlook: Outlook, when: str, opens: str, zone: str) -> Form:
    most, usual = recurrence.LONGEST_TEXT, lengths.say_length(USUAL_LEAD)
    return Form(
        "When does the club meet?",
        action("schedule-set", outlook.club.id),
        field(
            "When?",
            text_box("when", when, most=most, example="every Friday 19:00", needed=True),
            "Or: every other Tuesday 7pm, first Monday of the month 19:30.",
        ),
        field(
            "Which time zone is that in?",
            text_box("zone", zone or outlook.zone or "", most=60, example="Berlin", needed=True),
            "A big city will do.",
        ),
        field(
            "How long before does the round open?", text_box("opens", opens, most=60, example=usual)
        ),
    )


def _lead(plan: Schedule) -> str:
    return lengths.say_length(timedelta(minutes=plan.lead_minutes))
