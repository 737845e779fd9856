"""The dispatcher: claim a job that is due, run its handler, and say when it is due again."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from datetime import datetime, timedelta

from bot.services.app import App
from bot.services.jobs import clock
from bot.services.jobs.clock import Leap
from bot.store import due
from bot.store.due import Job, JobKind, Shards

log = logging.getLogger(__name__)

JobHandler = Callable[[int, int], Awaitable[datetime | None]]
"""Takes a server's id and a subject's, may be repeated, and returns when to run next."""

_WORKERS = 32
_LONGEST_RETRY = timedelta(minutes=5)


class Dispatcher:
    """Runs many jobs at once, and each in only one place at a time."""

    def __init__(self, app: App, handlers: Mapping[JobKind, JobHandler]) -> None:
        self._app = app
        self._handlers = handlers
        self._workers: set[asyncio.Task[None]] = set()
        self._in_hand: set[Job] = set()
        self._shards = Shards(ids=())
        self._queue = due.Queue(self._shards)
        self._has_more = False
        self._stopped = False
        self._looking = False
        self._look_again = False
        self._stalled = False
        self._looked_at: datetime | None = None
        self._leap: Leap | None = None

    def add(self, shards: Shards) -> None:
        """Do the work of these shards too."""
        self._shards = Shards(shards.count, {*shards.ids, *self._shards.ids})
        self._queue = due.Queue(self._shards)
        self.wake()

    def wake(self) -> None:
        """Look for due work now."""
        self._look_again = True
        is_on = self._shards.ids and not self._stopped
        if is_on and not self._looking and len(self._workers) < _WORKERS:
            self._looking = True
            worker = asyncio.create_task(self._work())
            self._workers.add(worker)
            worker.add_done_callback(self._finished)

    async def tick(self) -> None:
        """Look for due work every second, until cancelled."""
        while True:
            self.wake()
            await asyncio.sleep(1)

    async def run_due(self) -> None:
        """Do all that is due, and return when it is done."""
        self.wake()
        while self._workers:
            await asyncio.wait(self._workers)

    async def stop(self, patience: float = 10) -> None:
        """Take no more work, and finish or give back what is in hand."""
        self._stopped = True
        if self._workers:
            _, unfinished = await asyncio.wait(self._workers, timeout=patience)
            for worker in unfinished:
                worker.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)

    def _finished(self, worker: asyncio.Task[None]) -> None:
        self._workers.discard(worker)
        if worker.cancelled():
            return
        if error := worker.exception():
            if not self._stalled:
                log.error("Due work is waiting for the database", exc_info=error)
            self._stalled = True
        elif self._look_again:
            self.wake()

    async def _work(self) -> None:
        try:
            self._look_again = False
            with self._app.database.background.work():
                job = await self._claim()
        finally:
            self._looking = False
        if self._stalled:
            log.info("The database is back")
            self._stalled = False
        if job:
            self._in_hand.add(job)
            if self._has_more or self._look_again:
                self.wake()
            try:
                with self._app.database.background.work():
                    await self._run(job)
            finally:
                self._in_hand.remove(job)
            self._look_again = True

    async def _claim(self) -> Job | None:
        app, now = self._app, self._app.clock()
        self._leap, self._looked_at = Leap.between(self._looked_at, now) or self._leap, now
        if not self._has_more:  # Most looks find nothing, and should not queue with the writers.
            async with app.database.read() as session:
                if not await self._queue.has_any(session, now, self._in_hand):
                    return None
        self._has_more = False
        async with app.database.write_rows(together=True) as rows:
            now, lease = app.clock(), timedelta(seconds=app.host.lease_seconds)
            job, self._has_more = await self._queue.claim(rows, now, self._in_hand, now + lease)
        return job

    async def _run(self, job: Job) -> None:
        app = self._app
        again_at: datetime | None = app.clock()
        failed = True
        try:
            # The work must end before its lease does, or two processes could both hold it.
            async with asyncio.timeout(0.9 * app.host.lease_seconds):
                await self._heed_the_clock(job)
                again_at = await self._handlers[job.task](job.server_id, job.subject_id)
            failed = False
        except Exception:
            wait = min(timedelta(seconds=2 ** min(job.attempts - 1, 10)), _LONGEST_RETRY)
            again_at = app.clock() + wait
            log.exception(
                "The job %s %d in server %d failed; trying again in %s",
                *(job.task, job.subject_id, job.server_id, wait),
            )
        finally:
            async with app.database.write_rows(job.server_id) as rows:
                await due.release(rows, job, app.clock(), again_at, failed=failed)

    async def _heed_the_clock(self, job: Job) -> None:
        now, leap = self._app.clock(), self._leap
        if job.from_the_future:
            await clock.recover(self._app, job.server_id)
            return
        if leap is None or not leap.end <= now < leap.end + clock.DOUBT:
            leap = Leap.between(job.due_at, now)  # One that this process did not live through.
        if leap:
            await clock.note(self._app, job, leap)
