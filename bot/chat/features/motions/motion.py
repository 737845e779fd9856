"""`/motion`: putting one, and what is under its *More*."""

from collections.abc import Iterator

import discord
from discord import ButtonStyle, app_commands

from bot.chat.delivery.cards import show_card
from bot.chat.emoji import with_emoji
from bot.chat.parts import GREEN, Form, Panel, Piece, action, button, field, text_box
from bot.chat.posting import require_posting
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.retries import form_of, zone_field
from bot.chat.requests.routing import control, replying
from bot.chat.text import bold, when
from bot.services.motions import moving
from bot.services.motions.moving import Arguments
from bot.services.rounds import answering
from bot.store.base import Json
from config import limits
from engine.motions.format import Rule


@app_commands.command(description="Put a question to a vote, and find the common ground")
@app_commands.describe(
    question="What shall we do? Such as: Raise the dues to €12. Leave out for a form",
    details="The background, with any links",
    closes="When the vote closes: 3 days, friday 19:00. A day if left out",
    rule="What it takes to carry. A majority if left out",
    quorum=f"How many must vote, abstentions included. {limits.USUAL_QUORUM} if left out",
    voters="The role that it takes to vote",
    secret="Show only the totals, and never who voted how",
)
@replying
async def motion(
    request: Request,
    question: str = "",
    details: str = "",
    closes: str = "",
    rule: Rule = "majority",
    quorum: app_commands.Range[int, 1, limits.PARTICIPANTS] | None = None,
    voters: discord.Role | None = None,
    secret: bool | None = None,
) -> Reply:
    question, details = await with_emoji(request, question), await with_emoji(request, details)
    role_id = voters.id if voters and not voters.is_default() else None
    zone = request.fields.get("time_zone") or ""
    arguments = Arguments(question, details, closes, rule, quorum, role_id, secret, zone)
    await require_posting(request)
    return await show_card(request, await moving.start(request.app, request.actor, arguments))


@form_of("motion", "Put a motion")
def _form(typed: Json, refusal: Exception) -> Iterator[Piece | None]:
    yield from _wording()
    closes = text_box("closes", most=60, example="1 day")
    yield field("When does the vote close?", closes, "Such as 12 hours, 3 days or friday 19:00.")
    yield zone_field(typed, refusal)


@control("motion-more")
async def more(request: Request, round_id: int) -> Reply:
    powers = await answering.powers(request.app, request.actor, round_id)
    has_voted = powers.round.participant(request.actor.id)
    steering = [
        button("Amend", action("amend", round_id), ButtonStyle.primary),
        button("Decide now", action("decide-now", round_id)),
        button("Extend", action("extend", round_id)),
        button("Cancel the round", action("cancel", round_id)),
    ]
    return Panel(
        bold(powers.round.topic),
        [
            button("Read it all", action("record", round_id, 0)),
            button("Take my vote back", action("leave", round_id)) if has_voted else None,
        ],
        steering if powers.steers else None,
    )


@control("amend")
async def amend(request: Request, round_id: int) -> Reply:
    round_ = await moving.to_amend(request.app, request.actor, round_id)
    hint = "Amending clears the votes, keeps the cases, and restarts the clock."
    return Form(
        f"Amendment {len(round_.amendments) + 1} of {limits.AMENDMENTS}",
        action("amended", round_id, len(round_.amendments)),
        *_wording(round_.topic, round_.details or "", hint),
    )


@control("amended")
async def amended(request: Request, round_id: int, wording: int) -> Reply:
    typed = [await with_emoji(request, request.fields[n] or "") for n in ("question", "details")]
    round_ = await moving.amend(request.app, request.actor, round_id, wording, *typed)
    return Panel(
        f"Amended. The vote starts afresh, and closes {when(round_.closes_at)}.", colour=GREEN
    )


def _wording(question: str = "", details: str = "", hint: str = "") -> list[Piece]:
    example, most = "Raise the dues to €12", limits.TITLE_LENGTH
    return [
        field(
            "The motion",
            text_box("question", question, most=most, example=example, needed=True),
            hint,
        ),
        field(
            "Details",
            text_box("details", details, most=limits.DETAILS_LENGTH, long=True),
            "Links are welcome.",
        ),
    ]
