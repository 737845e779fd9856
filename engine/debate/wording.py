"""Put claims into words, from `phrases.toml`."""

import re
import tomllib
import zlib
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files

from engine.knowledge import Knowledge
from engine.round import Round

PHRASES: dict[str, list[str]] = tomllib.loads(
    (files("engine.debate") / "phrases.toml").read_text("utf-8")
)
NUMBER = re.compile(r"\[([^|]*)\|([^]]*)]")
MOST_LISTED = 4
LONGEST_TITLE = 100
FEELINGS = {"love": 4.5, "like": 3.5, "fine": 2.51, "dislike": 1.51, "hate": 1}
"""The fewest stars that each word stands for."""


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
        if blanks.get("option") is IT:
            phrase = re.sub(r"^{option}", "It", phrase)
        phrase = NUMBER.sub(r"\2" if many or len(who) > 1 else r"\1", phrase)
        return tidy(phrase.format(who=listing(who), **blanks))


class _Pronoun(str):
    """Tells the word from an option that happens to be called the same."""

    __slots__ = ()


IT = _Pronoun("it")


def tidy(sentence: str) -> str:
    """Drop the last mark after a title such as "Airplane!", which brings its own."""
    return re.sub(r"(?<=[.!?…])\.$|(?<=\?)\?$", "", sentence)


def feeling(stars: float) -> str:
    return next(word for word, fewest in FEELINGS.items() if stars >= fewest)


def listing(names: Sequence[str]) -> str:
    """Such as "Ana, Bo and Cy", or "Ana, Bo, Cy and 9 others"."""
    if len(names) > MOST_LISTED:
        names = [*names[: MOST_LISTED - 1], f"{len(names) - MOST_LISTED + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def in_stars(stars: float) -> str:
    words = {1: "one star", 2: "two stars", 3: "three stars", 4: "four stars", 5: "five stars"}
    return words[int(stars)] if stars in words else f"{stars:.2g} stars"


def shorten(text: str, most: int) -> str:
    """On one line, so that nobody's text can pass for another line of the debate."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def title(round_: Round, item: str, knowledge: Knowledge | None = None) -> str:
    known = knowledge.item(item).name if knowledge and item not in round_.items else None
    return shorten(known or round_.title(item), LONGEST_TITLE)
