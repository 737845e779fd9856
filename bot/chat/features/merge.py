"""`/club merge`: making one title of two."""

from discord import app_commands

from bot.chat import completions
from bot.chat.clubs import find, takes_club
from bot.chat.features.club import group
from bot.chat.parts import GREEN, Panel
from bot.chat.routing import replying
from bot.chat.text import bold
from bot.chat.visit import Reply, Visit
from bot.services import merging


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
async def merge(visit: Visit, title: str, into: str, club: str = "", kind: str = "") -> Reply:
    found = await find(visit, club)
    dropped, kept = await merging.merge(visit.app, visit.actor, found.id, title, into, kind)
    return Panel(
        f"{bold(str(dropped))} is now {bold(str(kept))}, with its ratings, picks and answers.",
        colour=GREEN,
    )
