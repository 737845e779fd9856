"""Setting and changing a club's schedule."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import islice

from bot.asking import ask
from bot.errors import NeedsTimeZone, Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.clubs import channels
from bot.services.clubs.schedules import DATES_SHOWN, OVER, POLL_SHARE, USUAL_LEAD, dates
from bot.services.parsing import lengths, recurrence, zones
from bot.services.parsing.days import say_day
from bot.store import schedules
from bot.store.clubs import Club
from bot.store.due import JobKind
from bot.store.rounds import Round, State
from bot.store.schedules import Schedule
from config import limits

_DAY = timedelta(days=1)


async def plan(app: App, actor: Actor, club_id: int, when: str, opens: str, zone: str) -> list[str]:
    """Set or change a schedule, to open in the actor's channel. Return what else that changed."""
    rule = await asyncio.to_thread(recurrence.parse, when, actor.locale)
    named = list(dict.fromkeys(filter(None, [rule.zone, await zones.read(zone)])))
    typed_zone = zones.choose(when, named) if named else None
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
        club.time_zone = typed_zone or channels.time_zone(work, club)
        if club.time_zone is None:
            raise NeedsTimeZone(f"Which time zone is “{when}” in?")
        schedule = await work.session.get(Schedule, club.id) or Schedule(club=club, skipped=[])
        skipped = await _skipped(work, schedule) if schedule.words else set()
        notes = _hold_here(work, actor, schedule)
        before = recurrence.parse(schedule.words) if schedule.words else None
        kept = timedelta(minutes=schedule.lead_minutes) if before else USUAL_LEAD
        lead = lead or min(kept, longest)
        if before is None or replace(before, clock=rule.clock) != rule:
            soonest = work.now + lead * POLL_SHARE
            events = replace(rule, weeks=1).after(soonest, work.now.date() - _DAY, club.time_zone)
            schedule.first_day = zones.local_day(next(events), club.time_zone)
        schedule.words, schedule.lead_minutes = str(rule), lead // timedelta(minutes=1)
        schedule.unanswered = 0
        work.session.add(schedule)
        if lapsed := sorted(skipped - await _skipped(work, schedule)):
            notes.append(
                f"No longer on it, so no longer skipped: {', '.join(map(say_day, lapsed))}."
            )
        await work.enqueue(JobKind.SCHEDULE, club.id)
        return notes + await realign(work, schedule)


async def realign(work: Work, schedule: Schedule) -> list[str]:
    """After a change of dates, move the round that has opened, or ask, and say what was done."""
    coming = list(islice(await dates(work, schedule), DATES_SHOWN))
    held = await schedules.rounds_since(work.session, schedule.club_id, work.now)
    notes = []
    for round_ in held:
        if not (round_.options and round_.event_at) or round_.state in OVER:
            continue
        event_at = round_.event_at
        day = say_day(zones.local_day(event_at, schedule.club.time_zone))
        if (new := next((each for each in coming if each.round is round_), None)) is None:
            free = [each for each in coming if not (each.opened or each.skipped)]
            if not free:
                continue
            new = min(free, key=lambda each: abs(each.event_at - event_at))
            coming.remove(new)
            choices = {f"Move it to {say_day(new.day)}": True, "Hold both": False}
            if not ask(f"The round for {day} has opened already. What about it?", choices):
                notes.append(f"The round for {day} goes on as well.")
                continue
        if new.event_at != event_at:
            await _move_event(work, round_, new.event_at, new.event_at - event_at)
            notes.append(f"I've moved the round that had opened for {day} to its new time.")
    return notes


async def _move_event(work: Work, round_: Round, event_at: datetime, by: timedelta) -> None:
    round_.event_at, round_.feedback_at = event_at, round_.feedback_at and round_.feedback_at + by
    round_.poll_ends_at = round_.poll_ends_at and min(round_.poll_ends_at, event_at)
    if round_.state is State.OPEN and by < timedelta():
        round_.closes_at = min(round_.closes_at, event_at - (event_at - work.now) * POLL_SHARE)
    await work.changed(round_)


def _hold_here(work: Work, actor: Actor, schedule: Schedule) -> list[str]:
    rights.require_starting(work, actor)
    channels.require_meeting(actor, schedule.club)
    has_moved = schedule.channel_id not in (None, actor.channel_id)
    schedule.channel_id, schedule.home_id = actor.channel_id, actor.parent_id or actor.home_id
    if schedule.channel_lost:
        schedule.paused = schedule.channel_lost = False
        return ["It has a channel again, so I've resumed it."]
    return ["Its rounds have moved to this channel."] * has_moved


async def _skipped(work: Work, schedule: Schedule) -> set[date]:
    return {each.day for each in islice(await dates(work, schedule), DATES_SHOWN) if each.skipped}


async def toggle_skip(app: App, actor: Actor, club_id: int, ordinal: int) -> None:
    """Skip a date, or bring it back."""
    async with _changing(app, actor, club_id) as (work, schedule):
        coming = {
            each.day.toordinal(): each for each in islice(await dates(work, schedule), DATES_SHOWN)
        }
        if ordinal not in coming:
            raise Refusal("That date is no longer on the schedule. /club schedule shows the rest.")
        if coming[ordinal].opened:
            raise Refusal("The round for that date has opened. Cancel it under More on its card.")
        schedule.skipped = sorted((coming.keys() & schedule.skipped) ^ {ordinal})


async def shift(app: App, actor: Actor, club_id: int) -> list[str]:
    """Move a schedule of every few weeks on by one."""
    async with _changing(app, actor, club_id) as (work, schedule):
        # Going back a whole period as well keeps the start in the past, and changes no date.
        schedule.first_day += timedelta(weeks=1 - recurrence.parse(schedule.words).weeks)
        return await realign(work, schedule)


async def pause(app: App, actor: Actor, club_id: int, *, paused: bool) -> None:
    async with _changing(app, actor, club_id) as (work, schedule):
        if not paused and schedule.channel_lost:
            _hold_here(work, actor, schedule)
        elif not paused:
            there = replace(actor, channel_id=schedule.channel_id, parent_id=schedule.home_id)
            rights.require_starting(work, there)
        schedule.paused, schedule.unanswered = paused, 0


async def make_events(app: App, actor: Actor, club_id: int, *, wanted: bool) -> None:
    """It holds for a pick whose night is still to come, too. Events once made are left alone."""
    async with _changing(app, actor, club_id) as (work, schedule):
        schedule.makes_events = wanted
        for round_ in await schedules.rounds_since(work.session, club_id, work.now):
            await work.enqueue(JobKind.ROUND, round_.id)


async def remove(app: App, actor: Actor, club_id: int) -> Club:
    async with _changing(app, actor, club_id) as (work, schedule):
        await work.session.delete(schedule)
        return schedule.club


@asynccontextmanager
async def _changing(app: App, actor: Actor, club_id: int) -> AsyncIterator[tuple[Work, Schedule]]:
    async with app.write(actor.server_id) as work:
        club = await channels.run_by(work, actor, club_id)
        if (schedule := await work.session.get(Schedule, club.id)) is None:
            raise Refusal(f"{club.name} has no schedule now. Set one with /club schedule.")
        yield work, schedule
        await work.enqueue(JobKind.SCHEDULE, club.id)
