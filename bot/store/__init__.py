"""The database. Each module holds some tables and the queries on them."""

import importlib
import pkgutil

from sqlalchemy import MetaData

from bot.store.base import Base


def schema() -> MetaData:
    """Every table of every module."""
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(module.name)
    return Base.metadata
