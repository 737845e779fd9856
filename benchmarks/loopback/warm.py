"""Imported once by the fork server, so that each start of the bot is cheap."""

import gc
import importlib

from sqlalchemy.orm import configure_mappers

from bot.chat import features
from bot.services.parsing import zones

for name in (
    "benchmarks.loopback.child",
    "bot.cli",
    "bot.chat.hosting.running",
    "scipy.sparse",
    "matplotlib.font_manager",
):
    importlib.import_module(name)
features.commands()
configure_mappers()
zones.names()
gc.freeze()
