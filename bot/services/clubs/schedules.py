"""A club's schedule: its dates, and what pauses it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import islice

from bot.errors import NotAllowed
from bot.services.app import Actor, App, Work
from bot.services.clubs import channels
from bot.services.parsing import recurrence, zones
from bot.store import schedules
from bot.store.clubs import Club
from bot.store.due import JobKind
from bot.store.rounds import Origin, Round, State
from bot.store.schedules import Schedule

USUAL_LEAD = timedelta(days=2)
UNANSWERED_TO_PAUSE = 3
POLL_SHARE = 1 / 4
"""The part of the time before an event that is kept for the poll."""

DATES_SHOWN = 8
_DAY = timedelta(days=1)
_LONGEST_WAIT = timedelta(days=60)
OVER = (State.UNDECIDED, State.UNDONE)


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

    @property
    def called_off(self) -> bool:
        return self.opened and self.round is not None and self.round.state in OVER


@dataclass(frozen=True)
class Outlook:
    """A club's schedule, if it has one, with its next dates."""

    club: Club
    schedule: Schedule | None
    dates: list[Date]
    zone: str | None
    may_change: bool
    excluded: bool
    """Whether the server's settings keep rounds out of the schedule's channel."""


async def dates(work: Work, schedule: Schedule) -> Iterator[Date]:
    """The dates to come, without those that were missed."""
    zone, lead = schedule.club.time_zone or "UTC", timedelta(minutes=schedule.lead_minutes)
    # By day, so that moving tonight's event by an hour does not open a second round for it.
    held = await schedules.rounds_since(work.session, schedule.club_id, work.now - _DAY)
    by_day = {
        zones.local_day(round_.event_at, zone): round_
        for round_ in sorted(held, key=lambda round_: round_.id)
        if round_.event_at
    }

    def date_of(event_at: datetime) -> Date:
        day = zones.local_day(event_at, zone)
        opens_at, missed_at = event_at - lead, event_at - lead * POLL_SHARE
        skipped = day.toordinal() in schedule.skipped
        return Date(day, event_at, opens_at, missed_at, skipped, by_day.get(day))

    events = recurrence.parse(schedule.words).after(work.now, schedule.first_day, zone)
    return (each for each in map(date_of, events) if each.opened or work.now < each.missed_at)


async def outlook(app: App, actor: Actor, club_id: int) -> Outlook:
    async with app.read(actor.server_id) as work:
        club = await channels.with_name(work, club_id)
        schedule = await work.session.get(Schedule, club.id)
        coming = list(islice(await dates(work, schedule), DATES_SHOWN)) if schedule else []
        may_change = await channels.runs(work, actor, club.id)
        if schedule is None and not may_change:
            raise NotAllowed(
                f"{club.name} has no schedule. "
                "Only the member who created this club, or a manager, can set one."
            )
        excluded = schedule is not None and is_excluded(work, schedule)
        return Outlook(club, schedule, coming, channels.time_zone(work, club), may_change, excluded)


def is_excluded(work: Work, schedule: Schedule) -> bool:
    return not work.settings.allows(schedule.channel_id, schedule.home_id)


async def excluded(app: App, actor: Actor) -> list[Club]:
    """The clubs in the actor's sight whose schedules wait for their channel to be allowed."""
    async with app.read(actor.server_id) as work:
        planned = await schedules.of_server(work.session, actor.server_id)
        seen = await channels.visible(work, actor)
        return [club for club in seen if club.id in planned and is_excluded(work, planned[club.id])]


async def note_turnout(work: Work, round_: Round) -> None:
    """Count a scheduled round that has just closed, and pause after too many without answers."""
    if round_.origin is not Origin.SCHEDULED:
        return
    if (schedule := await work.session.get(Schedule, round_.club_id)) is None:
        return
    schedule.unanswered = 0 if round_.everyone else schedule.unanswered + 1
    if schedule.unanswered >= UNANSWERED_TO_PAUSE and not schedule.paused:
        schedule.paused = round_.paused_schedule = True
    await work.enqueue(JobKind.SCHEDULE, round_.club_id)


async def forgive(work: Work, round_: Round) -> None:
    """Take back the count of an unanswered round that was closed too soon."""
    schedule = await work.session.get(Schedule, round_.club_id)
    if schedule and round_.origin is Origin.SCHEDULED:
        schedule.unanswered = max(schedule.unanswered - 1, 0)
        schedule.paused &= not round_.paused_schedule
        round_.paused_schedule = False


async def recover(work: Work) -> None:
    """Start from today each schedule that was set by a clock that was ahead."""
    for club_id, schedule in (await schedules.of_server(work.session, work.server.id)).items():
        if (early := schedule.first_day - work.now.date()) > _LONGEST_WAIT:
            period = timedelta(weeks=recurrence.parse(schedule.words).weeks)
            schedule.first_day -= period * (early // period + 1)
        await work.enqueue(JobKind.SCHEDULE, club_id)


async def channel_deleted(app: App, server_id: int, channel_id: int) -> None:
    async with app.read(server_id) as work:
        planned = (await schedules.of_server(work.session, server_id)).values()
    for lost in (each for each in planned if channel_id in (each.channel_id, each.home_id)):
        async with app.write(server_id) as work:
            if schedule := await work.session.get(Schedule, lost.club_id):
                schedule.paused = schedule.channel_lost = True


async def lose_channel(work: Work, round_: Round) -> None:
    schedule = await work.session.get(Schedule, round_.club_id)
    if schedule and schedule.channel_id == round_.channel_id:
        schedule.paused = schedule.channel_lost = True
