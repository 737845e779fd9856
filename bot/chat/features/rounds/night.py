"""*Can't come*, the calendar file, the server's event, and *Decide what*."""

import asyncio
import io

import discord
from discord import ui

from bot.chat.delivery.cards import show_card
from bot.chat.delivery.events import obstacle
from bot.chat.emoji import with_emoji
from bot.chat.features.rounds.decide import kind_field
from bot.chat.messages import night
from bot.chat.parts import GREEN, Form, Panel, action, button, field, text_box
from bot.chat.posting import require_posting
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control
from bot.chat.text import bold, listing
from bot.errors import Refusal
from bot.services.nights import coming, events
from bot.services.nights.calendar import calendar_file
from bot.services.rounds import opening
from bot.services.rounds.opening import Arguments
from bot.store.rounds import State
from config import limits
from engine.public.facts import Turn

_ON_TURNS: dict[Turn | None, str] = {
    "gave way": " Giving way on a pick that you miss earns no turn.",
    "got their way": " The pick went your way, and that still counts when turns are shared out.",
}


@control("coming")
async def say_if_coming(request: Request, round_id: int, yes: int) -> Reply:
    counted = await coming.say(request.app, request.actor, round_id, coming=bool(yes))
    round_ = counted.round
    mine = round_.place_of(request.actor.id)
    is_open, has_answered = round_.state is State.OPEN, bool(mine and mine.answered)
    if yes:
        more = " Your answers count again." if has_answered else " Have your say on the card."
        picks = listing(bold(each.label, 60) for each in counted.past_limits)
        return Panel(
            f"Good, I've counted you in for {night.time_of(round_)}.{more * is_open}",
            "The pick was made while your answers were set aside." * counted.unheard,
            picks and f"⚠️ Your limits would have ruled out {picks}.",
            colour=GREEN,
        )
    kept = " Your answers are set aside, and count again if you can come after all."
    return Panel(
        f"That's a pity. I won't count on you or ping you for {night.time_of(round_)}."
        + kept * (is_open and has_answered)
        + _ON_TURNS.get(counted.turn, ""),
        [button("I can come after all", action("coming", round_id, True))],
    )


@control("calendar")
async def calendar(request: Request, round_id: int) -> Reply:
    invitation = await events.invitation(request.app, request.actor, round_id)
    round_ = invitation.round
    data = await asyncio.to_thread(
        calendar_file, invitation, night.name_of(round_), night.link_to(round_), request.app.clock()
    )
    file = discord.File(io.BytesIO(data), "event.ics")
    label = "Remove the server event" if invitation.has_event else "Make a server event"
    return Panel(
        f"Open this file to put {night.time_of(round_)} in your calendar.",
        ui.File(file),
        [button(label, action("server-event", round_id, not invitation.has_event))]
        if invitation.steers
        else None,
        files=[file],
    )


@control("server-event")
async def server_event(request: Request, round_id: int, wanted: int) -> Reply:
    round_ = await request.app.round(request.actor.server_id, round_id)
    if wanted and (why := obstacle(request.guild, round_.channel_id)):
        raise Refusal(f"{why} The calendar file and the reminder work without it.")
    await events.want(request.app, request.actor, round_id, wanted=bool(wanted))
    return Panel(
        "It will be among this server's events in a moment, and I'll keep it up to date."
        if wanted
        else "I'm taking it off this server's events.",
        colour=GREEN,
    )


@control("decide-what")
async def decide_what(request: Request, round_id: int) -> Reply:
    has_backlog = await opening.can_follow(request.app, request.actor, round_id)
    titles = text_box(
        "options", most=4000, example="Heat\nAlien", long=True, needed=not has_backlog
    )
    hint = "Leave it empty to draw from the backlog." if has_backlog else "Others can add more."
    return Form(
        "Decide what",
        action("decided-what", round_id),
        field("What are we deciding?", text_box("topic", most=limits.TITLE_LENGTH)),
        field("Options", titles, f"One per line. {hint}"),
        kind_field(),
    )


@control("decided-what")
async def decided_what(request: Request, round_id: int) -> Reply:
    topic, options = [
        await with_emoji(request, request.fields[name] or "") for name in ("topic", "options")
    ]
    await require_posting(request)
    kind = request.fields.get("kind") or ""
    arguments = Arguments(topic, options, kind=kind, one_a_line=True, follows=round_id)
    return await show_card(request, await opening.start(request.app, request.actor, arguments))
