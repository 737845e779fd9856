"""The one registry of jobs: what is run for each kind of due work."""

from functools import partial

from bot.services.app import App
from bot.services.jobs import retention, timetable
from bot.services.jobs.dispatch import JobHandler
from bot.services.titles import catalogue, lookups
from bot.store.due import JobKind


def handlers(
    app: App, handle_round: JobHandler, handle_event: JobHandler, handle_greeting: JobHandler
) -> dict[JobKind, JobHandler]:
    """The jobs of rounds, events and greetings need Discord, so the chat layer brings them."""
    return {
        JobKind.ROUND: handle_round,
        JobKind.EVENT: handle_event,
        JobKind.GREETING: handle_greeting,
        JobKind.SCHEDULE: partial(timetable.handle_schedule, app),
        JobKind.SERVER: partial(retention.handle_server, app),
        JobKind.LINKS: partial(catalogue.handle_links, app),
        JobKind.LOOK_UP: partial(lookups.handle, app),
    }
