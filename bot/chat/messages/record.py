"""A motion's whole record: as pages in Discord, as Markdown and as CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from discord.utils import format_dt

from bot.chat.text import STAR_WORDS, count, length, one_line, paragraphs, plain
from bot.services.motions.records import Record
from bot.services.rounds import cases
from bot.services.rounds.shapes.motion import case_name
from bot.store.rounds import Case
from engine.motions.count import POSITIONS
from engine.motions.findings import Findings
from engine.motions.report import EARLIER, in_numbers, support

REASON_REMOVED = "A manager removed the reason."

_PAGE = 3600
_VOTE_ORDER = [*POSITIONS, *STAR_WORDS.values()]
_MOST_RATINGS_LISTED, _NAMES_A_LINE = 500, 40
_MARKDOWN = re.compile(r"[\\`*_~|\[\]<>#!&$@]|^[-+=]|(?<=\d)[.)](?= |$)|:(?=//|\w+:)|(?<=www)\.")
_FORMULA = re.compile(r"[=+\-@＝＋－＠]")


@dataclass(frozen=True)
class _Medium:
    """How members' text, and times, are written."""

    text: Callable[[str], str]
    moment: Callable[[datetime], str]


_DISCORD = _Medium(plain, lambda at: format_dt(at, "f"))
_FILE = _Medium(
    lambda text: _MARKDOWN.sub(r"\\\g<0>", one_line(text)), lambda at: f"{at:%Y-%m-%d %H:%M} UTC"
)


def pages(record: Record) -> list[str]:
    pages: list[list[str]] = [[]]
    room = _PAGE
    for line in _lines(record, _DISCORD):
        if length(line) >= room:
            pages, room = [*pages, []], _PAGE
        pages[-1].append(line)
        room -= length(line) + 1
    return ["\n".join(page).strip() for page in pages]


def files(record: Record, found: Findings) -> dict[str, bytes]:
    """Files by name. The mark at a table's start tells Excel that it is UTF-8."""
    lines = _lines(record, _FILE)
    text = "\n".join(line if line.lstrip().startswith("- ") else f"\n{line}\n" for line in lines)
    return {
        "motion.md": (re.sub(r"\n{3,}", "\n\n", text).strip() + "\n").encode(),
        "votes.csv": _table(_vote_rows(record, found)).encode("utf-8-sig"),
        "cases.csv": _table(_case_rows(record, found)).encode("utf-8-sig"),
    }


def _lines(record: Record, write: _Medium) -> Iterator[str]:
    round_, text = record.round, write.text
    yield f"## {text(round_.topic)}"
    yield from paragraphs(round_.details or "", text)
    for option in round_.options:
        about = [
            option.description and text(option.description),
            option.link and f"<{option.link}>",
        ]
        yield " · ".join(filter(None, [f"- **{text(option.label)}**", *about]))
    if record.result and record.report:
        yield from _result(record, write)
    elif round_.ending:
        yield from ("### Undecided", text(round_.ending))
    for number, old in enumerate(record.amendments, 1):
        votes = in_numbers(old.tally) if old.tally else count(old.votes, "secret vote")
        yield f"### Before amendment {number}"
        yield f"Until {write.moment(old.at)}. Cleared: {votes if old.votes else 'no votes'}."
        yield f"**{text(old.question)}**"
        yield from paragraphs(old.details or "", text)
        blocks = old.blocks.values() if record.shows_blocks else ()
        yield from sorted(_block(each.name, each.reason, text) for each in blocks)
    if record.result:
        yield from _votes(record, text)
        yield from _cases(record, record.result.findings, text)


def _result(record: Record, write: _Medium) -> Iterator[str]:
    round_, told, text = record.round, record.report, write.text
    assert told is not None
    yield f"### {text(told.verdict)}"
    for title, numbers in told.numbers:
        yield f"- **{text(title)}**: {numbers}" if title else f"**{numbers}**"
    closed = f"Closed {write.moment(round_.settled_at)}." if round_.settled_at else "Called off."
    yield " ".join([told.rule, *told.notes, *record.remarks, closed])
    for section in told.sections:
        if section.topic != "blocks":  # All of those come with the votes.
            yield from ("", f"**{section.heading}**")
            for quote in section.quotes:
                about = "; ".join(filter(None, [quote.by, quote.context, quote.support]))
                yield f"- {text(quote.text)} ({text(about)})"
            yield from [f"- and {section.more} more"] * bool(section.more)


