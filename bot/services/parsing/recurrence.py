"""Recurring times as people type them: "every other Tuesday 7pm", "last Sunday 15:00"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

from dateutil import rrule

from bot.errors import Refusal

LONGEST_TEXT = 120

_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_PLACES = {1: "first", 2: "second", 3: "third", 4: "fourth", -1: "last"}
_MOST_WEEKS = 12
_SAME_AS = {
    "1st": "first",
    "2nd": "second",
    "3rd": "third",
    "4th": "fourth",
    "each": "every",
    "two": "2",
    "three": "3",
    "four": "4",
    "other": "2",
    "alternate": "2",
    "fortnight": "2",
    "fortnightly": "2",
    "biweekly": "2",
    "monthly": "month",
    "weeks": "week",
    "weekly": "week",
}
_FILLERS = {"every", "week", "on", "at", "of", "in", "the", "a", "and", "night", "evening"}
_CLOCK = re.compile(r"\b(\d\d?)(?:[:.h](\d\d))? ?([ap])\.?m\b\.?|\b(\d\d?)(?:[:.h](\d\d)|h)\b")
_EXAMPLES = "Try “every Friday 19:00”, “every other Tuesday 7pm” or “first Monday 19:30”."


@dataclass(frozen=True)
class Recurrence:
    """Some weekdays every few weeks or, with `places`, some of them in each month."""

    weekdays: tuple[int, ...]
    clock: time
    weeks: int = 1
    places: tuple[int, ...] = ()

    def __str__(self) -> str:
        days = " and ".join(_DAYS[day] for day in self.weekdays)
        if self.places:
            days = f"the {' and '.join(map(_PLACES.__getitem__, self.places))} {days} of the month"
        else:
            days = {1: "every", 2: "every other"}.get(
                self.weeks, f"every {self.weeks} weeks on"
            ) + (f" {days}")
        return f"{days} at {self.clock:%H:%M}"

    def after(self, moment: datetime, first_day: date, zone: str) -> Iterator[datetime]:
        """Its times in UTC. They keep to the zone's clock when daylight saving changes."""
        days = [rrule.weekday(day, at) for day in self.weekdays for at in self.places or [None]]
        rule = rrule.rrule(
            rrule.MONTHLY if self.places else rrule.WEEKLY,
            dtstart=datetime.combine(first_day, self.clock, ZoneInfo(zone)),
            interval=self.weeks,
            wkst=rrule.MO,
            byweekday=days,
        )
        return (at for local in rule if (at := local.astimezone(UTC)) > moment)

    @property
    def shortest_gap(self) -> timedelta:
        start = datetime(2001, 1, 1, tzinfo=UTC)
        times = islice(self.after(start, start.date(), "UTC"), 100)
        return min(later - earlier for earlier, later in pairwise(times))


def parse(typed: str) -> Recurrence:
    if len(typed) > LONGEST_TEXT:
        raise Refusal(f"That is too long for a schedule. {_EXAMPLES}")
    text = re.sub(r"\bnoon\b", "12:00", typed.casefold())
    words = [_SAME_AS.get(word, word) for word in re.findall(r"\w+", _CLOCK.sub(" ", text))]
    weekdays = sorted({day for day in map(_weekday, words) if day is not None})
    places = tuple(place for place, word in _PLACES.items() if word in words)
    weeks = {int(word) for word in words if word.isdecimal()}
    known = {*_FILLERS, *_PLACES.values(), "month"}
    strange = [w for w in words if not (w in known or w.isdecimal() or _weekday(w) is not None)]
    if strange or not weekdays or re.search(r"[a-z] ?[-–] ?(?:mon|tue|wed|thu|fri|sat|sun)", text):
        raise Refusal(f"I can't read “{typed}” as a schedule. {_EXAMPLES}")
    clock = _clock(typed, text)
    if "month" in words and not places:
        raise Refusal("Say which one of the month, such as “first Monday of the month 19:30”.")
    counts_weeks = places in ((2,), (3,), (4,)) and ("every" in words or "week" in words)
    if counts_weeks and "month" not in words:
        raise Refusal(f"“{typed}” can mean two things. Add “of the month”, or say “every 2 weeks”.")
    if len(weeks) > 1 or (weeks and places) or not weeks <= set(range(1, _MOST_WEEKS + 1)):
        raise Refusal(f"A schedule repeats monthly, or every 1 to {_MOST_WEEKS} weeks. {_EXAMPLES}")
    if len(places) > 1 and len(weekdays) > 1:
        raise Refusal("With several weeks of the month, give one weekday.")
    return Recurrence(tuple(weekdays), clock, max(weeks, default=1), places)


def _weekday(word: str) -> int | None:
    names = (f"{name.lower()}s" for name in _DAYS)
    return next((day for day, name in enumerate(names) if word[2:] and name.startswith(word)), None)


def _clock(typed: str, text: str) -> time:
    found = _CLOCK.findall(text)
    if len(found) != 1:
        raise Refusal(f"“{typed}” needs one time of day, such as 19:00 or 7pm.")
    short_hour, short_minute, half, long_hour, long_minute = found[0]
    hour, minute = int(short_hour or long_hour), int(short_minute or long_minute or 0)
    if hour not in (range(1, 13) if half else range(24)) or minute > 59:
        raise Refusal(f"“{typed}” has no such time of day. Write it as 19:00 or 7pm.")
    if not half and 0 < hour < 12 and re.search(r"night|evening", text.replace("fortnight", "")):
        half = "p"
    return time(hour % 12 + 12 * (half == "p") if half else hour, minute)
