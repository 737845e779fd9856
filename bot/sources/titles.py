"""Titles as people and services write them, and the key that matches them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

_ANY_NUMBER = 999
_PLAYERS = re.compile(r"(\d{1,3}) ?(?:(?:[-–]|to|or) ?(\d{1,3})|(\+))?")


@dataclass(frozen=True, slots=True)
class Facts:
    """What a source knows of an item. Anything may be unknown."""

    tags: tuple[str, ...] = ()
    minutes: int | None = None
    players: tuple[int, int] | None = None
    link: str | None = None


@dataclass(frozen=True, slots=True)
class Blurb:
    """What a service offers for show. Its addresses are built here, and never taken whole."""

    source: str
    page: str
    text: str = ""
    cover: str | None = None
    cover_page: str | None = None
    """Where the cover's author and licence are named, if it has its own."""


@dataclass(frozen=True, slots=True)
class Title:
    """An item as one source names it."""

    name: str
    year: int | None = None
    aliases: tuple[tuple[str, str], ...] = ()
    """(source, source id) pairs, such as ("imdb", "tt0113277")."""
    other_names: tuple[str, ...] = ()
    facts: Facts = Facts()
    kind: str | None = None
    """Such as film, board-game, book, anime or video-game, where the source tells."""
    blurb: Blurb | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return self.name if self.year is None else f"{self.name} ({self.year})"


def player_range(fewest: int | None, most: int | None) -> tuple[int, int] | None:
    """Return how many can play. An unknown upper end rules nobody out."""
    if not fewest and not most:
        return None
    players = (fewest or 1, most or _ANY_NUMBER)
    return players if 0 < players[0] <= players[1] else None


def read_players(text: str) -> tuple[int, int] | None:
    """Read "4", "2-5" or "3+"."""
    if not (found := _PLAYERS.fullmatch(text)):
        return None
    fewest, most, or_more = found.groups()
    return player_range(int(fewest), None if or_more else int(most or fewest))


# Letters that Unicode does not decompose, and signs that people leave out or spell out.
_SPELLINGS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ё": "е"}
    | {"&": "and", "™": "", "®": "", "©": "", "´": "", "\ufe0e": "", "\ufe0f": ""}
)
# Only Latin and Greek lose their marks: elsewhere a mark makes another letter (й, ガ, कि).
_ACCENTS = re.compile(r"(?<=[a-zα-ω])[\u0300-\u036f]+")
_SYMBOLS = frozenset({"Mn", "Mc", "Sm", "Sc", "So"})
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_MINUS = re.compile(r"^[-–](?=\d)")
_SHARP = re.compile(r"(?<=[a-z])#(?!\d)")
_GAPS = re.compile(r"(?<!\d) | (?!\d)")
_YEAR = re.compile(r"(.*\S)\s*\((1[0-9]{3}|2[01][0-9]{2})\)", re.DOTALL)


@lru_cache(maxsize=2048)  # Matching asks for the same few names again and again.
def normalise(name: str) -> str:
    """Return the key under which spellings of one title meet.

    Case, accents, punctuation and spacing are forgiven. Symbols are kept, so that "C++" is not
    "C#" and "Team 🔴" is not "Team 🔵", and so is a gap between digits: 1.5 is not 15.
    """
    if name.isascii() and (letters := name.replace(" ", "")).isalpha():  # most are: far quicker
        return letters.lower()
    folded = unicodedata.normalize("NFKD", name.casefold().translate(_SPELLINGS)).casefold()
    plain = _SHARP.sub("♯", _THOUSANDS.sub("", _ACCENTS.sub("", folded))).translate(_SPELLINGS)
    plain = _MINUS.sub("−", plain)
    words = "".join(char if _is_telling(char) else " " for char in plain).split()
    key = _GAPS.sub("", " ".join(words)) or "".join(name.casefold().split())
    return unicodedata.normalize("NFC", key)


def _is_telling(char: str) -> bool:
    # Skin tones tell emoji apart, and so do the hidden letters in a region's flag.
    is_variant = "\U0001f3fb" <= char <= "\U0001f3ff" or "\U000e0020" <= char <= "\U000e007e"
    return char.isalnum() or is_variant or unicodedata.category(char) in _SYMBOLS


def parse_title(text: str) -> Title:
    """Read a typed title, which may end in its year: "Dune (1984)"."""
    name = " ".join(text.split())
    dated = name.endswith(")") and _YEAR.fullmatch(name)
    return Title(dated[1], int(dated[2])) if dated else Title(name)


def distinct(names: Iterable[str]) -> list[str]:
    """Keep the first spelling of each name, in order."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(normalise(name), name)
    return list(first.values())
