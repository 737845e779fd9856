"""A schedule's job: opening each date's round once, and knowing whom to remind."""

from datetime import datetime, timedelta

from bot.services.app import App, Work
from bot.services.clubs import attendance, schedules
from bot.services.clubs.schedules import POLL_SHARE, Date
from bot.services.rounds import lifecycle, opening, shortlists
from bot.services.rounds.opening import NoRoom, Plan
from bot.store import clubs
from bot.store.due import JobKind
from bot.store.rounds import Origin, Round, State
from bot.store.schedules import Schedule, awaits_proposal

_LOOK_AGAIN = timedelta(minutes=5)
_REMIND_AFTER = 2 / 3
_NOTHING_TO_OFFER = (
    "The backlog has nothing to offer. Add a few titles with /backlog add, "
    "and I'll open this round soon after."
)


async def handle_schedule(app: App, server_id: int, club_id: int) -> datetime | None:
    async with app.read(server_id) as work:
        if (upcoming := await _next(work, club_id)) is None:
            return None
        schedule, date = upcoming
        if work.now < date.opens_at:
            return date.opens_at
        # While the bot cannot post, a round stays open. No others are to pile up behind it.
        if work.server.removed_at or await awaits_proposal(work.session, club_id):
            return work.now + _LOOK_AGAIN
    kind = schedule.club.kind
    drawn = await shortlists.draw(app, schedule.club)
    if date.round and not drawn:
        return date.missed_at

    try:
        async with app.write(server_id) as work:
            # Asked again under the server's lock, so that no date opens twice.
            upcoming = await _next(work, club_id)
            if upcoming and _is_same(upcoming[1], date) and upcoming[0].club.kind == kind:
                await _open(app, work, *upcoming, drawn)
    except NoRoom:
        return work.now + _LOOK_AGAIN
    return work.now


def reminder_time(round_: Round) -> datetime | None:
    """Only a round that some were counted on for, and may not have seen, has a reminder."""
    if (
        not (round_.origin is Origin.SCHEDULED or round_.follows_id)
        or round_.state is not State.OPEN
    ):
        return None
    return round_.opened_at + (round_.closes_at - round_.opened_at) * _REMIND_AFTER


async def yet_to_answer(app: App, round_: Round) -> list[int]:
    async with app.read(round_.server_id) as work:
        expected = await (
            attendance.invited(work, round_)
            if round_.follows_id
            else clubs.roster(work.session, round_.club_id)
        )
    return sorted(expected - attendance.heard(round_))


async def _next(work: Work, club_id: int) -> tuple[Schedule, Date] | None:
    schedule = await work.session.get(Schedule, club_id)
    if schedule is None or schedule.paused or schedules.is_excluded(work, schedule):
        return None
    dates = await schedules.dates(work, schedule)
    return schedule, next(each for each in dates if not (each.opened or each.skipped))


def _is_same(date: Date, other: Date) -> bool:
    return (date.opens_at, date.round is None) == (other.opens_at, other.round is None)


async def _open(app: App, work: Work, schedule: Schedule, date: Date, drawn: list[int]) -> None:
    club = schedule.club
    left = date.event_at - work.now
    for_poll = min(max(left * POLL_SHARE, work.settings.poll_length or timedelta()), left / 2)
    plan = Plan(
        club=club,
        kind=club.kind,
        channel_id=schedule.channel_id,
        closes_at=date.event_at - for_poll,
        event_at=date.event_at,
        topic=f"{club.name}: {app.kind(club.kind).topic}",
        starter_id=await clubs.founder(work.session, club.id),
        origin=Origin.SCHEDULED,
        drawn=True,
    )
    round_ = await opening.open_round(
        app, work, plan, await shortlists.offers(work, plan.club, drawn)
    )
    await work.enqueue(JobKind.ROUND, round_.id)
    if not round_.options:
        await lifecycle.end_undecided(work, round_, _NOTHING_TO_OFFER)
        await schedules.note_turnout(work, round_)
    elif date.round:  # Someone has filled the backlog, so the club is alive.
        schedule.unanswered = 0
