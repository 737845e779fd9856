"""`/suggest`: what a member, or the club, may like."""

from discord import app_commands

from bot.chat import completions
from bot.chat.parts import Panel
from bot.chat.routing import replying
from bot.chat.text import bold, fit, plain
from bot.chat.visit import Reply, Visit
from bot.errors import Refusal
from bot.services import suggesting
from bot.sources.titles import Title
from engine.taste.reasons import NO_REASON


@app_commands.command(description="Find something that you, or this club, may like")
@app_commands.describe(
    who="Whose taste to go by. Yours by default",
    kind="Film, board game, book… This channel's kind by default",
)
@app_commands.rename(who="for")
@app_commands.choices(
    who=[
        app_commands.Choice(name="Me", value="me"),
        app_commands.Choice(name="This club", value="club"),
    ]
)
@app_commands.autocomplete(kind=completions.kinds)
@replying
async def suggest(visit: Visit, who: str = "me", kind: str = "") -> Reply:
    await visit.hold()
    for_club = who == "club"
    found = await suggesting.suggest(visit.app, visit.actor, kind, for_club=for_club)
    about = visit.app.kind(found.kind)
    if not found.items:
        raise Refusal(
            f"I have nothing new to suggest under {about.label} yet. I learn titles from "
            "members' imports, backlogs and rounds, and from any catalogue that my host installs."
        )
    lines = [
        f"- {bold(str(Title(item.name or '', item.year)))}"
        + f"\n  {plain(reason, 300)}" * (reason != NO_REASON)
        for item, reason in found.items
    ]
    unexplained = any(reason == NO_REASON for _, reason in found.items)
    return Panel(
        f"### {about.emoji} For {'this club' if for_club else 'you'}",
        fit(lines, 3400),
        "-# Where I give no reason, it's a guess, or rests on ratings that I may not cite."
        if unexplained
        else None,
        None if found.knows_taste else "-# `/me rate` or `/me import` would make these your own.",
    )
