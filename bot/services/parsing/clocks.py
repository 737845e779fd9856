"""Times of day as people type them: "19.30", "7-10pm", "quarter to 8 in the evening"."""

import re
from dataclasses import dataclass, replace
from datetime import time

from bot.asking import ask
from bot.errors import Refusal
from bot.services.parsing.words import Phrase

_DIGITS = r"\d\d?(?:[:.]\d\d(?::00)?| h \d\d)?"
_MARK = r"(?: (?:oclock|h|hour))?(?: [ap]m)?"
_SURE = r"[:.]|oclock|[ap]m| h\b"
_REWRITES = (
    (r"\bnoon\b", "12 pm"),
    (r"\bbetween (\d[\w:. ]*?) and\b", r"\1 to"),
    (r"\b(\d\d?) (?:oclock|hour) (\d\d)(?: minute)?(?! ?[\w.:/])", r"\1:\2"),
    (r"\b(\d\d?) ?([0-5]\d) ([ap]m)", r"\1:\2 \3"),
    (r"(?<![\d.:/-])(0[6-9]|1\d|2[0-3])([0-5][05])\b(?![.:/-])", r"\1:\2"),
    (r"\bhalf past (\d\d?)\b", r"\1:30"),
    (r"\b(\d\d?) and a half\b", r"\1:30"),
    (r"(?:\ba )?\bquarter past (\d\d?)\b", r"\1:15"),
    (r"(?<![\d.:] )(?<!oclock )\b([ap]m) (\d\d?(?::\d\d)?)(?: oclock)?", r"\2 \1"),
)


@dataclass(frozen=True)
class Clock:
    """A time of day as it was typed, which may yet be morning or evening."""

    hour: int
    minute: int
    half: str
    """One of "am", "pm", "24" for a 24-hour clock, or "" where it could be either."""
    part: str = ""
    """Morning, afternoon or night, if that was said."""

    def settle(self, typed: str) -> tuple[time, bool]:
        """The time, and whether it is in the night after the day that was named."""
        hour, half = self.hour, self.half
        if hour not in (range(1, 13) if half in ("am", "pm") else range(25)) or self.minute > 59:
            raise Refusal(f"“{typed}” has no such time of day. Write it as 19:00 or 7pm.")
        if half in ("am", "pm"):
            hour = hour % 12 + 12 * (half == "pm")
        elif self.part == "night" and hour == 12:
            hour = 0
        elif 0 < hour < 12 and self.part:
            hour += 12 * (self.part == "afternoon" or (self.part == "night" and hour > 4))
        elif 0 < hour < 12 and not half:
            choices = {f"{each:02}:{self.minute:02}": each for each in (hour, hour + 12)}
            hour = ask(f"Which time of day is meant by “{typed}”?", choices)
        hours = {"morning": range(13), "afternoon": range(12, 21)}.get(self.part, range(25))
        if hour not in hours or (self.part == "night" and 5 < hour < 15):
            raise Refusal(f"“{typed}” gives two times of day. Write one, as 19:00 or 7pm.")
        return time(hour % 24, self.minute), hour == 24 or (self.part == "night" and hour < 6)


def take_part(phrase: Phrase) -> str:
    found = phrase.take("morning|afternoon|night")
    return found[0] if found else ""


def take(phrase: Phrase, part: str, *, bare: bool) -> Clock | None:
    """The time of day, or the start of a span. With `bare`, a number alone is an hour."""
    is_spoken = phrase.find("(?:half|quarter) past (?:9|10|11)|(?:9|10|11) and a half")
    clock = _take(phrase, part, bare=bare)
    # Nobody says "half past nine" on a 24-hour clock.
    return replace(clock, half="") if clock and is_spoken and clock.half == "24" else clock


def _take(phrase: Phrase, part: str, *, bare: bool) -> Clock | None:
    for pattern, plain in _REWRITES:
        phrase.text = re.sub(rf"(?<![\d.:]){pattern}", plain, phrase.text)
    if found := phrase.take(r"(?:a )?quarter to (1[0-2]|[1-9])(?: ([ap]m))?"):
        hour, half = int(found[1]), found[2] or ""
        half = {"am": "pm", "pm": "am"}.get(half, "") if hour == 12 else half
        return Clock(hour - 1 or 12, 45, half, part)
    one = rf"{_DIGITS}{_MARK}"
    span = rf"(?:from )?({one}) ?(?:-|to) ?({one}|midnight|late)"
    if (found := phrase.find(span)) and (bare or re.search(_SURE, found[0])):
        phrase.take(span)
        return _start(_clock(found[1], part), found[2])
    patterns = [
        rf"({_DIGITS}(?: oclock)? [ap]m)",
        rf"(\d\d?[:.]\d\d(?::00)?{_MARK}|\d\d? h \d\d|\d\d? oclock)",
        rf"(?:at|hour) ({one})",
        *[rf"(?<!in )({one})(?! (?:th|sec|minute|day|week|month|year)\b)"] * bare,
    ]
    for pattern in patterns:
        if found := phrase.take(pattern):
            return _clock(found[1], part)
    return Clock(24, 0, "24") if phrase.take("midnight") else None


def _clock(text: str, part: str) -> Clock:
    hour, minute, *_ = (*re.findall(r"\d+", text), "")
    # Few groups meet before nine in the morning, so "7:30" is in doubt where "9:30" is not.
    is_24 = hour.startswith("0") or "h" in text.split() or (bool(minute) and int(hour) >= 9)
    half = text[-2:] if text.endswith(("am", "pm")) else "24" if is_24 else ""
    return Clock(int(hour), int(minute or 0), half, part)


def _start(start: Clock, until: str) -> Clock:
    """The start of a span, which takes its half of the day from the end: "7-10pm", "11-1pm"."""
    if start.half in ("am", "pm") or not 0 < start.hour <= 12:
        return start
    if until in ("midnight", "late"):
        return Clock(start.hour, start.minute, "pm", start.part)
    end = _clock(until, "")
    if end.half in ("am", "pm"):
        crosses = start.hour % 12 > end.hour % 12
        half = {"am": "pm", "pm": "am"}[end.half] if crosses else end.half
        return Clock(start.hour, start.minute, half, start.part)
    return Clock(start.hour, start.minute, "24", start.part) if end.hour > 12 else start
