"""Lengths of time as people type them: "10m", "1h30", "an hour and a half"."""

import re
from datetime import timedelta

from bot.asking import ask
from bot.errors import Refusal
from bot.services.parsing import words
from bot.services.parsing.words import ENGLISH, Phrase

_SECONDS = {
    "sec": 1,
    "minute": 60,
    "hour": 3600,
    "day": 86_400,
    "week": 7 * 86_400,
    "month": 30 * 86_400,
    "year": 365 * 86_400,
}
_UNIT = f"({'|'.join(_SECONDS)})"
_LONGEST_TEXT = 60
_MOST_YEARS = 1_000_000
_EXAMPLES = "Try 10m, 2 hours or 3 days."
_FILLERS = r"in|for|after|within|and|from now|later|before|ahead|earlier|more|another|max|up to|\+"
_REWRITES = (
    (r"\bh\b", "hour"),
    (r"(\d) 2 th$", r"\1 sec"),  # "1 second"
    (r"(\d),(\d\d?)\b", r"\1.\2"),
    (r"(?<![\d.])\.(\d)", r"0.\1"),
    (rf"\b(?:more|extra) {_UNIT}", r"\1"),
    (rf"\b(?:an?|next|another|the(?= \w+ before)) {_UNIT}", r"1 \1"),
    (r"\b(\d+) (?:and a half|1/2)", r"\1.5"),
    (rf"\b(\d+) {_UNIT} and a half$", r"\1.5 \2"),
    (rf"(?:\ba )?\b(?:half|1/2)(?: of)?(?: 1)? {_UNIT}", r"0.5 \1"),
    (r"(?:\ba )?\bquarter(?: of)?(?: 1)? hour", "15 minute"),
    (r"\b(\d+):([0-5]\d) hour", r"\1 hour \2 minute"),
    (r"\bhour ([0-5]\d)$", r"hour \1 minute"),
)


def parse_length(typed: str, locale: str = ENGLISH, *, bare_hours: bool = False) -> timedelta:
    """A length. With `bare_hours`, "2" and "1:30" are hours, and "90" is minutes."""

    def reader(phrase: Phrase) -> timedelta:
        if bare_hours and re.fullmatch(r"\d+([.,]\d+|:\d\d)?", phrase.text):
            phrase.text += f" {_unit_of_stay(phrase.text)}"
        if (length := whole(phrase)) is None:
            if phrase.text.isdecimal():
                raise Refusal(f"“{phrase.typed}” needs a unit: minutes, hours or days?")
            _take(phrase)
            raise phrase.unread()
        return length

    if len(typed) > _LONGEST_TEXT:
        raise Refusal(f"That is too long for a length of time. {_EXAMPLES}")
    return words.read(typed, locale, reader, "a length of time", _EXAMPLES)


def whole(phrase: Phrase) -> timedelta | None:
    """The length that a phrase is, if it is nothing else. The phrase is left as it was."""
    trial = Phrase(phrase.typed, phrase.text, "", "")
    seconds = _take(trial)
    if seconds is None or trial.rest() or "-" in trial.text:
        return None
    if seconds > _MOST_YEARS * _SECONDS["year"]:
        raise Refusal(f"“{phrase.typed}” is far too long. Give a shorter time.")
    return timedelta(seconds=round(seconds))


def say_length(length: timedelta) -> str:
    hours, minutes = divmod(length.seconds // 60, 60)
    parts = ((length.days, "day"), (hours, "hour"), (minutes, "minute"))
    said = [f"{count} {unit}{'s' * (count != 1)}" for count, unit in parts if count]
    return " ".join(said) or "0 minutes"


def _take(phrase: Phrase) -> float | None:
    for pattern, plain in _REWRITES:
        phrase.text = re.sub(pattern, plain, phrase.text)
    # Each unit once, so that "2 hours 3 hours" leaves something over.
    found = [part for unit in _SECONDS if (part := phrase.take(rf"(\d+(?:\.\d+)?) ({unit})"))]
    while found and phrase.take(_FILLERS):
        pass
    phrase.text = phrase.text.removeprefix("+")
    return sum(float(part[1]) * _SECONDS[part[2]] for part in found) if found else None


def _unit_of_stay(number: str) -> str:
    if not number.isdecimal() or int(number) <= 12:
        return "hour"
    if int(number) > 24:
        return "minute"
    choices = {f"{number} {unit}s": unit for unit in ("minute", "hour")}
    return ask(f"Is “{number}” minutes or hours?", choices)
