"""*Add option*, *Decide now*, and what is under *More*."""

from discord import ButtonStyle

from bot.chat.features.rounds.edit import proposal_fields, typed_option
from bot.chat.messages import night
from bot.chat.parts import GREEN, Form, Panel, action, button, field, text_box
from bot.chat.picker import Purpose, pick
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control
from bot.chat.text import bold, fit, when
from bot.services.rounds import answering, editing, options, steering
from bot.store.rounds import Round
from config import limits


@control("more")
async def more(request: Request, round_id: int) -> Reply:
    powers = await answering.powers(request.app, request.actor, round_id)
    round_ = powers.round
    edits = [
        button("Edit an option", pick(Purpose.EDIT, round_)),
        button("Remove an option", pick(Purpose.REMOVE, round_)),
    ]
    steering = [
        button("Decide now", action("decide-now", round_id), ButtonStyle.primary),
        button("Extend", action("extend", round_id)),
        button("Cancel the round", action("cancel", round_id)),
    ]
    answers = [
        None if round_.secret else button("Answer in secret", action("in-secret", round_id)),
        button("Make a case", pick(Purpose.CASE, round_)),
        button("Pros and cons", action("cases", round_id, 0))
        if round_.event_at and round_.cases
        else None,
        button("Veto", pick(Purpose.VETO, round_)) if powers.vetoes else None,
    ]
    if not round_.options:
        edits, answers = [], []
    if round_.participant(request.actor.id):
        answers.append(button("Leave", action("leave", round_id)))
    edit_topic = button("Edit the topic", action("edit-topic", round_id))
    return Panel(
        bold(round_.topic),
        answers or (None if powers.steers else "You haven't answered, so there is no more to do."),
        *(([edit_topic, *edits], steering) if powers.steers else ()),
    )


@control("leave")
async def leave(request: Request, round_id: int) -> Reply:
    round_ = await answering.leave(request.app, request.actor, round_id)
    left = "You've left this round, and your answers are gone. Answer again to come back."
    if round_.follows_id:
        still = f"You're still down as coming on {night.time_of(round_)}."
        return Panel(left, still, [night.cannot_come(round_)])
    return Panel(left)


@control("add-option")
async def add_option(request: Request, round_id: int) -> Reply:
    return option_form(
        request, (await answering.powers(request.app, request.actor, round_id)).round
    )


def option_form(request: Request, round_: Round, typed: str = "") -> Form:
    if typed or not request.app.kind(round_.kind).pros_and_cons:
        titles = text_box("title", typed, most=4000, long=True, needed=True)
        fields = [field("What else could we pick?", titles, "One per line, if you have several.")]
    else:
        fields = proposal_fields()
    return Form("Add an option", action("option-added", round_.id), *fields)


@control("option-added")
async def option_added(request: Request, round_id: int) -> Reply:
    added = await editing.add(request.app, request.actor, round_id, await typed_option(request))
    ids = [option.item_id for option in added[: limits.FORM_OPTIONS]]
    return Panel(
        f"Added {fit([bold(option.label) for option in added], 1500, ', ')}. "
        "It can win once half of those taking part, and someone besides you, have answered "
        "about it.",
        [button("Rate it", action("rate-chosen", round_id, *ids), ButtonStyle.primary)],
        colour=GREEN,
    )


@control("remove-option")
async def remove_option(request: Request, round_id: int) -> Reply:
    option = await options.remove(request.app, request.actor, round_id, int(request.choices[0]))
    return Panel(f"Removed {bold(option.label)}.", colour=GREEN)


@control("decide-now")
async def decide_now(request: Request, round_id: int) -> Reply:
    await steering.decide_now(request.app, request.actor, round_id)
    return Panel("Closed. The result is on its way.", colour=GREEN)


@control("extend")
async def extend(request: Request, round_id: int) -> Reply:
    await answering.powers(request.app, request.actor, round_id, must_steer=True)
    length = text_box("closes", most=60, example="1 hour", needed=True)
    hint = "Such as 30m, 2 days or friday 19:00."
    return Form(
        "Extend the round",
        action("extended", round_id),
        field("By how long, or until when?", length, hint),
    )


@control("extended")
async def extended(request: Request, round_id: int) -> Reply:
    closes_at = await steering.extend(
        request.app, request.actor, round_id, request.fields["closes"]
    )
    return Panel(f"The round now closes {when(closes_at)}.", colour=GREEN)


@control("cancel")
async def cancel(request: Request, round_id: int) -> Reply:
    powers = await answering.powers(request.app, request.actor, round_id, must_steer=True)
    return Panel(
        f"{bold(powers.round.topic)}\nCancel this round? Nothing will be decided.",
        [button("Yes, cancel it", action("cancelled", round_id), ButtonStyle.danger)],
    )


@control("cancelled")
async def cancelled(request: Request, round_id: int) -> Reply:
    await steering.cancel(request.app, request.actor, round_id)
    return Panel("Cancelled.")


@control("reopen")
async def reopen(request: Request, round_id: int) -> Reply:
    closes_at = await steering.reopen(request.app, request.actor, round_id)
    return Panel(f"The round is open again, until {when(closes_at)}.", colour=GREEN)
