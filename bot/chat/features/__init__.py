"""One module a feature. Each command, button and form parses, calls a use case and renders."""

import importlib
import pkgutil
from typing import Any

from discord import app_commands

Command = app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu


def commands() -> list[Command]:
    """Import every feature, which registers its controls, and return the top-level commands."""
    modules = [
        importlib.import_module(module.name)
        for module in pkgutil.walk_packages(__path__, f"{__name__}.")
    ]
    found = {
        value.name: value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, app_commands.ContextMenu)
        or (isinstance(value, app_commands.Command | app_commands.Group) and value.parent is None)
    }
    return [found[name] for name in sorted(found)]
