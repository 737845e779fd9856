"""Recurring times as people type them: "every other Tuesday 7pm", "last Sunday 15:00"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, pairwise

from dateutil import rrule

from bot.asking import ask
from bot.errors import Refusal
from bot.services.parsing import clocks, words, zones
from bot.services.parsing.days import WEEKDAY_SETS, WEEKDAY_SPAN, weekdays_in
from bot.services.parsing.times import END_OF_DAY
from bot.services.parsing.words import ENGLISH, WEEKDAY, WEEKDAYS, Phrase

LONGEST_TEXT = 120

_PLACES = {1: "first", 2: "second", 3: "third", 4: "fourth", -2: "second last", -1: "last"}
_USUAL = [*map(time, range(8, 17)), *(time(h, m) for h in range(17, 22) for m in (0, 30)), time(22)]
_MOST_WEEKS = 12
_LAST_COMMON_DAY = 28
_FILLERS = ("every", "on", "at", "of", "in", "the", "a", "and", "from")
_DAYS = rf"{WEEKDAY_SPAN}(?:(?: ?[/+] ?| (?:and )?(?:every |on )?){WEEKDAY_SPAN})*"
_PLACE = r"(?:2 th[ -]*(?:to[ -]*)?last|[1-4] th|last)"
_EXAMPLES = "Try “every Friday 19:00”, “every other Tuesday 7pm” or “first Monday 19:30”."
_REPEATS = f"A schedule repeats monthly, or every 1 to {_MOST_WEEKS} weeks. {_EXAMPLES}"


@dataclass(frozen=True)
class Recurrence:
    """Some weekdays every few weeks or, with `places`, some of them in each month.

    With places and no weekdays, the places are days of the month.
    """

    weekdays: tuple[int, ...]
    clock: time
    weeks: int = 1
    places: tuple[int, ...] = ()
    zone: str | None = field(default=None, compare=False)
    """The zone that was typed after the time, if any."""

    def __str__(self) -> str:
        days = " and ".join(WEEKDAYS[day].title() for day in self.weekdays)
        days = days.replace(" and ", ", ", len(self.weekdays) - 2)
        if not self.weekdays:
            day = self.places[0]
            days = f"the {'last day' if day < 0 else words.ordinal(day)} of the month"
        elif self.places:
            days = f"the {' and '.join(map(_PLACES.__getitem__, self.places))} {days} of the month"
        elif self.weeks > 1:
            days = (
                f"every other {days}" if self.weeks == 2 else f"every {self.weeks} weeks on {days}"
            )
        else:
            names = {WEEKDAY_SETS[name]: name for name in ("day", "weekday")}
            days = f"every {names.get(self.weekdays, days)}"
        return f"{days} at {self.clock:%H:%M}"

    def after(self, moment: datetime, first_day: date, zone: str) -> Iterator[datetime]:
        """Its times in UTC. They keep to the zone's clock when daylight saving changes."""
        days = [rrule.weekday(day, at) for day in self.weekdays for at in self.places or [None]]
        rule = rrule.rrule(
            rrule.MONTHLY if self.places else rrule.WEEKLY,
            dtstart=datetime.combine(first_day, self.clock, zones.tz(zone)),
            interval=self.weeks,
            wkst=rrule.MO,
            byweekday=days or None,
            bymonthday=None if days else self.places,
        )
        return (at for local in rule if (at := local.astimezone(UTC)) > moment)

    @property
    def shortest_gap(self) -> timedelta:
        start = datetime(2001, 1, 1, tzinfo=UTC)
        times = islice(self.after(start, start.date(), "UTC"), 100)
        return min(later - earlier for earlier, later in pairwise(times))


def parse(typed: str, locale: str = ENGLISH) -> Recurrence:
    if len(typed) > LONGEST_TEXT:
        raise Refusal(f"That is too long for a schedule. {_EXAMPLES}")
    return words.read(typed, locale, _read, "a schedule", _EXAMPLES)


