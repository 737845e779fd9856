"""*Make a case*: members argue for and against options, and each other's cases."""

from discord import ButtonStyle

from bot.chat.messages import motion
from bot.chat.messages.card import case_line, case_subject, quoted_case
from bot.chat.parts import Form, Panel, Piece, action, button, field, menu, pager, radios, text_box
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control
from bot.chat.text import fit
from bot.services import rights
from bot.services.motions import voting
from bot.services.rounds import answering, cases, options
from bot.services.rounds.cases import Judgement
from bot.store.rounds import Case, Round, State
from config import limits

_PAGE = 10
_JUDGED = {
    Judgement.AGREED: "You found it fair.",
    Judgement.DISAGREED: "You didn't think so.",
    Judgement.PASSED: "You passed on it.",
}
SIGNED = "Everyone will see this, with your name."


@control("cases")
async def browse(request: Request, round_id: int, page: int) -> Reply:
    round_, _ = await cases.view(request.app, request.actor, round_id)
    ordered = [
        each
        for case in cases.strongest_first(round_)
        for each in (case, *cases.rebuttals(round_, case))
    ]
    shown = ordered[page * _PAGE :][:_PAGE]
    lines = [
        f"  - {case_line(round_, case, 140)}"
        if case.parent_id and place
        else f"- {_subject(round_, case)}{case_line(round_, case, 140)}"
        for place, case in enumerate(shown)
    ]
    choices, is_open = {case.id: case.text for case in shown}, round_.state is State.OPEN
    prompt = "Agree with one, or rebut it…" if is_open else "Read one in full…"
    return Panel(
        "### Pros and cons\n" + (fit(lines, 3800) or "Nobody has made a case yet."),
        menu(prompt, action("case", round_id), choices) if shown else None,
        [
            button("Make a case", motion.case_form(round_), ButtonStyle.primary)
            if is_open
            else None,
            *pager("cases", page, len(ordered), _PAGE, round_id),
        ],
    )


@control("case")
async def show(request: Request, round_id: int, case_id: int = 0) -> Reply:
    round_, moderates = await cases.view(request.app, request.actor, round_id)
    case = cases.require(round_, case_id or int(request.choices[0]))
    return _panel(request, round_, case, moderates=moderates)


@control("case-form")
async def case_form(
    request: Request, round_id: int, item_id: int = 0, favours: int = False
) -> Reply:
    round_ = (await answering.powers(request.app, request.actor, round_id)).round
    if not round_.options:
        return motion_case_form(round_)
    option = options.require(round_, item_id or int(request.choices[0]))
    side = ("for" if favours else "against") if item_id else None
    return Form(
        "Make a case",
        action("case-made", round_id, option.item_id),
        field(option.label, sides(side)),
        why_field(),
    )


def motion_case_form(round_: Round, typed: str = "") -> Form:
    side = field("For or against?", sides(), round_.topic)
    return Form("Make a case", action("case-made", round_.id, 0), side, why_field(typed))


def why_field(typed: str = "", label: str = "Why?", hint: str = SIGNED) -> Piece:
    most = max(limits.TEXT_LENGTH, len(typed))
    return field(label, text_box("text", typed, most=most, long=True, needed=True), hint)


@control("case-made")
async def case_made(request: Request, round_id: int, item_id: int) -> Reply:
    text, supports = request.fields["text"], request.fields["side"] == "for"
    round_, case = await cases.make(
        request.app, request.actor, round_id, item_id, text, supports=supports
    )
    return _panel(request, round_, case, _made(request, case, "case"))


@control("edit-case")
async def edit_form(request: Request, round_id: int, case_id: int) -> Reply:
    round_ = (await answering.powers(request.app, request.actor, round_id)).round
    text = cases.own(round_, request.actor, case_id).text
    why = why_field(text, "Your case", "Those who agreed or disagreed will have to say so again.")
    return Form("Edit your case", action("case-edited", round_id, case_id), why)


@control("case-edited")
async def edited(request: Request, round_id: int, case_id: int) -> Reply:
    made = await cases.edit(request.app, request.actor, round_id, case_id, request.fields["text"])
    return _panel(request, *made, "This is how it reads now.")


@control("agree")
async def agree(request: Request, round_id: int, case_id: int) -> Reply:
    round_, case = await cases.agree(request.app, request.actor, round_id, case_id)
    agrees = request.actor.id in case.agreed
    note = "You agree. Does it change your answer?" if agrees else "You no longer agree."
    return _panel(request, round_, case, note)


@control("rebut")
async def rebut(request: Request, round_id: int, case_id: int) -> Reply:
    round_ = (await answering.powers(request.app, request.actor, round_id)).round
    label = f"Your reply to {cases.require(round_, case_id).member.name}"
    return Form("Rebut a case", action("rebutted", round_id, case_id), why_field(label=label))


@control("rebutted")
async def rebutted(request: Request, round_id: int, case_id: int) -> Reply:
    round_, case = await cases.rebut(
        request.app, request.actor, round_id, case_id, request.fields["text"]
    )
    note = _made(request, case, "rebuttal")
    if cases.are_dealt(round_) and round_.participant(request.actor.id):
        return motion.hand(await voting.hand(round_, request.actor), note)
    return _panel(request, round_, case, note)


@control("withdraw")
async def withdraw(request: Request, round_id: int, case_id: int) -> Reply:
    await cases.withdraw(request.app, request.actor, round_id, case_id)
    return await browse(request, round_id, 0)


def sides(chosen: str | None = None) -> Piece:
    return radios("side", {"for": "For", "against": "Against"}, chosen, needed=True)


def _subject(round_: Round, case: Case) -> str:
    return f"{case_subject(round_, case)}: " if round_.options else ""


def _made(request: Request, case: Case, noun: str) -> str:
    return (
        f"Your {noun} is in."
        if case.member_id == request.actor.id
        else "I've kept to the earlier one."
    )


def _panel(
    request: Request, round_: Round, case: Case, note: str = "", *, moderates: bool = False
) -> Panel:
    ids, is_open = (round_.id, case.id), round_.state is State.OPEN
    is_mine = case.member_id == request.actor.id and is_open
    replies = [f"- {case_line(round_, each, 140)}" for each in cases.rebuttals(round_, case)]
    judged = cases.judgement_of(case, request.actor.id) if cases.are_dealt(round_) else None
    return Panel(
        note,
        quoted_case(round_, case),
        fit(replies, 1500),
        _JUDGED[judged] if judged else None,
        _responses(request, round_, case) if is_open and not is_mine else None,
        [
            button("Edit", action("edit-case", *ids)) if is_mine else None,
            button("Withdraw" if is_mine else "Remove", action("withdraw", *ids))
            if is_mine or moderates
            else None,
            button("All cases", action("cases", round_.id, 0)),
        ],
    )


def _responses(request: Request, round_: Round, case: Case) -> list[Piece | None]:
    ids, agrees = (round_.id, case.id), request.actor.id in case.agreed
    rebut = button("Rebut", action("rebut", *ids))
    if cases.are_dealt(round_):
        return (
            motion.judge_buttons(round_, case)
            if rights.may_vote(request.actor, round_)
            else [rebut]
        )
    rate_again = action("rate-chosen", round_.id, case.item_id)
    return [
        button("Rate it again", rate_again, ButtonStyle.primary) if agrees else None,
        button("Take that back" if agrees else "Agree", action("agree", *ids)),
        rebut,
    ]
