"""The one registry of jobs: what is run for each kind of due work."""

from functools import partial

from bot.services.app import App
from bot.services.jobs import retention, timetable
from bot.services.jobs.dispatch import JobHandler
from bot.services.titles import catalogue, lookups
from bot.store.due import JobKind


def handlers(app: App, handle_round: JobHandler) -> dict[JobKind, JobHandler]:
    """A round's job needs Discord, so the chat layer brings it."""
    return {
        JobKind.ROUND: handle_round,
        JobKind.SCHEDULE: partial(timetable.handle_schedule, app),
        JobKind.SERVER: partial(retention.handle_server, app),
        JobKind.LINKS: partial(catalogue.handle_links, app),
        JobKind.LOOK_UP: partial(lookups.handle, app),
    }
