"""Feedback in private, and *We didn't do it*."""

from contextlib import suppress

from discord import ButtonStyle

from bot.chat.features.rounds.answer import say_back
from bot.chat.messages.feedback import FACES, FEELINGS
from bot.chat.messages.night import time_of
from bot.chat.parts import GREEN, Panel, action, button
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control
from bot.chat.text import bold, listing
from bot.errors import Refusal
from bot.services.nights import night
from bot.services.rounds import answering, feedback, options, steering
from bot.store.rounds import Round


@control("feedback")
async def ask(request: Request, round_id: int, item_id: int) -> Reply:
    option = options.require(await request.app.round(request.actor.server_id, round_id), item_id)
    return Panel(
        f"How was {bold(option.label)}? Only you see this.",
        [
            button(f"{face} {FEELINGS[stars]}", action("felt", round_id, item_id, stars))
            for face, stars in FACES.items()
        ],
    )


@control("felt")
async def felt(
    request: Request, round_id: int, item_id: int, stars: int, open_round_id: int = 0
) -> Reply:
    """It may be asked in the private reply of the club's next round, which then goes on."""
    feeling = FEELINGS[stars]
    option = await feedback.give(request.app, request.actor, round_id, item_id, stars)
    thanks = f"Thanks. {bold(option.label)}: {feeling}."
    if open_round_id:
        with suppress(Refusal):  # That round may have closed meanwhile.
            reply = await answering.pass_prompt(request.app, request.actor, open_round_id)
            return say_back(request, reply, thanks)
    return Panel(thanks, colour=GREEN)


@control("undo")
async def undo(request: Request, round_id: int) -> Reply:
    return confirm_undo(request, await steering.to_undo(request.app, request.actor, round_id))


@control("undone")
async def undone(request: Request, round_id: int) -> Reply:
    round_ = await steering.undo(request.app, request.actor, round_id)
    if not round_.winners:
        return Panel(f"{bold(round_.topic)} is called off.", colour=GREEN)
    done = "Called off" if night.is_ahead(round_, request.app.clock()) else "Undone"
    return Panel(
        f"{done}. Whoever was owed a turn before that round is owed it again.", colour=GREEN
    )


def confirm_undo(request: Request, round_: Round) -> Panel:
    is_ahead = night.is_ahead(round_, request.app.clock())
    winners = listing(bold(option.label) for option in round_.winners)
    label = "Yes, call it off"
    if not winners:
        asked = f"{bold(round_.topic)} · {time_of(round_)}\nCall it off? "
        asked += "Any pick and server event for it go too."
    elif is_ahead:
        asked = f"Call off {winners}? The round will count for nobody."
    else:
        asked = f"Undo {winners}? The round will count for nobody, and its feedback is dropped."
        label = "Yes, undo it"
    if is_ahead:
        asked += " The date stands." if round_.follows_id else " I'll tell those who were to come."
    return Panel(asked, [button(label, action("undone", round_.id), ButtonStyle.danger)])
