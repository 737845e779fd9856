"""Answering: ticks, the rating form, the proxy's prompts, *Answer for me* and vetoes."""

from bot.chat.messages.card import MORE_OPTIONS, tick_menu
from bot.chat.messages.receipt import reason_number, receipt
from bot.chat.parts import Form, Panel, action, button, field, radios
from bot.chat.picker import Purpose, picker
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control
from bot.chat.text import STAR_WORDS
from bot.services.rounds import answering, prompts
from bot.services.rounds.answering import Hearing
from bot.services.rounds.prompts import RatingForm, Receipt
from config import limits


@control("favourite")
async def tick(request: Request, round_id: int, secret: int = False) -> Reply:
    ticked, shown = (
        [int(value) for value in values if value != MORE_OPTIONS]
        for values in (request.choices, request.offered)
    )
    wants_more = MORE_OPTIONS in request.choices
    if ticked or secret or not wants_more:
        reply = await answering.tick(
            request.app, request.actor, round_id, ticked, shown, secret=bool(secret)
        )
        if not wants_more:
            return say_back(request, reply)
    return await choose(request, round_id, Purpose.TICK, 0)


@control("in-secret")
async def in_secret(request: Request, round_id: int) -> Reply:
    round_ = (await answering.powers(request.app, request.actor, round_id)).round
    return Panel(
        "### Answer in secret\nOthers will see that you answered, and nothing of what you said.",
        tick_menu(round_, secret=True),
        [button("Rate", action("rate", round_id, True))],
    )


@control("rate")
async def rate(request: Request, round_id: int, secret: int) -> Reply:
    return _form(
        await prompts.rating_form(request.app, request.actor, round_id), secret=bool(secret)
    )


@control("rate-chosen")
async def rate_chosen(request: Request, round_id: int, *item_ids: int) -> Reply:
    chosen = [*item_ids, *map(int, request.choices)][: limits.FORM_OPTIONS]
    return _form(
        await prompts.rating_form(request.app, request.actor, round_id, chosen), secret=False
    )


@control("rated")
async def rated(request: Request, round_id: int, secret: int) -> Reply:
    stars = {int(item): int(value) if value else None for item, value in request.fields.items()}
    reply = await answering.rate(request.app, request.actor, round_id, stars, secret=bool(secret))
    removed = any(reply.round.option(item_id) is None for item_id in stars)
    return say_back(request, reply, "An option was removed meanwhile. I kept the rest." * removed)


@control("ask")
async def ask(request: Request, round_id: int, item_id: int | None = None) -> Reply:
    return say_back(request, await prompts.ask(request.app, request.actor, round_id, item_id))


@control("answered")
async def answered(
    request: Request, round_id: int, item_id: int, stars: int, speaker_id: int = 0, favours: int = 0
) -> Reply:
    heard = Hearing(speaker_id, bool(favours)) if speaker_id else None
    return say_back(
        request,
        await answering.answer_question(
            request.app, request.actor, round_id, item_id, stars, heard
        ),
    )


@control("reason")
async def reason(request: Request, round_id: int, item_id: int, number: int) -> Reply:
    every = (id_ for kind in request.app.kinds.values() for id_ in kind.reasons)
    given = next((id_ for id_ in every if reason_number(id_) == number), "")
    return say_back(
        request, await answering.give_reason(request.app, request.actor, round_id, item_id, given)
    )


@control("skip")
async def skip(request: Request, round_id: int) -> Reply:
    return say_back(request, await answering.pass_prompt(request.app, request.actor, round_id))


@control("answer-for-me")
async def answer_for_me(request: Request, round_id: int) -> Reply:
    return say_back(request, await answering.leave_to_proxy(request.app, request.actor, round_id))


@control("veto")
async def veto(request: Request, round_id: int) -> Reply:
    item_id = int(request.choices[0])
    return say_back(request, await answering.veto(request.app, request.actor, round_id, item_id))


@control("pick")
async def choose(request: Request, round_id: int, purpose: int, page: int) -> Reply:
    round_ = (await answering.powers(request.app, request.actor, round_id)).round
    return picker(Purpose(purpose), round_, page, round_.participant(request.actor.id))


def say_back(request: Request, reply: Receipt, note: str = "") -> Panel:
    return receipt(reply, request.app.kind(reply.round.kind), note)


def _form(form: RatingForm, *, secret: bool) -> Form:
    secret = secret or not form.answer.named
    return Form(
        "Rate in secret" if secret else "Rate (may be quoted)",
        action("rated", form.round.id, secret),
        *(
            field(
                option.label,
                radios(option.item_id, STAR_WORDS, form.answer.ratings.get(str(option.item_id))),
            )
            for option in form.options
        ),
    )
