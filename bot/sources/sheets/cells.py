"""What one cell says: a score, a place, a word, a tick, a veto or nothing."""

import re
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from bot.sources.grid import to_number
from bot.sources.titles import normalise


class Kind(IntEnum):
    """The ways in which people answer."""

    NUMBER = auto()
    PLACE = auto()
    FEELING = auto()
    YES_NO = auto()
    TICK = auto()
    """Its value is 0 in a box that is left empty or crossed out."""
    X = auto()
    """A tick to some, a no to others, and among scores "I wasn't there"."""
    VETO = auto()
    UNRATED = auto()
    ERROR = auto()
    BLANK = auto()
    TEXT = auto()


VOTES = frozenset({Kind.NUMBER, Kind.PLACE, Kind.FEELING, Kind.YES_NO, Kind.TICK, Kind.X})


class Mark(NamedTuple):
    """A cell's meaning, with the top of its scale where the cell itself tells that."""

    kind: Kind
    value: float = 0
    out_of: float | None = None


_PHRASES = {
    Mark(Kind.FEELING, 5, 5): "love it, love, loved, loved it, i love it, excellent, amazing, "
    "awesome, brilliant, fantastic, great, very good, must see, very interested, very keen, "
    "strongly agree, strongly like, like a lot, really like, very likely, very satisfied, "
    "sehr gut, me encanta, j'adore, 😍, 🤩, ❤",
    Mark(Kind.FEELING, 4, 5): "like it, like, liked, liked it, i like it, good, interested, keen, "
    "agree, somewhat agree, somewhat interested, likely, somewhat likely, satisfied, gut, "
    "me gusta, j'aime, 🙂, 😊, 😀",
    Mark(Kind.FEELING, 3, 5): "fine, it's fine, it was fine, ok, okay, alright, neutral, average, "
    "fair, meh, so so, indifferent, don't mind, don't care, neither, neither agree nor disagree, "
    "neither like nor dislike, neither likely nor unlikely, egal, mittel, bof, 😐",
    Mark(Kind.FEELING, 2, 5): "rather not, i'd rather not, prefer not, not for me, dislike, "
    "dislike it, disliked, disliked it, don't like it, didn't like it, poor, bad, not keen, "
    "not really, not interested, not very interested, disagree, somewhat disagree, unlikely, "
    "somewhat unlikely, dissatisfied, lieber nicht, schlecht, no me gusta, 🙁, ☹, 😕",
    Mark(Kind.FEELING, 1, 5): "really not, really not for me, hate, hate it, hated, hated it, "
    "i hate it, awful, terrible, very bad, very poor, not at all interested, strongly disagree, "
    "strongly dislike, very unlikely, very dissatisfied, sehr schlecht, 😡, 🤮",
    Mark(Kind.YES_NO, 5, 5): "yes, y, yep, yeah, yup, sure, yes please, definitely, available, "
    "ja, oui, sí, sim, 👍",
    Mark(Kind.YES_NO, 3, 5): "maybe, m, perhaps, possibly, not sure, unsure, if need be, "
    "if needed, if necessary, yes if need be, vielleicht, peut-être, quizás, tal vez, talvez, "
    "forse, misschien, 🤷, 🤔",
    Mark(
        Kind.YES_NO, 1, 5
    ): "no, n, nope, nah, no thanks, no way, definitely not, hard pass, hard no, can't, "
    "unavailable, nein, non, não, nee, 👎",
    Mark(Kind.TICK, 1): "✓, ✔, ✅, ☑, ☒, √, true, checked, wahr, vrai, verdadero, vero, waar",
    Mark(Kind.TICK, 0): "✗, ✘, ❌, ✖, ☐, false, unchecked, falsch, faux, falso, onwaar",
    Mark(Kind.X): "x, ×",
    Mark(Kind.VETO): "🚫, ⛔",
    Mark(Kind.UNRATED): "n/a, seen, seen it, seen it already, seen already, already seen, "
    "already seen it, i've seen it, watched, read it, already read, played it, not seen, unseen, "
    "not seen it, haven't seen, haven't seen it, have not seen, never seen, never seen it, "
    "didn't see, didn't see it, didn't watch, not watched, not read, haven't read, "
    "haven't read it, not played, never played, haven't played, haven't played it, not rated, "
    "unrated, no opinion, don't know, don't know it, no idea, idk, dunno, never heard of it, "
    "not applicable, skip, skipped, pass, abstain, absent, away, missed, missed it, dnf, dns, "
    "tbd, tbc, gesehen, schon gesehen, nicht gesehen, déjà vu, pas vu",
    Mark(Kind.BLANK): "nan, null, none",
}
_MEANINGS = {
    normalise(phrase): mark for mark, phrases in _PHRASES.items() for phrase in phrases.split(", ")
}
_OWN_WORDS = frozenset({"loveit", "likeit", "fine", "rathernot", "reallynot"})
_ORDINALS = (
    "first top erste erster premier primera primero",
    "second zweite zweiter deuxieme segunda segundo",
    "third dritte dritter troisieme tercera tercero",
    *("fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"),
)
ORDINALS = {word: place for place, words in enumerate(_ORDINALS, 1) for word in words.split()}

