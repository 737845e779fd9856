"""Days as people type them: "friday", "8 Jan", "the 15th", "in 3 days"."""

import re
from calendar import monthrange
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from bot.asking import ask
from bot.errors import Refusal
from bot.services.parsing.words import MONTH, MONTHS, WEEKDAY, WEEKDAYS, Phrase

WEEKDAY_SETS = {"day": (0, 1, 2, 3, 4, 5, 6), "weekday": (0, 1, 2, 3, 4), "weekend": (5, 6)}
WEEKDAY_SPAN = rf"(?:{WEEKDAY}(?: ?(?:-|to) ?{WEEKDAY})?|weekday|weekend)"

_NUMBER = r"(?P<day>\d\d?)(?: th|\.)?"
_YEAR = r"(?:[ -]+(?P<year>20\d\d|2[5-9]|3\d))?"
_NO_CLOCK = r"(?! (?:[ap]m|oclock|h)\b)"
_DATES = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    rf"(?<!at ){_NUMBER} ?(?:of |- )?(?P<month>{MONTH}){_YEAR}",
    rf"(?P<month>{MONTH}) (?:the )?{_NUMBER}(?: day)?{_NO_CLOCK}{_YEAR}",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4}|\d\d)?",
    # Without its last dot, "19.10" is a date only beside a time.
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)(?= (?:at )?\d\d?(?:[:.]\d\d| [ap]m| oclock| h))",
    r"(?P<either>\d\d?)/(?P<other>\d\d?)(?:/(?P<year>\d{4}|\d\d))?",
    r"(?P<either>\d\d?)-(?P<other>\d\d?)-(?P<year>\d{4})",
    r"(?P<day>\d\d?) th",
)
_WEEK = timedelta(weeks=1)


@dataclass(frozen=True)
class Day:
    """What was said of a day. Which day that is depends on when it is said."""

    dates: tuple[tuple[int | None, int | None, int], ...] = ()
    """Each year, month and day that the numbers may mean."""
    weekdays: tuple[int, ...] = ()
    week: str = ""
    """Either "next", as in "next Friday", or "next week", or neither."""
    ahead: int | None = None
    """Days from today."""
    month_end: bool = False

    def __bool__(self) -> bool:
        return bool(self.dates or self.weekdays or self.month_end) or self.ahead is not None

    def settle(self, typed: str, today: date, earliest: date) -> date:
        """The day meant. One that recurs, such as a weekday, is the first from `earliest` on."""
        if self.dates:
            days = {day for parts in self.dates if (day := _next_date(*parts, earliest))}
            if not days:
                raise Refusal(f"“{typed}” is not a date in the calendar.")
        elif self.month_end:
            days = {today.replace(day=monthrange(today.year, today.month)[1])}
        elif self.weekdays and (self.ahead is None or self.ahead >= 7):
            days = self._by_weekday(today, earliest)
        else:
            days = {earliest if self.ahead is None else today + timedelta(self.ahead)}
        fitting = sorted(day for day in days if day.weekday() in (self.weekdays or range(7)))
        if not fitting:
            raise Refusal(f"“{typed}” names two days: {say_day(min(days))} is another weekday.")
        if len(fitting) == 1:
            return fitting[0]
        return ask(
            f"“{typed}” could be either of two dates.",
            {f"{say_day(d)} {d.year}": d for d in fitting},
        )

    def _by_weekday(self, today: date, earliest: date) -> set[date]:
        monday = today - timedelta(today.weekday())
        if self.week == "next week":
            return {monday + _WEEK + timedelta(day) for day in self.weekdays}
        start = today + timedelta(1) if self.week else earliest
        coming = {start + timedelta((day - start.weekday()) % 7) for day in self.weekdays}
        if self.week:  # Said on a Monday, "next Friday" is this week's to some, and not to others.
            coming |= {day + _WEEK for day in coming if day < monday + _WEEK}
        return {day + timedelta(self.ahead or 0) for day in coming}


def take(phrase: Phrase) -> Day:
    phrase.take(f"end of(?= {WEEKDAY}| today| tomorrow)")
    dates = next((_readings(found) for each in _DATES if (found := phrase.take(each))), ())
    weekdays: tuple[int, ...] = ()
    if found := phrase.take(f"{WEEKDAY}|weekend"):
        weekdays = (5, 6) if found[0] == "weekend" else (WEEKDAYS.index(found[0]),)
    if dates:
        return Day(dates, weekdays)
    if weekdays and (found := phrase.take("next week|next")):
        return Day(weekdays=weekdays, week=found[0])
    if phrase.take("end of (?:the |this )?month"):
        return Day(weekdays=weekdays, month_end=True)
    ahead = None
    if found := phrase.take("today|tomorrow"):
        ahead = int(found[0] == "tomorrow")
    elif found := phrase.take(r"(\d{1,3}|a) (day|week)( ago| from now| from today)?"):
        ahead = int(found[1].replace("a", "1")) * (7 if found[2] == "week" else 1)
        ahead *= -1 if found[3] == " ago" else 1
    return Day(weekdays=weekdays, ahead=ahead)


def weekdays_in(text: str) -> list[int]:
    """Those of "monday to wednesday or weekend", in the order in which they are named."""
    days: list[int] = []
    for span in re.findall(WEEKDAY_SPAN, text):
        if ends := [WEEKDAYS.index(name) for name in re.findall(WEEKDAY, span)]:
            days += [(ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1)]
        else:
            days += WEEKDAY_SETS[span]
    return days


def _readings(found: re.Match[str]) -> tuple[tuple[int | None, int | None, int], ...]:
    parts = {
        name: MONTHS.index(text) + 1 if text in MONTHS else int(text)
        for name, text in found.groupdict().items()
        if text
    }
    if (year := parts.get("year")) is not None and year < 100:
        year += 2000
    if "either" in parts:
        return (year, parts["either"], parts["other"]), (year, parts["other"], parts["either"])
    return ((year, parts.get("month"), parts["day"]),)


def _next_date(year: int | None, month: int | None, day: int, earliest: date) -> date | None:
    for months in range(49):  # As far as the next 29 February.
        within = earliest + relativedelta(months=months)
        with suppress(ValueError):
            found = date(year or within.year, within.month if month is None else month, day)
            if year or found >= earliest:
                return found
    return None


def say_day(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"
