"""The live card. It shows who has answered, and never what."""

from discord import ButtonStyle, ui
from discord.utils import format_dt

from bot.chat.parts import BLURPLE, GREEN, GREY, MENU_SIZE, Panel, Part, action, button, menu
from bot.chat.text import bold, count, fit, linked, listing, plain, when
from bot.services.rounds.cases import rebuttals, strongest_first
from bot.services.rounds.lifecycle import can_reopen
from bot.store.clubs import Club
from bot.store.rounds import Case, Option, Origin, Round, State
from bot.store.titles.items import KnownItem
from config.kinds import NO_KIND, Kind

MORE_OPTIONS = "more"

_CASES_PER_OPTION = 3
_SHORT_LIST = 15
_NO_TOP_PLAYERS = 99


def card(round_: Round, kind: Kind) -> Panel:
    heading = f"## {kind.emoji} {plain(round_.topic, 150)}"
    if round_.edited_from:
        heading += f"\n-# Edited, was “{plain(round_.edited_from, 60)}”"
    if round_.state is not State.OPEN:
        colour = {State.SETTLED: GREEN, State.UNDECIDED: GREY, State.UNDONE: GREY}
        was_held = round_.options and round_.origin is not Origin.RECORDED
        titles = [
            plain(option.label, 60) + " (edited)" * bool(option.edited_from)
            for option in round_.options
        ]
        return Panel(
            f"{heading}\n{_outcome(round_)}",
            f"-# Options: {fit(titles, 600, ' · ')}\n-# {_answered(round_)}" if was_held else None,
            [button("Reopen", action("reopen", round_.id))] if can_reopen(round_) else None,
            _missing(round_),
            colour=colour.get(round_.state, BLURPLE),
        )
    role_id = called_role(round_)
    return Panel(
        f"{heading}\n<@&{role_id}> It's time to pick." if role_id else heading,
        fit([_option(round_, option, kind) for option in round_.options], 2200),
        ui.Separator(),
        "\n".join(filter(None, [_answered(round_), *_timing(round_)])),
        *_controls(round_, kind),
        _small_print(round_, kind),
        _missing(round_),
    )


def tick_menu(round_: Round, *, secret: bool = False) -> Part:
    choices: dict[object, str] = {option.item_id: option.label for option in round_.options}
    if len(choices) > MENU_SIZE:
        choices = dict(list(choices.items())[: MENU_SIZE - 1]) | {MORE_OPTIONS: "More options…"}
    return menu("I'd be glad of…", action("favourite", round_.id, secret), choices, MENU_SIZE)


def called_role(round_: Round) -> int | None:
    is_calling = round_.origin is Origin.SCHEDULED and round_.state is State.OPEN
    return round_.club.role_id if is_calling else None


def club_name(club: Club) -> str:
    return bold(club.name, 50) if club.name else f"<#{club.channel_id}>"


def facts(item: KnownItem, kind: Kind, label: str = "") -> list[str]:
    """What this kind says about an item, leaving out a year that is in its label."""
    known = {
        "year": item.year and str(item.year) not in label and str(item.year),
        "minutes": item.minutes and f"{item.minutes} min",
        "players": item.players and _players(*item.players),
        "tags": plain(", ".join(item.tags[:2]), 40) if item.tags else None,
    }
    return [fact for name in kind.facts if (fact := known[name])]


def case_subject(round_: Round, case: Case) -> str:
    return listing(bold(label, 40) for label in round_.labels([case.item_id]))


def case_line(case: Case, most: int = 300) -> str:
    sign = "↩️" if case.parent_id else "👍" if case.supports else "👎"
    agreed = f", and {count(len(case.agreed), 'other')}" if case.agreed else ""
    return f"{sign} {plain(case.text, most)} — {plain(case.member.name, 32)}{agreed}"


def _players(fewest: int, most: int) -> str:
    if most >= _NO_TOP_PLAYERS:
        return f"{fewest}+ players"
    return count(most, "player") if fewest == most else f"{fewest}–{most} players"


