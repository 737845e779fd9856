"""Autocomplete for the arguments that several commands share."""

from bot.chat.routing import completing, containing
from bot.chat.visit import Visit
from bot.services import channels


@completing
async def kinds(visit: Visit, typed: str) -> list[str]:
    return containing(typed, [kind.label for kind in visit.app.kinds.values()])


@completing
async def clubs(visit: Visit, typed: str) -> list[str]:
    return containing(typed, await channels.club_names(visit.app, visit.actor))
