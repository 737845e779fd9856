"""The due work that needs no Discord, by task name."""

from functools import partial

from bot.services import upkeep
from bot.services.app import App
from bot.services.dispatch import Tender


def tenders(app: App) -> dict[str, Tender]:
    return {"server": partial(upkeep.tend_server, app)}
