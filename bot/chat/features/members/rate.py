"""`/me rate`: one title, or the taste quiz."""

from zlib import crc32

from discord import ButtonStyle, app_commands

from bot.chat.features.members.me import me
from bot.chat.messages.feedback import FEELINGS
from bot.chat.parts import GREEN, Form, Panel, action, button, field, radios, text_box
from bot.chat.requests import completions
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control, replying
from bot.chat.text import bold, count, plain
from bot.errors import Refusal
from bot.services.members import rating
from config import limits

_TAKE_BACK = 0
_CHOICES = FEELINGS | {_TAKE_BACK: "Take my rating back"}


@me.command(description="Rate something that you know, or take a short taste quiz")
@app_commands.describe(
    title="What to rate. Leave it out for the quiz",
    stars="How you found it",
    kind="Film, board game, book… This channel's kind by default",
)
@app_commands.autocomplete(title=completions.titles, kind=completions.kinds)
@app_commands.choices(
    stars=[app_commands.Choice(name=words, value=value) for value, words in _CHOICES.items()]
)
@replying
async def rate(
    request: Request, title: str = "", stars: int | None = None, kind: str = ""
) -> Reply:
    if stars is not None:
        return await _rate(request, kind, title, stars)
    if not title:
        return await _offer_quiz(request, kind, 0, None)
    now = await rating.peek(request.app, request.actor, kind, title)
    choices, chosen = (_CHOICES, round(now.stars)) if now.stars else (FEELINGS, None)
    return Form(
        f"Rate: {request.app.kind(now.kind).label}",
        action("title-rated", _number(now.kind)),
        field("Title", text_box("title", str(now.title), most=limits.TITLE_LENGTH, needed=True)),
        field("How did you find it?", radios("stars", choices, chosen, needed=True)),
    )


@control("title-rated")
async def title_rated(request: Request, kind: int) -> Reply:
    fields = request.fields
    return await _rate(request, _kind(request, kind), fields["title"], int(fields["stars"]))


@control("taste")
async def quiz(request: Request, kind: int, passed: int) -> Reply:
    asked = await rating.ask(request.app, request.actor, _kind(request, kind), passed)
    if not asked.titles:
        raise Refusal("I've run out of titles to ask about. /me rate takes any that you name.")
    return Form(
        "Rate those you know; skip the rest",
        action("tasted", kind, passed),
        *(field(str(title), radios(id_, FEELINGS)) for id_, title in asked.titles.items()),
    )


@control("tasted")
async def quizzed(request: Request, kind: int, passed: int) -> Reply:
    name = _kind(request, kind)
    stars = {id_: float(value) for id_, value in request.fields.items() if value}
    kept = await rating.answer(request.app, request.actor, name, stars)
    return await _offer_quiz(request, name, passed + len(request.fields) - len(stars), kept)


async def _rate(request: Request, kind: str, title: str, stars: int) -> Panel:
    if stars == _TAKE_BACK:
        gone = await rating.take_back(request.app, request.actor, kind, title)
        return Panel(f"Your rating of {bold(str(gone.title))} is gone.", colour=GREEN)
    feeling = FEELINGS[stars]
    rated = await rating.rate(request.app, request.actor, kind, title, stars)
    label = plain(request.app.kind(rated.kind).label)
    return Panel(
        f"{bold(str(rated.title))}: {feeling}.\n-# Kept under {label}. Your proxy will remember.",
        colour=GREEN,
    )


async def _offer_quiz(request: Request, kind: str, passed: int, kept: int | None) -> Panel:
    """A form cannot be put on hold, so its titles are found before the button is shown."""
    await request.hold()
    asked = await rating.ask(request.app, request.actor, kind, passed)
    label = "Start" if kept is None else "Ask me more"
    start = button(label, action("taste", _number(asked.kind), passed), ButtonStyle.primary)
    heading = f"### Taste quiz: {plain(request.app.kind(asked.kind).label)}"
    if kept is not None:
        text = f"Thanks, I kept {count(kept, 'rating')}. `/suggest` shows what you may like."
    elif asked.titles:
        text = "Rate a few titles that you know, and your proxy can start to answer for you."
    else:
        text = "I have no titles to ask you about yet. Name one with `title`, or try `/me import`."
    return Panel(f"{heading}\n{text}", [start] if asked.titles else None)


def _number(kind: str) -> int:
    """A control holds only numbers, and this one stays the same when a host adds a kind."""
    return crc32(kind.encode())


def _kind(request: Request, number: int) -> str:
    if name := next((name for name in request.app.kinds if _number(name) == number), None):
        return name
    raise Refusal("That kind is no longer on offer. Please start again from /me rate.")
