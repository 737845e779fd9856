"""The due work that needs no Discord, by task name."""

from functools import partial

from bot.services import catalogue, lookups, upkeep
from bot.services.app import App
from bot.services.dispatch import Tender


def tenders(app: App) -> dict[str, Tender]:
    return {
        "server": partial(upkeep.tend_server, app),
        catalogue.TASK: partial(catalogue.tend_links, app),
        lookups.TASK: lookups.LookUps(app).tend,
    }
