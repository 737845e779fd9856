"""Answering: the favourite menu, the rating form, *Answer for me* and vetoes."""

from discord import ButtonStyle

from bot.chat.messages.card import MORE_OPTIONS, case_line, case_subject
from bot.chat.parts import GREEN, Form, Panel, Piece, action, button, field, radios
from bot.chat.picker import Purpose, pick, picker
from bot.chat.routing import control
from bot.chat.text import STAR_WORDS, bold, fit
from bot.chat.visit import Reply, Visit
from bot.services import answering
from bot.services.answering import QUESTIONS, Answer, Questions
from bot.services.cases import strongest_first


@control("favourite")
async def favourite(visit: Visit, round_id: int) -> Reply:
    if visit.choices == [MORE_OPTIONS]:
        return await choose(visit, round_id, Purpose.FAVOURITE, 0)
    item_id = int(visit.choices[0])
    return receipt(await answering.pick_favourite(visit.app, visit.actor, round_id, item_id))


@control("rate")
async def rate(visit: Visit, round_id: int, secret: int) -> Reply:
    return _form(await answering.questions(visit.app, visit.actor, round_id), secret=bool(secret))


@control("rate-chosen")
async def rate_chosen(visit: Visit, round_id: int, *item_ids: int) -> Reply:
    chosen = [*item_ids, *map(int, visit.choices)][:QUESTIONS]
    return _form(await answering.questions(visit.app, visit.actor, round_id, chosen), secret=False)


@control("rated")
async def rated(visit: Visit, round_id: int, secret: int) -> Reply:
    stars = {int(item): int(value) if value else None for item, value in visit.fields.items()}
    answer = await answering.rate(visit.app, visit.actor, round_id, stars, secret=bool(secret))
    removed = any(answer.round.option(item_id) is None for item_id in stars)
    return receipt(answer, "An option was removed meanwhile. I kept the rest." * removed)


@control("answer-for-me")
async def answer_for_me(visit: Visit, round_id: int) -> Reply:
    answer, known = await answering.leave_to_proxy(visit.app, visit.actor, round_id)
    note = (
        "Your proxy will answer from your past ratings."
        if known
        else "I have no ratings of yours yet, so your proxy will go by the others. "
        "`/me import` or `/me rate` teaches it your taste."
    )
    return receipt(answer, note)


@control("veto")
async def veto(visit: Visit, round_id: int) -> Reply:
    return receipt(await answering.veto(visit.app, visit.actor, round_id, int(visit.choices[0])))


@control("pick")
async def choose(visit: Visit, round_id: int, purpose: int, page: int) -> Reply:
    round_ = (await answering.standing(visit.app, visit.actor, round_id)).round
    mine = round_.participant(visit.actor.id)
    return picker(
        Purpose(purpose), round_, page, mine.vetoes if mine and purpose == Purpose.VETO else ()
    )


def receipt(answer: Answer, note: str = "") -> Panel:
    """The private reply to any answer."""
    round_, mine = answer.round, answer.participant
    said = {item: STAR_WORDS[round(stars)] for item, stars in answering.stars_given(mine).items()}
    said |= {mine.favourite: "My favourite"} if mine.favourite else {}
    said |= dict.fromkeys(mine.vetoes, "Vetoed")
    lines = [
        f"- {bold(option.label, 60)}: {said[option.item_id]}"
        for option in round_.options
        if option.item_id in said
    ]
    heading = "### Got it, in secret." if round_.hides(mine) else "### Got it."
    quiz = None if mine.member.style else button("Take the style quiz", action("quiz"))
    case = next(iter(strongest_first(round_)), None)
    return Panel(
        heading,
        note,
        fit(lines, 1500),
        f"The strongest case so far, on {case_subject(round_, case)}:\n> {case_line(case)}"
        if case
        else None,
        [
            *_rating_buttons(answer),
            button("Veto", pick(Purpose.VETO, round_)) if answer.vetoes_allowed else None,
            button("Agree or rebut", action("case", round_.id, case.id)) if case else None,
            quiz,
        ],
        colour=GREEN,
    )


def _rating_buttons(answer: Answer) -> list[Piece]:
    round_, given = answer.round, answering.stars_given(answer.participant)
    label = "Rate more" if given else "Rate"
    rate_more = button(label, action("rate", round_.id, False), ButtonStyle.primary)
    if not answer.participant.answers:
        return [rate_more]
    if len(round_.options) <= QUESTIONS:  # One form holds them all.
        return [button("Change my answer", action("rate", round_.id, False))]
    fits = len(given) <= QUESTIONS
    change = action("rate-chosen", round_.id, *given) if fits else pick(Purpose.RATE, round_)
    unrated = len(given) < len(round_.options)
    return [button("Change my answer", change), *([rate_more] if unrated else [])]


def _form(questions: Questions, *, secret: bool) -> Form:
    secret = secret or questions.secret
    return Form(
        "Rate in secret" if secret else "Rate (may be quoted)",
        action("rated", questions.round.id, secret),
        *(
            field(
                option.label,
                radios(option.item_id, STAR_WORDS, questions.given.get(option.item_id)),
            )
            for option in questions.options
        ),
    )
