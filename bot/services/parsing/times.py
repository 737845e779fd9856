"""Moments as people type them: "10m", "friday", "viernes 20:00". Read them in a thread."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Self

from bot.asking import Question, ask
from bot.errors import NeedsTimeZone, Refusal
from bot.services.parsing import clocks, days, lengths, words, zones
from bot.services.parsing.clocks import Clock
from bot.services.parsing.days import Day
from bot.services.parsing.words import ENGLISH, Phrase

END_OF_DAY = time(23, 59, fold=1)
"""Where the clocks go back at midnight, the later of the two."""

_LONGEST_TEXT = 80
_EXAMPLES = "Try 10m, 2 days or friday 19:00."
_FILLERS = ("on", "at", "the", "of", "in", "this", "coming", "by", "to", "before", "from")
_DAY = timedelta(days=1)
_FURTHEST = timedelta(days=36_500)
_H_MARKS_THE_CLOCK = ("fr", "pt-BR")


@dataclass(frozen=True)
class Moment:
    """A moment, with the parts that it was typed in."""

    at: datetime
    """In UTC. For a whole day, its last minute."""
    day: date | None = None
    """Where it was typed. None for a length or a timestamp."""
    clock: time | None = None
    zone: str | None = None

    @classmethod
    def on(cls, day: date, clock: time | None, zone: str) -> Self:
        return cls(zones.at(day, END_OF_DAY if clock is None else clock, zone), day, clock, zone)

    @property
    def start(self) -> datetime:
        return zones.at(self.day, time(), self.zone) if self.day and self.whole_day else self.at

    @property
    def whole_day(self) -> bool:
        return self.day is not None and self.clock is None


def parse_moment(
    typed: str,
    now: datetime,
    zone: str | None,
    since: datetime | None = None,
    locale: str = ENGLISH,
) -> datetime:
    return read_moment(typed, now, zone, since, locale).at


def read_moment(
    typed: str,
    now: datetime,
    zone: str | None,
    since: datetime | None = None,
    locale: str = ENGLISH,
    *,
    is_event: bool = False,
) -> Moment:
    """A moment in the future. A length counts from `since`, or else from now."""

    def reader(phrase: Phrase) -> Moment:
        # This much is tomorrow everywhere, which will do for a deadline but names no day.
        if phrase.text == "tomorrow" and zone is None and not is_event:
            return Moment(now + _DAY)
        length = lengths.whole(phrase)
        if length is not None and not _is_clock(phrase, locale):
            if length > _FURTHEST:
                raise Refusal(f"“{phrase.typed}” is far too long. Give a shorter time.")
            return Moment((since or now) + length)
        return _on_the_calendar(phrase, now, zone, is_hour=length is not None, is_event=is_event)

    if len(typed) > _LONGEST_TEXT:
        raise Refusal(f"That is too long for a time. {_EXAMPLES}")
    moment = stamp(typed.strip()) or words.read(
        re.sub(r"(?<=\d\d)T(?=\d\d:)", " ", typed), locale, reader, "a time", _EXAMPLES
    )
    if moment.at <= now:
        raise Refusal(f"“{typed}” has already passed. Give a time in the future.")
    return moment


def is_time(typed: str, locale: str = ENGLISH) -> bool:
    """Whether the text names a day or a time of day, past or to come, and nothing else."""

    def reader(phrase: Phrase) -> bool:
        day, part = days.take(phrase), clocks.take_part(phrase)
        clock = clocks.take(phrase, part, bare=bool(day or part))
        phrase.finish(_FILLERS)
        return bool(day or clock or part)

    try:
        return len(typed) <= _LONGEST_TEXT and words.read(typed, locale, reader, "a time", "")
    except Refusal as refusal:
        return isinstance(refusal, Question)


def stamp(typed: str) -> Moment | None:
    """Discord's timestamp markup, the number inside it, or ISO 8601 with an offset."""
    if found := re.fullmatch(r"<t:(\d{1,10})(?::[a-zA-Z])?>|(\d{10})", typed):
        return Moment(datetime.fromtimestamp(int(found[1] or found[2]), UTC))
    with suppress(ValueError):
        if re.match(r"2\d{3}-\d\d-\d\dT", typed) and (at := datetime.fromisoformat(typed)).tzinfo:
            return Moment(at.astimezone(UTC))
    return None


def _is_clock(phrase: Phrase, locale: str) -> bool:
    """Whether "20h30" is half past eight, and not twenty hours and a half."""
    found = re.fullmatch(r"(1\d|2[0-3]) h(?: ([0-5]\d))?", phrase.text)
    if found is None or not (found[2] or locale in _H_MARKS_THE_CLOCK):
        return False
    length = lengths.say_length(timedelta(hours=int(found[1]), minutes=int(found[2] or 0)))
    choices = {f"At {found[1]}:{found[2] or '00'}": True, f"In {length}": False}
    return ask(f"Is “{phrase.typed}” a time of day or a length?", choices)


def _on_the_calendar(
    phrase: Phrase, now: datetime, zone: str | None, *, is_hour: bool, is_event: bool
) -> Moment:
    named = zones.take(phrase)
    day, part = days.take(phrase), clocks.take_part(phrase)
    clock = clocks.take(phrase, part, bare=bool(day or part or named) or is_hour)
    phrase.finish(_FILLERS)
    if not (day or clock or part):
        raise phrase.unread(_FILLERS)
    if clock is None and part in ("morning", "afternoon"):
        raise Refusal(f"“{phrase.typed}” needs a time of day too, such as 10:00 or 3pm.")
    if not (candidates := named or ([zone] if zone else [])):
        raise NeedsTimeZone(f"Which time zone is “{phrase.typed}” in? I'll ask only this once.")
    if clock is None and not is_event:  # A weekend ends on Sunday, but a night is on either day.
        day = replace(day, weekdays=day.weekdays[-1:])
    moments = {name: _settle(phrase.typed, day, clock, now, name) for name in candidates}
    agree = len({moment.at for moment in moments.values()}) == 1
    return moments[candidates[0] if agree else zones.choose(phrase.typed, candidates)]


def _settle(typed: str, day: Day, clock: Clock | None, now: datetime, zone: str) -> Moment:
    local = now.astimezone(zones.tz(zone))
    at, after_midnight = clock.settle(typed) if clock else (END_OF_DAY, False)
    today = local.date()
    earliest = today + _DAY * (at <= local.time()) - _DAY * after_midnight
    if after_midnight and day.ahead == 0:  # In the small hours, "tonight" began yesterday.
        today = earliest
    named = day.settle(typed, today, earliest)
    if not 2000 <= named.year < 3000:
        raise Refusal(f"“{typed}” is too far from today. Check the year.")
    named += _DAY * after_midnight
    return Moment.on(named, at if clock else None, zone)