def _option(round_: Round, option: Option, kind: Kind) -> str:
    roomy = len(round_.options) <= _SHORT_LIST
    notes = facts(option.item, kind, option.label) if roomy else []
    if option.won_ago:
        notes.append("won last time" if option.won_ago == 1 else "won recently")
    if option.added_by:
        notes.append("new")
    if was := option.edited_from:
        notes.append("edited" if was == option.label else f"edited, was “{plain(was, 40)}”")
    # A proposal's link may lead anywhere, so its address is shown. Others are of known sites.
    link = option.link if roomy and not kind.pros_and_cons else None
    if option.link and kind.pros_and_cons:
        notes.append(f"<{option.link}>")
    elif roomy and option.item.link and not link:
        notes.append(f"[info](<{option.item.link}>)")
    lines = [" · ".join([f"- {linked(option.label, link, 100 if roomy else 50)}", *notes])]
    if kind.pros_and_cons:
        share = max(40, 1600 // (len(round_.options) + len(round_.cases)))
        lines += [f"  {plain(option.description, 2 * share)}"] if option.description else []
        cases = [case for case in strongest_first(round_) if case.item_id == option.item_id]
        for case in cases[:_CASES_PER_OPTION]:
            exchange = [case, *rebuttals(round_, case)[:1]]
            lines += [f"  - {case_line(each, share)}" for each in exchange]
    return fit(lines, 1500)


def _answered(round_: Round) -> str:
    names = sorted((plain(each.member.name, 32) for each in round_.participants), key=str.casefold)
    if not names:
        return "Nobody has answered yet." if round_.state is State.OPEN else "Nobody answered."
    return f"**{len(names)} answered:** {fit(names, 400, ', ')}"


def _timing(round_: Round) -> list[str | None]:
    return [
        "Everyone has answered, so this closes after two quiet minutes "
        f"({format_dt(round_.quiet_at, 'R')})."
        if round_.quiet_at and round_.quiet_at < round_.closes_at
        else f"**Closes** {when(round_.closes_at)}",
        f"**For** {format_dt(round_.event_at, 'F')}" if round_.event_at else None,
        f"**Picking** {round_.picks}" if round_.picks > 1 else None,
    ]


def _controls(round_: Round, kind: Kind) -> list[Part]:
    id_ = round_.id
    shows_cases = kind.pros_and_cons or round_.cases
    return [
        tick_menu(round_),
        [
            button("Rate", action("rate", id_, False), ButtonStyle.primary),
            button("Answer for me", action("answer-for-me", id_)),
            button("Pros and cons", action("cases", id_, 0)) if shows_cases else None,
            button("Add option", action("add-option", id_)),
            button("More", action("more", id_)),
        ],
    ]


def _small_print(round_: Round, kind: Kind) -> str:
    privacy = (
        "All answers in this round are secret."
        if round_.secret
        else "Answers are open: proxies may quote them by name"
        + (", now and in this club's later rounds." if round_.may_be_cited else ".")
    )
    ledger = "" if round_.kind == NO_KIND else f"{plain(kind.label.lower())} "
    turns = (
        f"Counts towards the {ledger}ledger of {club_name(round_.club)}."
        if kind.ledger
        else "Everyone counts the same, and no ledger is kept."
    )
    starter = (
        f"Started by <@{round_.starter_id}>. "
        if round_.origin is Origin.ASKED and round_.starter_id
        else ""
    )
    return f"-# {starter}{privacy} {turns}"


def _missing(round_: Round) -> str | None:
    if not round_.missing:
        return None
    return f"-# I lack {listing(round_.missing)} here, so I'll manage another way."


def _outcome(round_: Round) -> str:
    winners = listing(bold(option.label) for option in round_.winners)
    match round_.state:
        case State.SETTLED if round_.origin is Origin.RECORDED:
            day = format_dt(round_.event_at or round_.closes_at, "D")
            return f"Recorded for {club_name(round_.club)}: {winners}, on {day}."
        case State.SETTLED:
            return f"Decided: {winners}"
        case State.UNDONE:
            return f"We didn't do {winners} after all, so this round doesn't count."
        case State.UNDECIDED if not round_.options:
            return plain(round_.ending or "", 400)
        case State.UNDECIDED:
            return f"Undecided. {plain(round_.ending or '', 400)}"
        case State.PROPOSED:
            proposed = listing(map(bold, round_.labels(round_.proposals[-1].winners)))
            return f"Proposed: {proposed}. The vote is below."
        case _:
            return "The proxies are talking it over…"
