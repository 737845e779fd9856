"""A motion's card, its result, and the private reply in which cases are dealt."""

from collections.abc import Iterable, Sequence

import discord
from discord import ButtonStyle, ui
from discord.utils import format_dt

from bot.chat.messages import frame, night
from bot.chat.messages.card import case_line, option_lines, quoted_case, tick_menu
from bot.chat.messages.record import REASON_REMOVED
from bot.chat.parts import GREEN, GREY, Panel, Part, Piece, action, button, picture
from bot.chat.picker import Purpose, pick
from bot.chat.text import bold, count, fit, length, mentions, paragraphs, plain
from bot.services.motions.moving import Amendment
from bot.services.motions.records import Record
from bot.services.motions.voting import Hand
from bot.services.rounds import cases
from bot.services.rounds.cases import Judgement
from bot.store.rounds import Case, Round, State
from config import limits
from config.kinds import Kind
from engine.motions.count import POSITIONS
from engine.motions.format import Position
from engine.motions.report import NONE_OF_THESE, RULES, Quote, Report, Section, in_numbers

EMOJI = "⚖️"

_STYLES = {"agree": ButtonStyle.success, "disagree": ButtonStyle.danger}
_SIGNS = {"blocks": "✋", "ground": "🤝", "for": "👍", "against": "👎", "unanswered": "❓"}
_ROOM_FOR_DETAILS, _ROOM_FOR_OPTIONS, _ROOM_FOR_CASES = 2000, 1900, 2200


def card(record: Record, kind: Kind) -> Panel:
    round_ = record.round
    emoji = kind.emoji if round_.options else EMOJI
    if round_.state is not State.OPEN:
        about = "\n".join(map(_amended, record.amendments))
        return frame.closed_card(round_, emoji, _outcome(record), about, [_read(round_)])
    if round_.options:
        body = [fit(option_lines(round_, kind), _ROOM_FOR_OPTIONS)]
        return frame.open_card(round_, emoji, body, _choices(round_), _small_print(record))
    room = _ROOM_FOR_DETAILS - length(blocks := _blocks(record))
    details = fit(paragraphs(round_.details or ""), room, rest=lambda _: "…")
    argued = f"-# {count(len(round_.cases), 'case')} so far." * bool(round_.cases)
    controls = [
        _vote_buttons(round_),
        [
            button("Make a case", case_form(round_)),
            _cases(round_),
            _read(round_) if record.amendments or details.endswith("\n…") else None,
            button("More", action("motion-more", round_.id)),
            night.cannot_come(round_),
        ],
    ]
    body = [details, "\n".join(map(_amended, record.amendments[-1:])), blocks, argued]
    return frame.open_card(round_, EMOJI, body, controls, _small_print(record))


def result(record: Record, told: Report, drawn: discord.File | None = None) -> Panel:
    round_ = record.round
    topic, is_undone = f"-# {plain(round_.topic, 200)}", round_.state is State.UNDONE
    rows = [
        f"{bold(title, 60)}: {numbers}" if title else f"**{numbers}**"
        for title, numbers in told.numbers
    ]
    notes = " ".join([*told.notes, *record.remarks])
    return Panel(
        f"{topic}\n## {'Called off. ' * is_undone}{plain(told.verdict, 120)}\n{fit(rows, 450)}",
        f"-# {told.rule}",
        *(
            [ui.Separator(), _sections(told.sections, bool(round_.event_at))]
            if told.sections
            else ()
        ),
        picture(drawn) if drawn else None,
        notes and f"-# {notes}",
        *night.announcement(round_),
        [_read(round_), button("Export", action("record-files", round_.id))],
        colour=GREEN if round_.carried and not is_undone else GREY,
        files=[drawn] if drawn else [],
    )


def amended(round_: Round, voters: Iterable[int]) -> Panel:
    return Panel(
        f"{mentions(voters)}\n[The motion](<{night.link_to(round_)}>) has been amended, so your "
        "vote is cleared. Please read it again, and vote afresh."
    )


def lapsed(round_: Round) -> Panel:
    """It stays true if the motion is reopened."""
    reopens = f"<@{round_.starter_id}>" if round_.starter_id else "A manager"
    return Panel(
        f"[{bold(round_.topic)}](<{night.link_to(round_)}>) closed without a result: "
        f"{len(round_.participants)} voted, and it takes {round_.quorum}.\n"
        f"-# {reopens} can reopen it from its card, and the votes are kept.",
        colour=GREY,
    )


def history_line(round_: Round, verdict: str | None, most: int) -> str:
    asked = f"{EMOJI} {plain(round_.topic, most)}"
    if round_.state is State.UNDONE:
        return f"{asked} → **Called off**"
    chosen = " and ".join(option.label for option in round_.winners)
    outcome = bold(chosen, most) if chosen else f"**{verdict or 'Too few voted'}**"
    return f"{asked} → {outcome} · {format_dt(round_.settled_at or round_.closes_at, 'D')}"


def hand(held: Hand, note: str = "") -> Panel:
    """A member's vote, and one case.

    After the last case, no button votes: one who is tapping through them would change sides.
    """
    round_, position = held.round, held.mine.position if held.mine else None
    voted = position and f"### You voted {position.capitalize()}{', in secret' * round_.secret}."
    if held.case:
        line: Part = ui.Separator() if voted or note else None
        return Panel(voted, note, line, *dealt(round_, held.case), colour=GREEN)
    has_heard = held.mine and any(cases.judgement_of(each, held.member_id) for each in round_.cases)
    words = "You can change your mind" if held.mine else "You can have your say"
    again = action("rate", round_.id, False) if round_.options else action("revote", round_.id)
    return Panel(
        voted,
        note,
        f"{'Did the cases move you? ' * bool(has_heard)}{words} until it closes.",
        [
            button("Rate" if round_.options else "Change my vote" if position else "Vote", again),
            button("Make a case", case_form(round_)),
            button("Another case", action("deal", round_.id)) if held.has_more else None,
            _cases(round_),
        ],
        colour=GREEN,
    )


