"""Autocomplete for the arguments that several commands share."""

from bot.chat.parts import MENU_SIZE
from bot.chat.routing import completing, containing
from bot.chat.visit import Visit
from bot.services import channels
from bot.services.kinds import likely


@completing
async def kinds(visit: Visit, typed: str) -> list[str]:
    return containing(typed, [kind.label for kind in visit.app.kinds.values()])


@completing
async def clubs(visit: Visit, typed: str) -> list[str]:
    return containing(typed, await channels.club_names(visit.app, visit.actor))


@completing
async def titles(visit: Visit, typed: str) -> list[str]:
    """Titles of the command's `kind` if it has been filled in, else of its club or the channel."""
    app, actor = visit.app, visit.actor
    filled = visit.interaction.namespace
    async with app.read(actor.server_id) as work:
        club = await channels.named_club(work, actor, filled.club) if filled.club else None
    kind, *_ = await likely(app, actor, filled.kind or (club.kind if club else ""))
    return await app.finder.titles(actor.server_id, kind, actor.sight, typed, MENU_SIZE)
