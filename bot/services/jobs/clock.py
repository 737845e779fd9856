"""Surviving a host's clock that leaps ahead, and later comes back.

A leap cannot be told from time spent offline, so due work goes on. It is noted, though: deletions
wait a week, and if the clock does come back, what was dated by it is put right.
"""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.services.app import App, Work
from bot.services.clubs import schedules
from bot.services.rounds import lifecycle, polls
from bot.store.due import SKEW, Job, JobKind
from bot.store.maintenance import expiry
from bot.store.rounds import LIVE, Origin, Round, State
from config import limits

log = logging.getLogger(__name__)

DOUBT = timedelta(days=7)
"""For how long after a leap the clock may yet turn out to be wrong."""
_SHORTEST_LEAP = timedelta(days=1)
_LONG_LEAP = timedelta(days=45)
_WITHDRAWN = "My clock was wrong when I opened this round, so I've withdrawn it."


@dataclass(frozen=True)
class Leap:
    """A stretch of time in which the bot did nothing."""

    start: datetime
    end: datetime

    @classmethod
    def between(cls, start: datetime | None, end: datetime) -> "Leap | None":
        return cls(start, end) if start and end - start > _SHORTEST_LEAP else None


async def note(app: App, job: Job, leap: Leap) -> None:
    server_id = job.server_id
    async with app.read(server_id) as work:
        if work.server.leapt_to and work.server.leapt_to >= leap.end:
            return
    async with app.write(server_id) as work:
        server = work.server
        if server.leapt_to is None or server.leapt_to + DOUBT < leap.start:
            server.leapt_from = leap.start
        server.leapt_to = leap.end
        if leap.end - leap.start > _LONG_LEAP:
            server.deletes_after = leap.end + DOUBT
        # So that some job is there to notice if the clock comes back. One that asked for itself
        # would stay overdue, and so find a leap each time that it ran.
        if job.task is not JobKind.SERVER:
            await work.enqueue(JobKind.SERVER, server_id)


async def recover(app: App, server_id: int) -> None:
    """The clock has gone back. If that undoes a leap, bring back what was dated in the future."""
    async with app.write(server_id) as work:
        server, soon = work.server, work.now + SKEW
        if not (server.leapt_from and server.leapt_to):
            return
        # A clock that is far behind the leap is the wrong one, and must not be followed.
        if not server.leapt_from - limits.LONGEST_ROUND <= soon < server.leapt_to:
            return
        log.warning("The clock has come back from %s for server %d", server.leapt_to, server_id)
        leapt_to = server.leapt_to
        server.leapt_from = server.leapt_to = server.deletes_after = None
        server.removed_at = server.removed_at and min(server.removed_at, work.now)
        for round_id in await expiry.rounds_reaching(work.session, server_id, work.now):
            await _redate(work, await work.round(round_id), work.now - leapt_to)
        await schedules.recover(work)


async def _redate(work: Work, round_: Round, error: timedelta) -> None:
    now, soon = work.now, work.now + SKEW
    is_scheduled = round_.origin is Origin.SCHEDULED
    if round_.opened_at > soon:
        length = round_.closes_at - round_.opened_at
        round_.opened_at, round_.closes_at = now, now + length
        if is_scheduled:  # Its date is far off, and will have a round of its own.
            round_.event_at = None
            if round_.state in LIVE and not round_.participants:
                await lifecycle.end_undecided(work, round_, _WITHDRAWN)
    elif lifecycle.can_reopen(round_) and round_.closes_at > soon:
        opened_at = round_.opened_at
        await lifecycle.reopen(work, round_, round_.closes_at)
        round_.opened_at = opened_at
        await schedules.forgive(work, round_)
    if round_.settled_at and round_.settled_at > soon:
        round_.settled_at = now
        if round_.feedback_at:
            round_.feedback_at = max(round_.event_at or now, now) + work.settings.feedback_after
    if round_.state is State.PROPOSED and round_.poll_ends_at:
        ends_at = now + polls.length(work.settings, round_, now)
        round_.poll_ends_at = min(round_.poll_ends_at, ends_at)
    round_.quiet_at = None
    for post in round_.posts:
        post.edited_at = None
        if post.made_at > soon:
            post.made_at = min(post.made_at + error, now)
    await work.changed(round_)
