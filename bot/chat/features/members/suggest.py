"""`/suggest`: what a member, or the club, may like."""

from discord import app_commands

from bot.chat.parts import Panel
from bot.chat.requests import completions
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import replying
from bot.chat.text import bold, fit, plain
from bot.errors import Refusal
from bot.services.members import suggesting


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
async def suggest(request: Request, who: str = "me", kind: str = "") -> Reply:
    await request.hold()
    for_club = who == "club"
    found = await suggesting.suggest(request.app, request.actor, kind, for_club=for_club)
    about = request.app.kind(found.kind)
    if not found.items:
        raise Refusal(
            f"I have nothing new to suggest under {about.label} yet. I learn titles from backlogs "
            "and rounds, from what several members have rated, and from my host's catalogues."
        )
    lines, said = [], ""
    for each in found.items:
        reason, said = "Likewise." if each.reason == said else plain(each.reason, 300), each.reason
        lines.append(f"- {bold(str(each.title))}{' · again' * each.is_repeat}\n  {reason}")
    return Panel(
        f"### {about.emoji} For {'this club' if for_club else 'you'}",
        "I have nothing new yet, but there is always an old favourite."
        if all(each.is_repeat for each in found.items)
        else None,
        fit(lines, 3400),
        None if found.knows_taste else "-# `/me rate` or `/me import` would make these your own.",
    )
