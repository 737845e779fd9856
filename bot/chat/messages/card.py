"""The live card. It shows who has answered, and never what."""

from collections.abc import Sequence

from discord import ButtonStyle
from discord.utils import format_dt

from bot.chat.messages import frame, night
from bot.chat.parts import MENU_SIZE, Panel, Part, action, button, menu
from bot.chat.text import bold, count, fit, linked, listing, plain
from bot.services.rounds.cases import are_dealt, rebuttals, require, strongest_first
from bot.store.clubs import Club
from bot.store.rounds import Case, Option, Origin, Round, State
from bot.store.titles.items import KnownItem
from config.kinds import NO_KIND, Kind
from engine.motions.report import EARLIER

MORE_OPTIONS = "more"

_CASES_PER_OPTION = 3
_SHORT_LIST = 15
_OWNERS_NAMED = 2
_NO_TOP_PLAYERS = 99


def card(round_: Round, kind: Kind) -> Panel:
    if round_.state is State.OPEN:
        room = 1650 if round_.bystanders else 2100
        body = fit(option_lines(round_, kind), room)
        controls, small_print = _controls(round_, kind), _small_print(round_, kind)
        return frame.open_card(round_, kind.emoji, [body, _footnote(round_)], controls, small_print)
    if not round_.options:  # A schedule had nothing to offer.
        return frame.closed_card(round_, kind.emoji, plain(round_.ending or "", 400), None)
    titles = [
        plain(option.label, 60) + " (edited)" * bool(option.edited_from)
        for option in round_.options
    ]
    about = None if round_.origin is Origin.RECORDED else f"-# Options: {fit(titles, 600, ' · ')}"
    return frame.closed_card(round_, kind.emoji, _outcome(round_), about)


def option_lines(round_: Round, kind: Kind) -> list[str]:
    hitches = night.hitches(round_, kind)
    return [_option(round_, option, kind, hitches.get(option)) for option in round_.options]


def tick_menu(round_: Round, *, secret: bool = False) -> Part:
    choices: dict[object, str] = {option.item_id: option.label for option in round_.options}
    if len(choices) > MENU_SIZE:
        choices = dict(list(choices.items())[: MENU_SIZE - 1]) | {MORE_OPTIONS: "More options…"}
    return menu("I'd be glad of…", action("favourite", round_.id, secret), choices, MENU_SIZE)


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


def owned_by(owners: Sequence[int]) -> str:
    named = [f"<@{member_id}>" for member_id in owners[:_OWNERS_NAMED]]
    others = [count(len(owners) - len(named), "other")] * (len(owners) > len(named))
    return f"owned by {listing([*named, *others])}" if owners else ""


def case_subject(round_: Round, case: Case) -> str:
    return listing(bold(label, 40) for label in round_.labels([case.item_id])) or "the motion"


def case_line(round_: Round, case: Case, most: int = 300) -> str:
    """Where there is a vote, who agrees is no more shown meanwhile than the votes are."""
    sign = "↩️" if case.parent_id else "👍" if case.supports else "👎"
    backers = 0 if are_dealt(round_) else len(case.agreed)
    notes = f", and {count(backers, 'other')}" * bool(backers) + " (edited)" * bool(case.edited)
    notes += f" ({EARLIER})" * round_.predates_wording(case)
    return f"{sign} {plain(case.text, most)} — {plain(case.member.name, 32)}{notes}"


def quoted_case(round_: Round, case: Case) -> str:
    """A case under a line that says what it is about."""
    subject = case_subject(round_, case)
    if case.parent_id:
        about = f"On {subject}, in reply to “{plain(require(round_, case.parent_id).text, 140)}”"
    else:
        about = f"{'For' if case.supports else 'Against'} {subject}"
    return f"{about}:\n> {case_line(round_, case)}"


def _players(fewest: int, most: int) -> str:
    if most >= _NO_TOP_PLAYERS:
        return f"{fewest}+ players"
    return count(most, "player") if fewest == most else f"{fewest}–{most} players"


def _source(round_: Round, option: Option) -> str | None:
    """Who owns it or else suggested it. The starter's own list needs no name on each line."""
    if option.owners:
        return owned_by(option.owners)
    is_told = option.suggested_by and not round_.secret and not _sole_source(round_)
    return f"from <@{option.suggested_by}>" if is_told else None


def _sole_source(round_: Round) -> int | None:
    first, *others = {option.suggested_by for option in round_.options}
    return None if others or round_.secret else first


def _footnote(round_: Round) -> str | None:
    notes = [f"Suggested by <@{member_id}>." for member_id in filter(None, [_sole_source(round_)])]
    if round_.cases and round_.event_at:
        notes.append(f"{count(len(round_.cases), 'case')} made: see *Pros and cons* under *More*.")
    return f"-# {' '.join(notes)}" if notes else None


def _option(round_: Round, option: Option, kind: Kind, hitch: str | None) -> str:
    roomy = len(round_.options) <= _SHORT_LIST
    notes = facts(option.item, kind, option.label) if roomy else []
    notes += filter(None, [hitch])
    if option.won_ago:
        notes.append("won last time" if option.won_ago == 1 else "won recently")
    if option.added_by:
        notes.append("new")
    elif option.topped_up:
        notes.append("added to suit who's coming")
    if roomy and (source := _source(round_, option)):
        notes.append(source)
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
            lines += [f"  - {case_line(round_, each, share)}" for each in exchange]
    return fit(lines, 1500)


def _controls(round_: Round, kind: Kind) -> list[Part]:
    id_ = round_.id
    # A row holds five. Where there is a time, the cases are under More.
    shows_cases = (kind.pros_and_cons or round_.cases) and not round_.event_at
    return [
        tick_menu(round_),
        [
            button("Rate", action("rate", id_, False), ButtonStyle.primary),
            button("Answer for me", action("answer-for-me", id_)),
            button("Pros and cons", action("cases", id_, 0)) if shows_cases else None,
            button("Add option", action("add-option", id_)),
            button("More", action("more", id_)),
            night.cannot_come(round_),
        ],
    ]


def _small_print(round_: Round, kind: Kind) -> str:
    privacy = (
        "All answers in this round are secret."
        if round_.secret
        else "Answers may be quoted by name"
        + (", in later rounds too." if round_.may_be_cited else ".")
    )
    ledger = "" if round_.kind == NO_KIND else f"{plain(kind.label.lower())} "
    turns = (
        f"Counts towards the {ledger}ledger of {club_name(round_.club)}."
        if kind.ledger
        else "Everyone counts the same, and no ledger is kept."
    )
    return f"{privacy} {turns}"


def _outcome(round_: Round) -> str:
    winners = listing(bold(option.label) for option in round_.winners)
    match round_.state:
        case State.SETTLED if round_.origin is Origin.RECORDED:
            day = format_dt(round_.event_at or round_.closes_at, "D")
            return f"Recorded for {club_name(round_.club)}: {winners}, on {day}."
        case State.SETTLED:
            return f"Decided: {winners}"
        case State.UNDONE:
            return f"Called off: {winners}. This round doesn't count."
        case State.UNDECIDED:
            return frame.undecided(round_)
        case State.PROPOSED:
            proposed = listing(map(bold, round_.labels(round_.proposals[-1].winners)))
            return f"Proposed: {proposed}. The vote is below."
        case _:
            return "The proxies are talking it over…"