def _read(phrase: Phrase) -> Recurrence:
    named = zones.take(phrase)
    if phrase.find(r"(?:other|\d+(?: th)?) (?:month|weekday)|(?:other|every \d+(?: th)?) day"):
        raise Refusal(_REPEATS)
    says_every = bool(phrase.find("every"))
    phrase.text = re.sub(r"\bevery (morning|afternoon|night)", r"every day \1", phrase.text)
    monthly, part = phrase.take("month"), clocks.take_part(phrase)
    weeks = _take_weeks(phrase)
    places, weekdays = _take_days(phrase, monthly=bool(monthly))
    clock = clocks.take(phrase, part, bare=True)
    phrase.finish(_FILLERS)
    if not (weekdays or places):
        raise Refusal(f"“{phrase.typed}” needs a day of the week too. {_EXAMPLES}")
    if monthly and not places:
        raise Refusal("Say which one of the month, such as “first Monday of the month 19:30”.")
    if says_every and not monthly and places in ((2,), (3,), (4,)) and weeks is None:
        choices = {
            f"Every {places[0]} weeks": ((), places[0]),
            f"The {_PLACES[places[0]]} of each month": (places, 1),
        }
        places, weeks = ask(f"“{phrase.typed}” can mean two things.", choices)
    weeks = 1 if weeks is None else weeks
    if not 1 <= weeks <= (1 if places else _MOST_WEEKS):
        raise Refusal(_REPEATS)
    if len(places) > 1 and len(weekdays) > 1:
        raise Refusal("With several weeks of the month, give one weekday.")
    at = _on_the_day(phrase.typed, clock)
    return Recurrence(
        weekdays, at, weeks, places, zones.choose(phrase.typed, named) if named else None
    )


def _take_weeks(phrase: Phrase) -> int | None:
    # Only before the days: "every Friday and every other Saturday" is two schedules.
    if not phrase.find(rf"{WEEKDAY}.* other .*{WEEKDAY}") and phrase.take("other(?: week)?"):
        return 2
    if found := phrase.take(rf"(\d+)(?: th)? week|every (\d+)(?= {WEEKDAY})"):
        return int(found[1] or found[2])
    return 1 if phrase.take("every week") else None


def _take_days(phrase: Phrase, *, monthly: bool) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The places in the month, and the weekdays."""
    excepted = phrase.take(rf"except (?:on )?({_DAYS})")
    if found := phrase.take(rf"({_PLACE}(?:(?: and | ?/ ?| ){_PLACE})*) ({_DAYS})"):
        if re.search("week|every", found[2]) or excepted:
            raise Refusal(_REPEATS)
        places = {_place(each) for each in re.findall(_PLACE, found[1])}
        return tuple(place for place in _PLACES if place in places), _weekdays(found[2])
    if monthly and not excepted and (found := phrase.take(r"(\d\d?) th(?: day)?|last day")):
        if found[1] and not 1 <= int(found[1]) <= _LAST_COMMON_DAY:
            raise Refusal("Not every month has that day. Try “the last day of the month”.")
        return (int(found[1] or -1),), ()
    daily, found = phrase.take("day"), phrase.take(_DAYS)
    weekdays = _weekdays(found[0]) if found else WEEKDAY_SETS["day"] if daily else ()
    return (), tuple(day for day in weekdays if not (excepted and day in _weekdays(excepted[1])))


def _place(text: str) -> int:
    if text.endswith("last"):
        return -1 if text == "last" else -2
    return int(text[0])


def _weekdays(text: str) -> tuple[int, ...]:
    return tuple(sorted(set(weekdays_in(text))))


def _on_the_day(typed: str, clock: clocks.Clock | None) -> time:
    if clock is None:
        return ask(f"At what time of day is “{typed}”?", {f"{at:%H:%M}": at for at in _USUAL})
    at, after_midnight = clock.settle(typed)
    if after_midnight and at != time():
        raise Refusal(f"“{typed}” is past midnight. Name the day it falls on, and the time.")
    return END_OF_DAY if after_midnight else at
