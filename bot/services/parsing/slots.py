"""Dates to choose among, as people type them: "Fri, Sat or Sun 19:00". Read them in a thread."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from bot.errors import NeedsTimeZone, Refusal
from bot.services.parsing import slot_terms, times, words, zones
from bot.services.parsing.slot_calendar import Calendar
from bot.services.parsing.slot_terms import COMMA, EXAMPLES, Sort, Term
from bot.services.parsing.times import Moment
from bot.services.parsing.words import ENGLISH, MONTH, Phrase
from config import limits

LONGEST_TEXT = 1000


@dataclass(frozen=True)
class Slots:
    """What was offered, earliest first."""

    moments: list[Moment]
    zone: str | None
    """The zone that they were typed in. Whole days with dates need none."""


def read_slots(typed: str, now: datetime, zone: str | None, locale: str = ENGLISH) -> Slots:
    typed = typed.strip()
    if len(typed) > LONGEST_TEXT:
        raise Refusal(f"That is too long for a list of dates. {EXAMPLES}")
    quoted = typed if len(typed) <= 100 else f"{typed[:100]}…"

    def reader(phrase: Phrase) -> Slots:
        phrase.typed = typed
        named = zones.take(phrase)
        while named and (again := zones.take(phrase)):
            if again != named:
                raise Refusal("Give all the times in one zone. Everyone sees them in their own.")
        phrase.typed = quoted
        meant = zones.choose(quoted, named) if named else zone
        terms = slot_terms.take(phrase, zones.local_day(now, meant))
        if meant is None and not all(map(_is_dated, terms)):
            raise NeedsTimeZone(f"Which time zone is “{quoted}” in? I'll ask only this once.")
        return Slots(Calendar(quoted, now, meant or "UTC").moments(terms), meant)

    pieces = re.split(r"[,;\n|]|\bor\b|(?<=>) +(?=<)", typed)
    stamps = [times.stamp(piece.strip()) for piece in pieces if piece.strip()]
    if stamps and all(stamps):
        return _checked(quoted, Slots(list(filter(None, stamps)), zone), now)
    marked = re.sub(r"\s*[,;\n、，][,;\s]*", f" {COMMA} ", re.sub(r"(?<=\d)T(?=\d\d:)", " ", typed))
    return _checked(quoted, words.read(marked, locale, reader, "dates", EXAMPLES), now)


def _is_dated(term: Term) -> bool:
    return term.sort is not Sort.CLOCK and bool(re.search(rf"{MONTH}|\d[-.]\d+[-.]", term.text))


def _checked(typed: str, slots: Slots, now: datetime) -> Slots:
    distinct = {(each.at, each.whole_day): each for each in slots.moments}
    moments = sorted(distinct.values(), key=lambda each: each.start)
    if not moments:
        raise Refusal(f"“{typed}” leaves no date that is still to come.")
    if len(moments) > limits.SLOTS:
        raise Refusal(f"“{typed}” is {len(moments)} dates, and I can offer {limits.SLOTS}.")
    if min(each.at for each in moments) <= now:
        raise Refusal(f"Some of “{typed}” has already passed. Give dates in the future.")
    if moments[-1].at - now > limits.FURTHEST_EVENT:
        raise Refusal(f"The dates must be within {limits.FURTHEST_EVENT.days} days.")
    return replace(slots, moments=moments)
