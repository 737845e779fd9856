"""Typed text in the few words that the readers know, and taking it apart until none is left."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Mapping
from functools import cache
from itertools import product
from pathlib import Path
from typing import TypeVar

from bot.asking import ask
from bot.errors import Refusal

Meaning = TypeVar("Meaning")

ENGLISH = "en-US"
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
WEEKDAY, MONTH = (f"(?:{'|'.join(names)})" for names in (WEEKDAYS, MONTHS))

_UNITS = ("year", "month", "week", "day", "hour", "minute")
_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBERS = {word: number for number, word in enumerate(_SMALL)} | {
    f"{tens}{joint}{_SMALL[ones]}" if ones else tens: 10 * place + ones
    for place, tens in enumerate(_TENS, 2)
    for ones in range(10)
    for joint in " -"
}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_RELATIVE = {
    "0 day ago": "today",
    "in 1 day": "tomorrow",
    "0 week ago": "this week",
    "in 1 week": "next week",
    "0 month ago": "this month",
    "in 1 month": "next month",
}
_LOCALES = {"no": "nb", "zh-TW": "zh-Hant"}  # Where Discord's name is not the library's.
_HALF_IS_BEFORE = ("de", "nl", "da", "no", "sv-SE", "fi", "cs", "hu", "pl", "ru", "uk", "hr", "lt")
_LETTER = r"[^\W\d_\u0e00-\u0e7f\u3040-\u9fff]"  # Thai, Japanese and Chinese have no spaces.
_TAKEN = "\0"


class LeftOver(Refusal):
    """Some of the text was not understood."""

    def __init__(self, message: str, words: int) -> None:
        super().__init__(message)
        self.words = words


class Phrase:
    """What is still to be read of a text."""

    def __init__(self, typed: str, text: str, what: str, examples: str) -> None:
        self.typed, self.text = typed, text
        self._what, self._examples = what, examples

    def find(self, pattern: str) -> re.Match[str] | None:
        """The first match that cuts no word, number, clock time or date in two."""
        return re.search(rf"(?<!\w)(?<!\d[.,:/])(?:{pattern})(?!\w|[.:/]\d)", self.text)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.find(pattern):
            self.text = f"{self.text[: found.start()]}{_TAKEN}{self.text[found.end() :]}"
        return found

    def drop_end(self, folded: str) -> bool:
        """Take the last words, given as they were typed, and say whether they were there."""
        letters = r"[ ()|]*".join(map(re.escape, english(folded).replace(" ", "")))
        self.text, dropped = re.subn(rf"{letters}[ ).!]*$", _TAKEN, self.text)
        return bool(dropped)

    def rest(self, fillers: Collection[str] = ()) -> list[str]:
        words = (word.strip(".,;:!?()-'\"~") for word in self.text.replace(_TAKEN, " ").split())
        return [word for word in words if word and word not in fillers]

    def finish(self, fillers: Collection[str] = ()) -> None:
        if self.rest(fillers):
            raise self.unread(fillers)

    def unread(self, fillers: Collection[str] = ()) -> LeftOver:
        rest = self.rest(fillers)
        named = re.sub(r"(\d+) th\b", lambda found: ordinal(int(found[1])), " ".join(rest))
        cause = f": I don't know what to do with “{named}”" if named and _TAKEN in self.text else ""
        message = f"I can't read “{self.typed}” as {self._what}{cause}. {self._examples}"
        return LeftOver(message, len(rest))


def read(
    typed: str, locale: str, reader: Callable[[Phrase], Meaning], what: str, examples: str
) -> Meaning:
    """Read a text as English or, failing that, in the language of the member's Discord."""
    typed, text = typed.strip(), fold(typed)
    try:
        return reader(Phrase(typed, _half_past(english(text), locale), what, examples))
    except LeftOver as as_english:
        if locale.startswith("en"):
            raise
        text = _half_past(english(_translator(locale)(text)), locale)
        try:
            return reader(Phrase(typed, text, what, examples))
        except LeftOver as translated:
            raise min(as_english, translated, key=lambda refusal: refusal.words) from None