_OUT_OF = re.compile(r"(\S+?) ?(?:/|out of|of) ?([1-9]\d{0,2})")
_STARS = re.compile(r"([★⭐*]{1,5})(½?)☆*")
_UNIT = re.compile(r" ?(stars?|points?|pts|[★⭐*])$")
_HEDGE = re.compile(r"^(?:~|about |maybe )(?=\d)|(?<=\d)(?:[?!]+| ?-?ish)$")
_LABELLED = re.compile(r"(\d\d?(?:[.,]\d)?) ?[-–—=:(] ?([^\W\d].*)")
_PLACE = re.compile(
    rf"(?:#(\d{{1,3}})|(\d{{1,3}})(?:st|nd|rd|th|er|[ºª°e])|({'|'.join(ORDINALS)}))"
    r"(?: (?:choice|place|pick|preference))?"
)
_VETO = re.compile(r"\W*(?:i |hard )?veto(?:ed)?\b")
_ERROR = re.compile(r"#[a-zñ¡¿/_0]{2,12}[!?]|#n/?[avd]|#{3,}|err:\d{3}")
_SKIN_TONES = dict.fromkeys([0xFE0F, *range(0x1F3FB, 0x1F400)])
_LONGEST = 80


def to_mark(cell: str) -> Mark:
    """Read 7.5, 7,5, 4/5, 80%, ★★★½, 2nd, Love it, yes, ✓, veto, seen it or #REF!."""
    return _to_mark(cell) if len(cell) < _LONGEST else Mark(Kind.TEXT)


def is_own_word(cell: str) -> bool:
    """Whether this is a label from Palaver's rating form, whose stars nobody need guess."""
    return normalise(cell) in _OWN_WORDS


@lru_cache(maxsize=4096)
def _to_mark(cell: str) -> Mark:
    text = " ".join(cell.casefold().translate(_SKIN_TONES).replace("−", "-").split())
    if not text.strip("-–—."):
        return Mark(Kind.BLANK)
    if not text.strip("?"):
        return Mark(Kind.UNRATED)
    if text == "(ok)":  # Doodle's "if need be"
        return _MEANINGS["maybe"]
    if _ERROR.fullmatch(text):
        return Mark(Kind.ERROR)
    if _VETO.match(text):
        return Mark(Kind.VETO)
    if place := _PLACE.fullmatch(text):
        return Mark(Kind.PLACE, ORDINALS.get(place[3]) or int(place[1] or place[2]))
    return _number(text) or _phrase(text) or Mark(Kind.TEXT)


def _number(text: str) -> Mark | None:
    if stars := _STARS.fullmatch(text):
        return Mark(Kind.NUMBER, len(stars[1]) + len(stars[2]) / 2, 5)
    if labelled := _LABELLED.fullmatch(text):
        text = labelled[1]
        if text == "1" and labelled[2].startswith(("best", "top", "fav", "most", "first")):
            return Mark(Kind.PLACE, 1)
    bare = _UNIT.sub("", _HEDGE.sub("", text))
    fraction = _OUT_OF.fullmatch(bare.replace("%", "/100"))
    value = to_number((fraction[1] if fraction else bare).replace("½", ".5"))
    out_of = float(fraction[2]) if fraction else None
    return None if value is None else Mark(Kind.NUMBER, value, out_of)


def _phrase(text: str) -> Mark | None:
    """Look a word up as it is, and then without the emoji that a form puts beside it."""
    key = normalise(text)
    return _MEANINGS.get(key) or _MEANINGS.get("".join(filter(str.isalnum, key)))
