"""Deleting what has been kept long enough."""

from collections.abc import Callable
from datetime import datetime, timedelta

from bot.services.app import App
from bot.services.jobs.clock import DOUBT
from bot.store.due import JobKind, Shards
from bot.store.maintenance import expiry

KEPT_AFTER_REMOVAL = timedelta(days=30)
_DRAFTS_KEPT = timedelta(days=1)
_DAY = timedelta(days=1)


async def removed(app: App, server_id: int) -> None:
    """The bot was removed from a server. Its data waits a while, in case that was a mistake."""
    async with app.write(server_id) as work:
        work.server.removed_at = work.server.removed_at or work.now
        await work.enqueue(JobKind.SERVER, server_id, work.server.removed_at + KEPT_AFTER_REMOVAL)
    app.drop_caches(server_id)


async def returned(app: App, server_id: int) -> None:
    async with app.write(server_id) as work:
        work.server.removed_at = None


async def reconcile(app: App, shards: Shards, is_present: Callable[[int], bool]) -> None:
    """Catch up with the removals and returns that happened while the bot was offline."""
    async with app.database.read() as session:
        is_removed = await expiry.removal_marks(session, shards)
    for server_id, marked in is_removed.items():
        if marked == is_present(server_id):
            await (returned if marked else removed)(app, server_id)


async def handle_server(app: App, server_id: int, _subject_id: int) -> datetime | None:
    async with app.write(server_id) as work:
        if (deletes_after := work.server.deletes_after) and work.now < deletes_after:
            return deletes_after
        if removed_at := work.server.removed_at:
            if work.now < removed_at + KEPT_AFTER_REMOVAL:
                return removed_at + KEPT_AFTER_REMOVAL
            await work.session.delete(work.server)
            app.drop_caches(server_id)
            return None
        await expiry.delete_drafts(work.session, server_id, work.now - _DRAFTS_KEPT)
        retention = work.settings.retention
        if retention:
            await expiry.delete_rounds(work.session, server_id, work.now - retention)
        in_doubt = work.server.leapt_to and work.now < work.server.leapt_to + DOUBT
        waiting = retention or in_doubt or await expiry.has_drafts(work.session, server_id)
        next_expiry = await expiry.delete_blurbs(work.session, server_id, work.now)
        return work.now + _DAY if waiting else next_expiry
