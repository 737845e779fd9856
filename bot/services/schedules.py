"""Setting a club's schedule, and reading its dates."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import islice

from bot.errors import NeedsTimeZone, Refusal
from bot.services import channels, rights
from bot.services.app import Actor, App, Work
from bot.services.parsing import lengths, recurrence, zones
from bot.store import schedules
from bot.store.clubs import Club
from bot.store.due import JobKind
from bot.store.rounds import Origin, Round
from bot.store.schedules import Schedule
from config import limits

USUAL_LEAD = timedelta(days=2)
UNANSWERED_TO_PAUSE = 3
POLL_SHARE = 1 / 4
"""The part of the time before an event that is kept for the poll."""

_DATES_SHOWN = 8
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Date:
    """One event of a schedule."""

    day: date
    """In the club's time zone."""
    event_at: datetime
    opens_at: datetime
    missed_at: datetime
    """From here on, it is too late to open its round."""
    skipped: bool
    round: Round | None
    """Its round. One without options only told the club that its backlog was empty."""

    @property
    def opened(self) -> bool:
        return bool(self.round and self.round.options)


@dataclass(frozen=True)
class Outlook:
    """A club's schedule, if it has one, with its next dates."""

    club: Club
    schedule: Schedule | None
    dates: list[Date]
    zone: str | None
    may_change: bool


async def dates(work: Work, schedule: Schedule) -> Iterator[Date]:
    """The dates to come, without those that were missed."""
    zone, lead = schedule.club.time_zone or "UTC", timedelta(minutes=schedule.lead_minutes)
    # By day, so that moving tonight's event by an hour does not open a second round for it.
    held = await schedules.rounds_since(work.session, schedule.club_id, work.now - _DAY)
    by_day = {
        _day(round_.event_at, zone): round_
        for round_ in sorted(held, key=lambda round_: round_.id)
        if round_.event_at
    }

    def date_of(event_at: datetime) -> Date:
        day = _day(event_at, zone)
        opens_at, missed_at = event_at - lead, event_at - lead * POLL_SHARE
        skipped = day.toordinal() in schedule.skipped
        return Date(day, event_at, opens_at, missed_at, skipped, by_day.get(day))

    events = recurrence.parse(schedule.words).after(work.now, schedule.first_day, zone)
    return (each for each in map(date_of, events) if each.opened or work.now < each.missed_at)


async def outlook(app: App, actor: Actor, club_id: int) -> Outlook:
    async with app.read(actor.server_id) as work:
        club = await channels.with_name(work, club_id)
        schedule = await work.session.get(Schedule, club.id)
        if schedule is None:
            await channels.require_running(work, actor, club.id)
        coming = list(islice(await dates(work, schedule), _DATES_SHOWN)) if schedule else []
        may_change = await channels.runs(work, actor, club.id)
        return Outlook(club, schedule, coming, channels.time_zone(work, club), may_change)


async def plan(app: App, actor: Actor, club_id: int, when: str, opens: str, zone: str) -> None:
    """Set or change a schedule. Its rounds will open in the actor's channel."""
    rule = await asyncio.to_thread(recurrence.parse, when, actor.locale)
    typed_zone = rule.zone or await zones.read(zone)
    lead = (
        await asyncio.to_thread(lengths.parse_length, opens, actor.locale)
        if opens.strip()
        else None
    )
    longest = min(rule.shortest_gap, limits.LONGEST_ROUND)
    if lead is not None and not limits.SHORTEST_LEAD <= lead <= longest:
        raise Refusal(
            f"On that schedule a round opens between {lengths.say_length(limits.SHORTEST_LEAD)} "
            f"and {lengths.say_length(longest)} ahead."
        )
    async with app.write(actor.server_id) as work:
        club = await channels.run_by(work, actor, club_id)
        rights.require_starting(work, actor)
        club.time_zone = typed_zone or channels.time_zone(work, club)
        if club.time_zone is None:
            raise NeedsTimeZone(f"Which time zone is “{when}” in?")
        schedule = await work.session.get(Schedule, club.id) or Schedule(club=club)
        before = recurrence.parse(schedule.words) if schedule.words else None
        kept = timedelta(minutes=schedule.lead_minutes) if before else USUAL_LEAD
        lead = lead or min(kept, longest)
        if before is None or replace(before, clock=rule.clock) != rule:
            soonest = work.now + lead * POLL_SHARE
            events = replace(rule, weeks=1).after(soonest, work.now.date() - _DAY, club.time_zone)
            schedule.first_day = _day(next(events), club.time_zone)
        schedule.words, schedule.lead_minutes = str(rule), lead // timedelta(minutes=1)
        schedule.channel_id, schedule.home_id = actor.channel_id, actor.parent_id or actor.home_id
        schedule.paused, schedule.unanswered = False, 0
        work.session.add(schedule)
        await work.tend(JobKind.SCHEDULE, club.id)


