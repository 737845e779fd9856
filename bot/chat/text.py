"""Keeping members' text as text, and fitting text to Discord's limits."""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from discord.utils import format_dt

from bot.sources.list_marks import LINK

STAR_WORDS = {5: "Love it", 4: "Like it", 3: "Fine", 2: "Rather not", 1: "Really not"}

# Control characters, lone surrogates, and the marks that reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_EMOJI = re.compile(r"<a?(:\w{2,32}:)\d{15,20}>", re.ASCII)
_MARKUP = re.compile(
    rf"(?P<emoji>(?a:{_EMOJI.pattern}))|[\\*_~|`\[\]<>#]|:(?=//|\w+:)|^[-+]|(?<=\d)\.(?= )"
)


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub("", text).split())


def length(text: str) -> int:
    """In UTF-16 units, the strictest way in which Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, most: int) -> str:
    """Text for a label, a menu or a poll, where Discord reads no Markdown.

    A server's emoji goes by its name. A menu could show it, but fails whole once it is deleted.
    """
    text = _EMOJI.sub(r"\1", one_line(text)) or "…"
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore").rstrip() + "…"


def plain(text: str, most: int = 1000) -> str:
    """Text for a message, where it must not format, link or mention anything. Emoji stay."""
    text = one_line(text)
    # Escaping may double a text, and callers allow for that. The emoji's markup takes no more.
    if not _EMOJI.search(text) or length(_escaped(text)) > 2 * most:
        return _escaped(clip(text, most))
    return _escaped(text)


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: found["emoji"] or f"\\{found[0]}", text).replace(
        "@", "@\u200b"
    )


def bold(text: str, most: int = 100) -> str:
    return f"**{plain(text, most)}**"


def linked(text: str, link: str | None, most: int = 100) -> str:
    """A title in bold that leads to its page. The link must be one that the bot has vetted."""
    return f"[{bold(text, most)}](<{link}>)" if link else bold(text, most)


def paragraphs(text: str, escape: Callable[[str], str] = plain) -> list[str]:
    """Long text in full, as lines that each fit a message. Links work, and show where they lead."""

    def line(words: str) -> str:
        parts, start = [], 0
        for found in LINK.finditer(words):
            link = found[0].strip("<>").rstrip(".!?:'\"" + ")" * ("(" not in found[0]))
            parts += [_spaced(words[start : found.start()], escape), f"<{link}>"]
            start = found.end() if found[0].endswith(">") else words.index(link, start) + len(link)
        return "".join([*parts, _spaced(words[start:], escape)])

    lines = (
        textwrap.wrap(one_line(each), 500, break_on_hyphens=False) for each in text.splitlines()
    )
    return [line(each) for wrapped in lines for each in wrapped or [""]]


def _spaced(words: str, escape: Callable[[str], str]) -> str:
    return words.replace(inner, escape(inner), 1) if (inner := words.strip()) else words


def fit(
    parts: Sequence[str],
    most: int,
    joiner: str = "\n",
    rest: Callable[[int], str] = "…and {} more".format,
) -> str:
    """Join as many parts as fit, and count the others."""
    if length(whole := joiner.join(parts)) <= most:
        return whole
    room, kept = most - length(rest(len(parts))), []
    for part in parts:
        room -= length(part + joiner)
        if room < 0:
            break
        kept.append(part)
    return joiner.join([*kept, rest(len(parts) - len(kept))])


def listing(words: Iterable[str]) -> str:
    """Such as "a, b and c"."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def mentions(member_ids: Iterable[int]) -> str:
    return " ".join(f"<@{member_id}>" for member_id in member_ids)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def when(moment: datetime) -> str:
    """A time that each reader sees in their own zone."""
    return f"{format_dt(moment, 'f')} ({format_dt(moment, 'R')})"
