"""*Make a case*: members argue for and against options, and each other's cases."""

from discord import ButtonStyle

from bot.chat.messages.card import case_line, case_subject
from bot.chat.parts import Form, Panel, Piece, action, button, field, menu, pager, radios, text_box
from bot.chat.picker import Purpose, pick
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control
from bot.chat.text import fit, plain
from bot.services.rounds import answering, cases, options
from bot.store.rounds import Case, Round
from config import limits

_PAGE = 10
SIGNED = "Everyone will see this, with your name."


@control("cases")
async def browse(request: Request, round_id: int, page: int) -> Reply:
    round_ = (await answering.powers(request.app, request.actor, round_id)).round
    ordered = [
        each
        for case in cases.strongest_first(round_)
        for each in (case, *cases.rebuttals(round_, case))
    ]
    shown = ordered[page * _PAGE :][:_PAGE]
    lines = [
        f"  - {case_line(case, 140)}"
        if case.parent_id and place
        else f"- {case_subject(round_, case)}: {case_line(case, 140)}"
        for place, case in enumerate(shown)
    ]
    choices = {case.id: case.text for case in shown}
    return Panel(
        "### Pros and cons\n" + (fit(lines, 3800) or "Nobody has made a case yet."),
        menu("Agree with one, or rebut it…", action("case", round_id), choices) if shown else None,
        [
            button("Make a case", pick(Purpose.CASE, round_), ButtonStyle.primary),
            *pager("cases", page, len(ordered), _PAGE, round_id),
        ],
    )


@control("case")
async def show(request: Request, round_id: int, case_id: int = 0) -> Reply:
    powers = await answering.powers(request.app, request.actor, round_id)
    case = cases.require(powers.round, case_id or int(request.choices[0]))
    return _panel(request, powers.round, case, steers=powers.steers)


@control("case-form")
async def case_form(
    request: Request, round_id: int, item_id: int = 0, favours: int = False
) -> Reply:
    round_ = (await answering.powers(request.app, request.actor, round_id)).round
    option = options.require(round_, item_id or int(request.choices[0]))
    side = ("for" if favours else "against") if item_id else None
    return Form(
        "Make a case",
        action("case-made", round_id, option.item_id),
        field(option.label, sides(side)),
        field("Why?", text_box("text", most=limits.TEXT_LENGTH, long=True, needed=True), SIGNED),
    )


@control("case-made")
async def case_made(request: Request, round_id: int, item_id: int) -> Reply:
    text, supports = request.fields["text"], request.fields["side"] == "for"
    made = await cases.make(request.app, request.actor, round_id, item_id, text, supports=supports)
    return _panel(request, *made, "Your case is in.")


@control("agree")
async def agree(request: Request, round_id: int, case_id: int) -> Reply:
    round_, case = await cases.agree(request.app, request.actor, round_id, case_id)
    agrees = request.actor.id in case.agreed
    note = "You agree. Does it change your answer?" if agrees else "You no longer agree."
    return _panel(request, round_, case, note)


@control("rebut")
async def rebut(request: Request, round_id: int, case_id: int) -> Reply:
    round_ = (await answering.powers(request.app, request.actor, round_id)).round
    text = text_box("text", most=limits.TEXT_LENGTH, long=True, needed=True)
    label = f"Your reply to {cases.require(round_, case_id).member.name}"
    return Form("Rebut a case", action("rebutted", round_id, case_id), field(label, text, SIGNED))


@control("rebutted")
async def rebutted(request: Request, round_id: int, case_id: int) -> Reply:
    made = await cases.rebut(request.app, request.actor, round_id, case_id, request.fields["text"])
    return _panel(request, *made, "Your rebuttal is in.")


@control("withdraw")
async def withdraw(request: Request, round_id: int, case_id: int) -> Reply:
    await cases.withdraw(request.app, request.actor, round_id, case_id)
    return await browse(request, round_id, 0)


def sides(chosen: str | None = None) -> Piece:
    return radios("side", {"for": "For", "against": "Against"}, chosen, needed=True)


def _panel(
    request: Request, round_: Round, case: Case, note: str = "", *, steers: bool = False
) -> Panel:
    ids = round_.id, case.id
    is_mine, agrees = case.member_id == request.actor.id, request.actor.id in case.agreed
    replies = [f"- {case_line(each, 140)}" for each in cases.rebuttals(round_, case)]
    answered = cases.require(round_, case.parent_id) if case.parent_id else None
    in_reply = f", in reply to “{plain(answered.text, 140)}”" if answered else ""
    rate_again = action("rate-chosen", round_.id, case.item_id)
    return Panel(
        note,
        f"On {case_subject(round_, case)}{in_reply}:\n> {case_line(case)}",
        fit(replies, 1500),
        [
            button("Rate it again", rate_again, ButtonStyle.primary) if agrees else None,
            None
            if is_mine
            else button("Take that back" if agrees else "Agree", action("agree", *ids)),
            None if is_mine else button("Rebut", action("rebut", *ids)),
            button("Withdraw", action("withdraw", *ids)) if is_mine or steers else None,
            button("All cases", action("cases", round_.id, 0)),
        ],
    )