async def toggle_skip(app: App, actor: Actor, club_id: int, ordinal: int) -> None:
    """Skip a date, or bring it back."""
    async with _changing(app, actor, club_id) as (work, schedule):
        coming = {
            each.day.toordinal(): each for each in islice(await dates(work, schedule), _DATES_SHOWN)
        }
        if ordinal not in coming:
            raise Refusal("That date is no longer on the schedule. /club schedule shows the rest.")
        if coming[ordinal].opened:
            raise Refusal("The round for that date has opened. Cancel it under More on its card.")
        schedule.skipped = sorted((coming.keys() & schedule.skipped) ^ {ordinal})


async def shift(app: App, actor: Actor, club_id: int) -> None:
    """Move a schedule of every few weeks on by one."""
    async with _changing(app, actor, club_id) as (_, schedule):
        # Going back a whole period as well keeps the start in the past, and changes no date.
        schedule.first_day += timedelta(weeks=1 - recurrence.parse(schedule.words).weeks)


async def pause(app: App, actor: Actor, club_id: int, *, paused: bool) -> None:
    async with _changing(app, actor, club_id) as (work, schedule):
        if not paused:
            there = replace(actor, channel_id=schedule.channel_id, parent_id=schedule.home_id)
            rights.require_starting(work, there)
        schedule.paused, schedule.unanswered = paused, 0


async def remove(app: App, actor: Actor, club_id: int) -> Club:
    async with _changing(app, actor, club_id) as (work, schedule):
        await work.session.delete(schedule)
        return schedule.club


async def note_turnout(work: Work, round_: Round) -> None:
    """Count a scheduled round that has just closed, and pause after too many without answers."""
    if round_.origin is not Origin.SCHEDULED:
        return
    if (schedule := await work.session.get(Schedule, round_.club_id)) is None:
        return
    schedule.unanswered = 0 if round_.participants else schedule.unanswered + 1
    if schedule.unanswered >= UNANSWERED_TO_PAUSE and not schedule.paused:
        schedule.paused = round_.paused_schedule = True
    await work.tend(JobKind.SCHEDULE, round_.club_id)


async def lose_channel(work: Work, round_: Round) -> None:
    schedule = await work.session.get(Schedule, round_.club_id)
    if schedule and schedule.channel_id == round_.channel_id:
        schedule.paused = True


@asynccontextmanager
async def _changing(app: App, actor: Actor, club_id: int) -> AsyncIterator[tuple[Work, Schedule]]:
    async with app.write(actor.server_id) as work:
        club = await channels.run_by(work, actor, club_id)
        if (schedule := await work.session.get(Schedule, club.id)) is None:
            raise Refusal(f"{club.name} has no schedule now. Set one with /club schedule.")
        yield work, schedule
        await work.tend(JobKind.SCHEDULE, club.id)


def _day(moment: datetime, zone: str) -> date:
    return moment.astimezone(zones.tz(zone)).date()
