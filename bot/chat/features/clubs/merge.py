"""`/club merge`: making one title of two."""

from discord import app_commands

from bot.chat.clubs import find, takes_club
from bot.chat.features.clubs.club import group
from bot.chat.parts import GREEN, Panel
from bot.chat.requests import completions
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import replying
from bot.chat.text import bold
from bot.services.clubs import merging


@group.command(description="Make one title of two that mean the same thing")
@app_commands.describe(
    title="The one that should go",
    into="The one that should stay",
    kind="Film, board game, book… The club's kind by default",
)
@app_commands.autocomplete(
    title=completions.titles, into=completions.titles, kind=completions.kinds
)
@takes_club
@replying
async def merge(request: Request, title: str, into: str, club: str = "", kind: str = "") -> Reply:
    found = await find(request, club)
    dropped, kept = await merging.merge(request.app, request.actor, found.id, title, into, kind)
    return Panel(
        f"{bold(str(dropped))} is now {bold(str(kept))}, with its ratings, picks and answers.",
        colour=GREEN,
    )