def ballot(round_: Round) -> Panel:
    return Panel(bold(round_.topic, limits.TITLE_LENGTH), _vote_buttons(round_))


def dealt(round_: Round, case: Case) -> list[Part]:
    """Its buttons are worded apart from the vote's, which they must not be taken for."""
    replies = [f"-# {case_line(round_, each, 140)}" for each in cases.rebuttals(round_, case)]
    return [
        f"{quoted_case(round_, case)}\n{fit(replies, 500)}".strip(),
        "Whichever way you vote, is that a fair point?",
        judge_buttons(round_, case),
    ]


def case_form(round_: Round) -> str:
    """The action that begins a case."""
    return pick(Purpose.CASE, round_) if round_.options else action("case-form", round_.id)


def judge_buttons(round_: Round, case: Case) -> list[Piece | None]:
    ids = round_.id, case.id
    return [
        button("Fair point", action("judge", *ids, Judgement.AGREED), ButtonStyle.primary),
        button("I don't think so", action("judge", *ids, Judgement.DISAGREED)),
        button("Pass", action("judge", *ids, Judgement.PASSED)),
        button("Rebut", action("rebut", *ids)),
    ]


def _vote_buttons(round_: Round) -> list[Piece | None]:
    def press(position: Position) -> str:
        ids = round_.id, len(round_.amendments)
        is_block = position == "block"
        return (
            action("block", *ids) if is_block else action("cast", *ids, POSITIONS.index(position))
        )

    return [
        button(each.capitalize(), press(each), _STYLES.get(each, ButtonStyle.secondary))
        for each in POSITIONS
        if each != "block" or round_.voting_rule == "consent"
    ]


def _choices(round_: Round) -> list[Part]:
    id_ = round_.id
    return [
        tick_menu(round_),
        [
            button("Rate", action("rate", id_, False), ButtonStyle.primary),
            button(NONE_OF_THESE, action("none-of-these", id_)),
            button("Pros and cons", action("cases", id_, 0)),
        ],
        [
            _read(round_),
            button("Add option", action("add-option", id_)),
            button("More", action("more", id_)),
            night.cannot_come(round_),
        ],
    ]


def _cases(round_: Round) -> Piece | None:
    return button("All cases", action("cases", round_.id, 0)) if round_.cases else None


def _read(round_: Round) -> Piece:
    label = "The record" if round_.proposals else "Read it all"
    return button(label, action("record", round_.id, 0))


def _blocks(record: Record) -> str:
    """So that it can be amended in time."""
    lines = [
        f"✋ {bold(each.member.name, 32)} blocks it"
        + (f": {plain(each.objection, 200)}" if each.objection else f". {REASON_REMOVED}")
        for each in record.round.participants
        if each.position == "block" and record.shows_blocks
    ]
    return fit(lines, 600)


def _amended(old: Amendment) -> str:
    votes = in_numbers(old.tally) if old.tally else count(old.votes, "secret vote")
    return f"-# Amended {format_dt(old.at, 'R')}" + f", which cleared {votes}." * bool(old.votes)


def _small_print(record: Record) -> str:
    round_ = record.round
    motion = record.motion
    needed = f" It takes {motion.quorum} votes, abstentions included." * (motion.quorum > 1)
    if round_.options:
        terms = (
            f"Only what you say counts, and a tick is *Like it*. *{NONE_OF_THESE}* stands at "
            f"*Fine*, and wins a tie. Everyone counts the same, and no ledger is kept.{needed}"
        )
    else:
        voters = f" Only <@&{round_.voters_id}> can vote." * bool(round_.voters_id)
        terms = f"By {motion.rule}: {RULES[motion.rule]}.{needed}{voters}"
    privacy = (
        "Votes are secret, but the totals are shown: a unanimous total reveals every vote."
        if round_.secret
        else f"{'Open answers' if round_.options else 'Votes'} go on record by name when it closes."
    )
    return f"{terms} {privacy}"


def _outcome(record: Record) -> str:
    round_ = record.round
    if round_.state is State.UNDECIDED:
        return frame.undecided(round_)
    if not (record.report and record.result):
        return "Counting the votes…"
    numbers = "" if round_.options else f" {in_numbers(record.result.findings.tally)}."
    called_off = "Called off. " * (round_.state is State.UNDONE)
    return f"{called_off}**{plain(record.report.verdict, 200)}.**{numbers}"


def _sections(sections: Sequence[Section], is_tight: bool) -> str:
    """Whole cases where they fit, and otherwise equally short ones. The record has them all."""
    room = _ROOM_FOR_CASES - 700 * is_tight
    for most in (limits.TEXT_LENGTH, 200, 140, 100, 60):
        parts = [_section(each, most) for each in sections]
        if length("\n\n".join(parts)) <= room:
            break
    return fit(parts, room, "\n\n", rest=lambda _: "-# The rest is in the record.")


def _section(section: Section, most: int) -> str:
    heading = f"{_SIGNS[section.topic]} **{section.heading}**"
    more = [f"-# and {section.more} more"] * bool(section.more)
    return "\n".join([heading, *(_quote(quote, most) for quote in section.quotes), *more])


def _quote(quote: Quote, most: int) -> str:
    about = [
        quote.by and plain(quote.by, 32),
        quote.context and plain(quote.context, 70),
        quote.support,
    ]
    note = " · ".join(filter(None, about))
    return f"> {plain(quote.text, most)}" + f"\n-# {note}" * bool(note)
