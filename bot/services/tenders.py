"""The one registry of jobs: what is run for each kind of due work."""

from functools import partial

from bot.services import catalogue, lookups, timetable, upkeep
from bot.services.app import App
from bot.services.dispatch import Tender
from bot.store.due import JobKind


def tenders(app: App, tend_round: Tender) -> dict[JobKind, Tender]:
    """A round's job needs Discord, so the chat layer brings it."""
    return {
        JobKind.ROUND: tend_round,
        JobKind.SCHEDULE: partial(timetable.tend_schedule, app),
        JobKind.SERVER: partial(upkeep.tend_server, app),
        JobKind.LINKS: partial(catalogue.tend_links, app),
        JobKind.LOOK_UP: partial(lookups.tend, app),
    }