def _votes(record: Record, text: Callable[[str], str]) -> Iterator[str]:
    motion, by_vote = record.motion, dict[tuple[str, int, str], list[str]]()
    if sum(map(len, motion.ratings.values())) > _MOST_RATINGS_LISTED and record.named:
        yield from ("### Votes", "Who gave which rating is in the export's table of votes.")
        return
    for member, option, vote in _named_votes(record):
        said = f"{text(motion.title(option))}, {vote.lower()}" if option else vote.capitalize()
        row = motion.title(option), _VOTE_ORDER.index(vote), said
        by_vote.setdefault(row, []).append(text(motion.name(member)))
    yield from ["### Votes"] * bool(by_vote or motion.blocks)
    for (_, _, said), names in sorted(by_vote.items()):
        for start in range(0, len(names), _NAMES_A_LINE):
            yield f"- **{said}:** {', '.join(names[start : start + _NAMES_A_LINE])}"
    for reason, by in sorted((reason, by) for by, reason in motion.blocks.items()):
        yield _block(None if motion.secret else motion.name(by), reason, text)


def _block(name: str | None, reason: str | None, text: Callable[[str], str]) -> str:
    whose = f"{text(name)}'s block" if name else "A block"
    return f"- {whose}: {text(reason)}" if reason else f"- {whose}. {REASON_REMOVED}"


def _cases(record: Record, found: Findings, text: Callable[[str], str]) -> Iterator[str]:
    round_ = record.round
    for subject in record.motion.subjects:
        about = f" {text(record.motion.title(subject))}" * bool(round_.options)
        for side, favour in (("for", True), ("against", False)):
            direct = found.strongest(record.motion, favour=favour, of=subject)
            yield from [f"### Cases {side}{about}"] * bool(direct)
            stored = {case_name(case.id): case for case in round_.cases}
            for case in (stored[each.id] for each in direct):
                for each in (case, *cases.rebuttals(round_, case)):
                    yield _case(record, found, each, text)


def _case(record: Record, found: Findings, case: Case, text: Callable[[str], str]) -> str:
    backing = support(record.motion, found.cases[case_name(case.id)])
    marks = "edited" * case.edited, EARLIER * record.round.predates_wording(case)
    about = "; ".join(filter(None, [text(case.member.name), *marks, backing]))
    return f"{'  ' * (cases.depth(record.round, case) - 1)}- {text(case.text)} ({about})"


def _named_votes(record: Record) -> Iterator[tuple[str, str, str]]:
    """Each member, option and vote that is on record."""
    motion = record.motion
    for member in record.named:
        if not motion.options:
            yield member, "", motion.positions[member]
        for option, stars in motion.ratings.get(member, {}).items():
            yield member, option, STAR_WORDS[round(stars)]


def _vote_rows(record: Record, found: Findings) -> Iterator[Sequence[object]]:
    """Secret votes, and those of members since forgotten, are counted in rows without a name."""
    motion = record.motion
    left: Counter[tuple[str, str]] = Counter({("", vote): n for vote, n in found.tally.items()})
    for option, score in found.scores.items():
        left.update({(option, STAR_WORDS[stars]): n for stars, n in score.ratings.items()})
    yield "member", "option", "vote", "votes", "reason"
    for member, option, vote in _named_votes(record):
        left[option, vote] -= 1
        yield motion.name(member), motion.title(option), vote, 1, motion.blocks.get(member, "")
    for reason in sorted(motion.blocks.values()) if motion.secret else ():
        left["", "block"] -= 1
        yield "", "", "block", 1, reason
    for (option, vote), votes in (+left).items():
        yield "", motion.title(option), vote, votes, ""


def _case_rows(record: Record, found: Findings) -> Iterator[Sequence[object]]:
    motion = record.motion
    numbers = {case.id: number for number, case in enumerate(motion.cases, 1)}
    counts = [f"{what}{who}" for who in ("", "_for", "_against") for what in ("agreed", "asked")]
    yield "case", "by", "side", "about", "text", "strength", *counts
    for case in motion.cases:
        fared = found.cases[case.id]
        about = (
            f"case {numbers[case.target]}" if case.target in numbers else motion.title(case.target)
        )
        shares = [n if share[1] else "" for share in (fared.overall, *fared.sides) for n in share]
        side, by = "for" if case.for_ else "against", motion.name(case.by)
        yield numbers[case.id], by, side, about, case.text, round(fared.strength, 3), *shares


def _table(rows: Iterable[Sequence[object]]) -> str:
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return file.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    if not isinstance(cell, str):
        return cell
    return "'" * bool(_FORMULA.match(text := one_line(cell))) + text
