"""`/decide`: starting a round."""

from dataclasses import replace
from typing import Any

from discord import ButtonStyle, app_commands

from bot.chat import completions
from bot.chat.clubs import find, require_posting
from bot.chat.delivery.outbox import digest, mark
from bot.chat.messages.card import card
from bot.chat.parts import GREY, Form, Panel, action, button, field, text_box
from bot.chat.routing import control, replying
from bot.chat.text import plain
from bot.chat.visit import Reply, Visit
from bot.errors import NeedsTimeZone, NotAllowed, Refusal, UnknownName
from bot.services import opening, posts
from bot.services.opening import NoOptions, Request
from config import limits


@app_commands.command(description="Start a round: everyone answers, and I propose what to pick")
@app_commands.describe(
    topic="What are we deciding?",
    options="The choices, split by ; or by commas. Leave out to draw from the backlog",
    closes="When answers close: 10m, 2 days, friday 19:00",
    kind="Film, board game, book… This channel remembers it",
    club="The club whose round this is. This channel remembers it",
    when="When the event itself is",
    picks="How many to pick: 2 is a double feature",
    secret="Keep all answers secret",
)
@app_commands.autocomplete(kind=completions.kinds, club=completions.clubs)
@replying
async def decide(
    visit: Visit,
    topic: str = "",
    options: str = "",
    closes: str = "",
    kind: str = "",
    club: str = "",
    when: str = "",
    picks: app_commands.Range[int, 1, limits.PICKS] = 1,
    secret: bool | None = None,
) -> Reply:
    request = Request(topic, options, closes, when, kind, club, picks, secret)
    try:
        return await _start(visit, request, 0)
    except NoOptions:
        return _form(request, await _keep(visit, request), needs_options=True)
    except NeedsTimeZone:
        return _form(request, await _keep(visit, request), ask_zone=True)
    except Refusal as refusal:
        return await _try_again(visit, request, 0, refusal)


@control("start")
async def submit(visit: Visit, draft_id: int) -> Reply:
    draft = await opening.load_draft(visit.app, visit.actor, draft_id) if draft_id else Request()
    typed: dict[str, Any] = {name: value or "" for name, value in visit.fields.items()}
    request = replace(draft, **typed)
    try:
        return await _start(visit, request, draft_id)
    except Refusal as refusal:
        return await _try_again(visit, request, draft_id, refusal)


@control("draft")
async def reopen(visit: Visit, draft_id: int, ask_zone: int) -> Reply:
    request = await opening.load_draft(visit.app, visit.actor, draft_id)
    return _form(request, draft_id, ask_zone=bool(ask_zone))


async def _start(visit: Visit, request: Request, draft_id: int) -> Reply:
    require_posting(visit)
    if request.club.strip():
        await find(visit, request.club)
    round_ = await opening.start(visit.app, visit.actor, request, draft_id)
    panel, post = card(round_, visit.app.kind(round_.kind)), round_.posts[0]
    shows = digest(panel)
    if (message_id := await visit.announce(mark(panel, post))) is None:
        return Panel("Your round is open. Its card will be here in a moment.")
    await posts.card_shown(visit.app, round_, message_id, shows)
    return None


async def _keep(visit: Visit, request: Request) -> int:
    """The id of a draft with what was typed, or 0 if nothing was."""
    return 0 if request == Request() else await opening.save_draft(visit.app, visit.actor, request)


async def _try_again(visit: Visit, request: Request, draft_id: int, refusal: Refusal) -> Panel:
    if isinstance(refusal, NotAllowed | UnknownName):
        raise refusal  # The form could not mend it.
    draft_id = await opening.save_draft(visit.app, visit.actor, request, draft_id)
    ask_zone = isinstance(refusal, NeedsTimeZone)
    label = "Give the time zone" if ask_zone else "Edit and try again"
    return Panel(
        plain(str(refusal)),
        [button(label, action("draft", draft_id, ask_zone), ButtonStyle.primary)],
        colour=GREY,
    )


def _form(
    request: Request, draft_id: int, *, ask_zone: bool = False, needs_options: bool = False
) -> Form:
    topic = text_box("topic", request.topic, most=limits.TITLE_LENGTH, example="Friday's film")
    options = text_box(
        "options",
        request.options,
        most=4000,
        example="Heat\nAlien\nAmélie",
        long=True,
        needed=needs_options,
    )
    closes = text_box("closes", request.closes, most=60, example="1 hour")
    zone = text_box("time_zone", request.time_zone, most=60, example="Berlin", needed=ask_zone)
    return Form(
        "Start a round",
        action("start", draft_id),
        field("What are we deciding?", topic),
        field("Options", options, "One a line. Others can add more later."),
        field("When do answers close?", closes, "Such as 10m, 2 days or friday 19:00."),
        field("When is it?", text_box("when", request.when, most=60)) if request.when else None,
        field("Which time zone is that in?", zone, "A big city will do. I'll ask only once.")
        if ask_zone or request.time_zone
        else None,
    )
