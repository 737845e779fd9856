"""Autocomplete for the arguments that several commands share."""

from bot.chat.parts import MENU_SIZE
from bot.chat.requests.request import Request
from bot.chat.requests.routing import completing, containing
from bot.services.clubs import channels
from bot.services.clubs.kinds import likely


@completing
async def kinds(request: Request, typed: str) -> list[str]:
    return containing(typed, [kind.label for kind in request.app.kinds.values()])


@completing
async def clubs(request: Request, typed: str) -> list[str]:
    return containing(typed, await channels.club_names(request.app, request.actor))


@completing
async def titles(request: Request, typed: str) -> list[str]:
    """Titles of the command's `kind` if it has been filled in, else of its club or the channel."""
    app, actor = request.app, request.actor
    filled = request.interaction.namespace
    async with app.read(actor.server_id) as work:
        club = await channels.named_club(work, actor, filled.club) if filled.club else None
    kind, *_ = await likely(app, actor, filled.kind or (club.kind if club else ""))
    return await app.autocomplete.titles(actor.server_id, kind, actor.sight, typed, MENU_SIZE)
