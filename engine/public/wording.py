"""Put claims into words, from `phrases.toml`."""

import re
import tomllib
import zlib
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files

from engine.public.facts import Cause, Level, Title
from engine.round import Item, Round

_TABLES = tomllib.loads((files("engine.public") / "phrases.toml").read_text("utf-8"))
PHRASES: dict[str, list[str]] = {
    f"{key}.{claim}".strip("."): phrases
    for key, entry in _TABLES.items()
    for claim, phrases in (entry if isinstance(entry, dict) else {"": entry}).items()
}
NUMBER = re.compile(r"\[([^|]*)\|([^]]*)]")
_LAST_BLANK = re.compile(r"({(\w+)})\.")
_UNCLOSED = re.compile(r"<[\w:]{0,60}$")
"""The start of a chat's markup for an emoji, which means nothing if it is cut."""
_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
MOST_LISTED = 4
LONGEST_TITLE = 100
LONGEST_NAME = 40
BUTTONS: dict[Level, str] = {
    "love": "Love it",
    "like": "Like it",
    "fine": "Fine",
    "dislike": "Rather not",
    "hate": "Really not",
}


class Wording:
    """Says each claim in a way that depends on the seed, and differently the next time."""

    def __init__(self, seed: int, *, plain: bool = False) -> None:
        self._seed, self._plain = seed, plain
        self._said: Counter[str] = Counter()

    def __call__(
        self, claim: str, who: Sequence[str] = (), *, many: bool = False, **blanks: object
    ) -> str:
        phrases = PHRASES[claim]
        turn = zlib.crc32(f"{self._seed} {claim}".encode()) + self._said[claim]
        self._said[claim] += 1
        phrase = phrases[0 if self._plain else turn % len(phrases)]
        phrase = NUMBER.sub(r"\2" if many or len(who) > 1 else r"\1", phrase)
        blanks["who"] = listing(who)
        phrase = _LAST_BLANK.sub(lambda it: it[1] if _is_closed(blanks[it[2]]) else it[0], phrase)
        return phrase.format(**blanks)


def tidy(sentence: str) -> str:
    """Drop the last mark after a title such as "Airplane!", which brings its own."""
    return sentence[:-1] if sentence.endswith(".") and _is_closed(sentence[:-1]) else sentence


def _is_closed(text: object) -> bool:
    return str(text).removesuffix("”").endswith((".", "!", "?", "…"))


def listing(names: Sequence[str], rest: str = "others") -> str:
    """Such as "Ana, Bo and Cy", or "Ana, Bo, Cy and 9 others"."""
    if len(names) > MOST_LISTED:
        names = [*names[: MOST_LISTED - 1], f"{len(names) - MOST_LISTED + 1} {rest}"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def in_stars(stars: float) -> str:
    return f"{in_words(int(stars)) if stars % 1 == 0 else f'{stars:.2g}'} star{'s' * (stars != 1)}"


def in_words(count: int) -> str:
    return _SMALL[count] if count < len(_SMALL) else str(count)


def in_times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{in_words(count)} times"


def shorten(text: str, most: int) -> str:
    """On one line, so that nobody's text can pass for another line of the debate."""
    text = " ".join(text.split())
    if len(text) <= most:
        return text
    return _UNCLOSED.sub("", text[: most - 1]).rstrip() + "…"


def describe(id_: str, item: Item, cause: Cause | None = None) -> Title:
    return Title(
        id=id_,
        name=shorten(item.name or id_, LONGEST_TITLE),
        minutes=item.minutes,
        year=item.year,
        won_ago=item.won_ago,
        cause=cause,
    )


def name_of(round_: Round, member: str) -> str | None:
    """What to call someone in public, unless they may not be named."""
    given = round_.members.get(member) or round_.others[member]
    return shorten(given.name or member, LONGEST_NAME) if given.named else None
