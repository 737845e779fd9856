"""Feedback in private, and *We didn't do it*."""

from discord import ButtonStyle

from bot.chat.messages.feedback import FACES, FEELINGS
from bot.chat.parts import GREEN, Panel, action, button
from bot.chat.routing import control
from bot.chat.text import bold, listing
from bot.chat.visit import Reply, Visit
from bot.services import feedback, options
from bot.services.rounds import steering
from bot.store.rounds import Round


@control("feedback")
async def ask(visit: Visit, round_id: int, item_id: int) -> Reply:
    option = options.require(await visit.app.round(visit.actor.server_id, round_id), item_id)
    return Panel(
        f"How was {bold(option.label)}? Only you see this.",
        [
            button(f"{face} {FEELINGS[stars]}", action("felt", round_id, item_id, stars))
            for face, stars in FACES.items()
        ],
    )


@control("felt")
async def felt(visit: Visit, round_id: int, item_id: int, stars: int) -> Reply:
    feeling = FEELINGS[stars]
    option = await feedback.give(visit.app, visit.actor, round_id, item_id, stars)
    return Panel(f"Thanks. {bold(option.label)}: {feeling}.", colour=GREEN)


@control("undo")
async def undo(visit: Visit, round_id: int) -> Reply:
    return confirm_undo(await steering.to_undo(visit.app, visit.actor, round_id))


@control("undone")
async def undone(visit: Visit, round_id: int) -> Reply:
    await steering.undo(visit.app, visit.actor, round_id)
    return Panel(
        "Undone. Whoever was owed a turn before that round is owed it again.", colour=GREEN
    )


def confirm_undo(round_: Round) -> Panel:
    winners = listing(bold(option.label) for option in round_.winners)
    return Panel(
        f"Undo {winners}? The round will count for nobody, and its feedback is dropped.",
        [button("Yes, undo it", action("undone", round_.id), ButtonStyle.danger)],
    )