def _half_past(text: str, locale: str) -> str:
    """The British "half seven" is 7:30, but it is 6:30 in much of the rest of Europe."""

    def meant(found: re.Match[str]) -> str:
        hour = int(found[2])
        before = hour - 1 or 12
        if found[1] != "half":
            hour = before
        elif locale in _HALF_IS_BEFORE:
            hour = ask(f"Which time is “half {hour}”?", {f"{h}:30": h for h in (before, hour)})
        return f"half past {hour}"

    return re.sub(
        rf"(?<!\ba )\b(hal[fbv])[ -](1[0-2]|[1-9])\b(?![:./]\d| (?:th|{'|'.join(_UNITS)})\b)",
        meant,
        text,
    )


def ordinal(number: int) -> str:
    ending = "th" if number // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def fold(text: str) -> str:
    """Without case, accents or typographic marks."""
    text = unicodedata.normalize("NFKD", text.replace("½", " 1/2").casefold())
    text = re.sub(r"[\u0300-\u036f\0]", "", text).replace("’", "'")
    return " ".join(unicodedata.normalize("NFC", re.sub("[‐-―−]", "-", text)).split())


def english(folded: str) -> str:
    """With each word in its one spelling, and each number in digits and apart from its unit."""
    text = re.sub(r"(?<=\d)(?=[^\W\d])|(?<=[^\W\d])(?=\d)", " ", folded)
    text = re.sub(r"(?<=[^\d\s]),|,(?!\d)", " ", _english()(text))
    return " ".join(re.sub(r"(?<=[a-z]) ?\.(?!\d)", " ", text).split())


@cache
def _own_words() -> dict[str, dict[str, str]]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        language: {way: word for word, ways in table.items() for way in ways.split(", ")}
        for language, table in tables.items()
    }


@cache
def _english() -> Callable[[str], str]:
    words = {word: str(number) for word, number in _NUMBERS.items()} | _own_words()["en"]
    for tens, joint, ones in product(("twenty", "thirty"), " -", _ORDINALS):
        words[f"{tens}{joint}{ones}"] = f"{_NUMBERS[tens] + _ORDINALS[ones]} th"
    return _replacer(words | {word: f"{number} th" for word, number in _ORDINALS.items()})


@cache
def _translator(locale: str) -> Callable[[str], str]:
    from dateparser.languages.loader import default_loader

    language = _LOCALES.get(locale, locale.partition("-")[0])
    known = default_loader.get_locale(language).info
    words = {way: "" for way in known.get("skip", ()) if way[0].isalpha()}
    for rule in known.get("simplifications", ()):
        words |= {way: meant for way, meant in rule.items() if way.isalpha()}
    for word in ("in", "ago", "am", "pm", *MONTHS, *WEEKDAYS, *_UNITS):
        words |= dict.fromkeys(known.get(word, ()), word)
    for word, ways in known["relative-type"].items():
        words |= dict.fromkeys(ways, _RELATIVE.get(word, word))
    # These letters mean the same to everyone who types them.
    words |= {letter: letter for letter in "mhd"}
    folded = {fold(way): word for way, word in words.items()}
    return _replacer(folded | _own_words().get(language.partition("-")[0], {}))


def _replacer(words: Mapping[str, str]) -> Callable[[str], str]:
    folded = {fold(way): word for way, word in words.items()}
    ways = "|".join(map(re.escape, sorted(folded, key=len, reverse=True)))
    pattern = re.compile(rf"(?:(?<!{_LETTER})|(?=[@&]))(?:{ways})(?:(?!{_LETTER})|(?<=[@&]))")
    return lambda text: pattern.sub(lambda found: f" {folded[found[0]]} ", text)
