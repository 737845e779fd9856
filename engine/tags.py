"""Matching a tag that a member avoids with the tags of an item, however either is spelt."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_REFUSING = re.compile(
    r"^(?:(?:no|not|nothing|never|without|avoid|any|anything|more|too|with|please"
    r"|(?:i )?(?:hate|dislike|can['’]?t (?:stand|do)|(?:don['’]?t|do not) (?:like|want|do))) )+"
)
_FILLERS = frozenset({"film", "movy", "game", "book", "novel", "food", "genre", "stuff", "please"})
"""As `_singular` spells them."""
# Joined into one word, so that avoiding "gluten" does not rule out "gluten-free".
_NEGATED = re.compile(r"\b(?:non \w+|\w+ free)\b")
_SAME_AS = {
    "science fiction": ("sci fi", "scifi", "sf"),
    "romance comedy": ("rom com", "romcom"),
    "romance": ("romantic",),
    "animation": ("animated", "cartoon"),
    "documentary": ("docu",),
    "biography": ("biopic", "biographical"),
    "history": ("historical",),
    "children": ("kid", "child"),
    "cooperative": ("co op", "coop", "co operative"),
    "war": ("wargame",),
    "role playing": ("rpg", "roleplaying"),
    "deck building": ("deckbuilding", "deckbuilder", "deck builder"),
    "superhero": ("super hero", "superheroe"),
    "barbecue": ("bbq", "barbeque"),
}
_USUAL = {other: usual for usual, others in _SAME_AS.items() for other in others}
_UNUSUAL = re.compile(rf"\b(?:{'|'.join(sorted(_USUAL, key=len, reverse=True))})\b")


def matches(avoided: Iterable[str], tags: Iterable[str]) -> bool:
    """Whether any avoided tag stands in any of these: "thrillers" does in "crime thriller"."""
    held = [_words(tag) for tag in tags]
    return any(words and words <= each for words in map(_words, avoided) for each in held)


def bare(avoided: str) -> str:
    """A tag without the "no" that a member may have put before it."""
    return _REFUSING.sub("", avoided.casefold())


@lru_cache(maxsize=4096)
def _words(tag: str) -> frozenset[str]:
    letters = "".join(c for c in unicodedata.normalize("NFKD", tag) if not unicodedata.combining(c))
    text = bare(" ".join(re.findall(r"\w+", letters.replace("'", "").replace("’", ""))))
    text = _NEGATED.sub(lambda found: found[0].replace(" ", ""), text)
    text = _UNUSUAL.sub(lambda found: _USUAL[found[0]], " ".join(map(_singular, text.split())))
    words = frozenset(text.split())
    return words - _FILLERS or words


def _singular(word: str) -> str:
    """Not always a word, but the same for both numbers: "zombie" and "zombies" give "zomby"."""
    if len(word) < 4 or word.endswith("ss"):
        return word
    return re.sub(r"ie$", "y", re.sub(r"(?<=ch|sh)es$|s$", "", word))
