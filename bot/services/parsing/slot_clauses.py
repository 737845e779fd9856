"""What the terms of a list of dates mean on the calendar.

They form a row of clauses. Each stands for all of its days, in its periods, at all of its times.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from bot.asking import ask
from bot.errors import Refusal
from bot.services.parsing import clocks, days, slot_terms
from bot.services.parsing.clocks import Clock
from bot.services.parsing.slot_terms import COMMA, EXAMPLES, Sort, Term
from bot.services.parsing.times import END_OF_DAY, Moment
from bot.services.parsing.words import MONTHS, Phrase
from config import limits

_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)
_JUST_PAST = timedelta(days=31)
"""A date this recent is a slip, and not next year's."""
_HOURS = {"morning": range(8, 12), "afternoon": range(12, 18), "night": range(17, 23)}
_REPEATS = r"\b(?:every|each|(?:mon|tues|wednes|thurs|fri|satur|sun)days|weekends)\b"

Start = tuple[time, bool] | None
"""A time of day and whether it is after midnight, or None for the whole day."""


@dataclass
class _Clause:
    days: list[Term] = field(default_factory=list)
    periods: list[Term] = field(default_factory=list)
    times: list[Term] = field(default_factory=list)

    @property
    def has_stray_period(self) -> bool:
        """Whether a period stands beside dates, and has no weekdays to narrow down."""
        has_dates = bool(self.days) and not _weekdays(self.days)
        return has_dates and any(term.sort is Sort.PERIOD for term in self.periods)


def _clauses(terms: Sequence[Term]) -> tuple[list[_Clause], list[Term]]:
    """The clauses, and the days that are excepted from them all."""
    excepted: list[Term] = []
    clauses, last, is_excepting = [_Clause()], "", False
    for term in terms:
        role = "times" if term.sort in (Sort.CLOCK, Sort.PART) else "days"
        if term.sort in (Sort.PERIOD, Sort.RANGE) and (
            last == "periods" or not term.is_alternative
        ):
            role = "periods"
        is_day = role == "days" or (term.sort is Sort.RANGE and not excepted)
        if term.sort is Sort.EXCEPT or (is_excepting and (is_day or not excepted)):
            is_excepting = True
            excepted += [term] * (term.sort is not Sort.EXCEPT)
            continue
        clause = clauses[-1]
        is_new_day = role == "days" and clause.periods and term.is_alternative and last != "days"
        if (role != last and getattr(clause, role)) or is_new_day:
            clauses.append(clause := _Clause())
        getattr(clause, role).append(term)
        last, is_excepting = role, False
    # "Next week: Mon 18:00, Tue 19:00" and "Mon 18:00, Tue 19:00 next week" have one period.
    with_periods = [each for each in clauses if each.periods]
    if len(with_periods) == 1 and _weekdays(with_periods[0].days):
        for each in clauses:
            each.periods = with_periods[0].periods if _weekdays(each.days) else each.periods
    return clauses, excepted


def _weekdays(terms: Sequence[Term]) -> list[int]:
    named = (term.text for term in terms if term.sort is Sort.WEEKDAYS)
    return [day for text in named for day in days.weekdays_in(text) or range(7)]


class Calendar:
    """Which days and times some terms mean, said at a moment."""

    def __init__(self, typed: str, now: datetime) -> None:
        self._typed, self._now, self._today = typed, now, now.date()
        self._named: list[date] = []
        """The days that weekdays have meant so far."""

    def moments(self, terms: Sequence[Term]) -> list[Moment]:
        clauses, excepted = _clauses(terms)
        if not all(each.days or each.periods for each in clauses) or any(
            term.sort in (Sort.CLOCK, Sort.PART) for term in excepted
        ):
            raise Refusal(f"I can't tell which time goes with which day in “{self._typed}”.")
        if any(each.has_stray_period for each in clauses):
            raise Refusal(f"“{self._typed}” has a date and a period. Put “or” between them.")
        off = {day for term in excepted if term.sort is not Sort.WEEKDAYS for day in self._of(term)}
        given = [start for each in clauses for start in self._starts(each.times)]
        found = []
        for clause in clauses:
            starts = self._starts(clause.times) or self._unsaid(given)
            for day, by_name in self._days(clause, starts):
                if day not in off and day.weekday() not in _weekdays(excepted):
                    moments = (self._moment(day, start) for start in starts)
                    found += [each for each in moments if by_name or each.at > self._now]
        return found

    def _moment(self, day: date, start: Start) -> Moment:
        clock, after_midnight = start or (END_OF_DAY, False)
        day += _DAY * after_midnight
        at = datetime.combine(day, clock, self._now.tzinfo).astimezone(UTC)
        return Moment(at, day, clock if start else None)

    def _starts(self, terms: Sequence[Term]) -> list[Start]:
        parts = [term.text for term in terms if term.sort is Sort.PART]
        hours = [term.text for term in terms if term.sort is Sort.CLOCK]
        if hours and len(parts) == 1 and parts[0] in _HOURS and not terms[1].is_alternative:
            return [self._clock(text, parts[0]).settle(text) for text in hours]
        starts = [self._part(part) for part in parts]
        for text, following in zip(hours, [*hours[1:], ""], strict=False):
            # In "7 or 8pm", the first takes its half of the day from the second.
            shares = re.fullmatch(r"[\d:]+", text) and re.fullmatch(r"[\d:]+ [ap]m", hours[-1])
            starts.append(
                self._clock(f"{text}-{hours[-1]}" if following and shares else text).settle(text)
            )
        return starts

    def _clock(self, text: str, part: str = "") -> Clock:
        phrase = Phrase(self._typed, text, "dates", EXAMPLES)
        clock = clocks.take(phrase, part, bare=True)
        if clock is None or phrase.rest():
            raise phrase.unread()
        return clock

    def _part(self, part: str) -> Start:
        if part not in _HOURS:
            return None
        usual = [time(hour, minute) for hour in _HOURS[part] for minute in (0, 30)]
        choices: dict[str, Start] = {f"{at:%H:%M}": (at, False) for at in usual}
        name = "evening" if part == "night" else part
        return ask(f"When does the {name} start in “{self._typed}”?", choices)

    def _unsaid(self, given: Sequence[Start]) -> list[Start]:
        """The times of days that have none, where others have."""
        choices: dict[str, Start] = {f"At {each[0]:%H:%M}": each for each in given if each}
        if not choices:
            return [None]
        question = f"Not every day in “{self._typed}” has a time. When are the others?"
        return [ask(question, dict(list(choices.items())[:4]) | {"All day": None})]

    def _days(self, clause: _Clause, starts: Sequence[Start]) -> Iterator[tuple[date, bool]]:
        """Each day, and whether it was named by itself, so that it must not have passed."""
        weekdays, periods = _weekdays(clause.days), [self._of(each) for each in clause.periods]
        if weekdays and not periods and re.search(_REPEATS, self._typed.casefold()):
            weeks = {f"{count} weeks": count for count in (2, 3, 4, 6, 8)}
            if fitting := {k: n for k, n in weeks.items() if n * len(weekdays) <= limits.SLOTS}:
                count = ask(f"How far ahead shall I go with “{self._typed}”?", fitting)
                periods = [_from(self._today + _DAY, self._today + count * _WEEK)]
        for period in periods:
            yield from ((day, False) for day in period if day.weekday() in (weekdays or range(7)))
        is_over = all(self._moment(self._today, start).at <= self._now for start in starts)
        for term in clause.days:
            if term.sort is not Sort.WEEKDAYS:
                yield from ((day, term.sort is Sort.DAY) for day in self._of(term))
            elif not periods:
                yield from (
                    (day, False) for day in self._coming(term, self._today + _DAY * is_over)
                )

    def _coming(self, term: Term, earliest: date) -> list[date]:
        """Weekdays that are listed in their order fall in one week, even if one is today."""
        first, *rest = weekdays = _weekdays([term])
        if not re.search(r"[a-z]day\b|weekend", term.text.replace("weekday", "")):
            start = self._today + _WEEK - _DAY * self._today.weekday()
            return [_next(day, start if "next" in term.text else earliest) for day in weekdays]
        is_next, named = term.text.startswith("next"), self._named
        if repeated := [day for day in named if day.weekday() == first and is_next]:
            found = [repeated[-1] + _WEEK]
        elif is_next:
            said = days.Day(weekdays=(first,), week="next")
            found = [said.settle(term.text, self._today, earliest)]
        elif named and named[-1].weekday() <= first and "this" not in term.after:
            found = [_next(first, named[-1])]
        else:
            found = [_next(first, self._today if "this" in term.after else earliest)]
        for weekday in rest:
            found.append(_next(weekday, found[-1]))
        named += found
        return found

    def _of(self, term: Term) -> list[date]:
        if term.sort is Sort.DAY:
            return [self._day(term.text)]
        if term.sort is Sort.PERIOD:
            return _from(*self._period(term.text))
        first, last = slot_terms.ends_of(term)
        start = self._day(first)
        if (end := self._day(last, start)) < start or end - start > timedelta(days=300):
            raise Refusal(f"A range in “{self._typed}” ends before it starts, or far too late.")
        return _from(start, end)

    def _day(self, text: str, earliest: date | None = None) -> date:
        said = days.take(Phrase(self._typed, text.replace(f" {COMMA}", ""), "", ""))
        has_month = any(month for _, month, _ in said.dates)
        earliest = earliest or self._today - _JUST_PAST * has_month
        if said.weekdays and said.dates and not has_month:  # "Friday the 5th" may be next month's.
            fits = (
                day for day in _from(earliest, earliest + 9 * _WEEK) if day.day == said.dates[0][2]
            )
            earliest = next((day for day in fits if day.weekday() in said.weekdays), earliest)
        day = said.settle(self._typed, self._today, earliest)
        if abs(day - self._today) > limits.FURTHEST_EVENT:
            raise Refusal(f"“{self._typed}” is too far from today. Check the year.")
        return day

    def _period(self, text: str) -> tuple[date, date]:
        today = self._today
        monday, first = today - _DAY * today.weekday(), today.replace(day=1)
        match text.replace(f" {COMMA}", "").split():
            case ["to", *_]:
                return today, self._day(text.removeprefix("to "))
            case ["week" | "weekend" as unit, "of", *day]:
                within = self._day(" ".join(day))
                sunday = _next(6, within + _DAY * (unit == "week"))  # Some weeks start on Sunday.
                return sunday - _DAY * (6 if unit == "week" else 1), sunday
            case ["this" | "next" as which, "week"]:
                start, length = monday + _WEEK * (which == "next"), relativedelta(weeks=1)
            case ["this" | "next" as which, "month"]:
                length = relativedelta(months=1)
                start = first + length * (which == "next")
            case [month, *year] if month in MONTHS:
                start, length = (
                    first.replace(month=MONTHS.index(month) + 1),
                    relativedelta(months=1),
                )
                start = start.replace(year=int(year[0]) if year else start.year + (start < first))
            case [*begins, _, number, unit]:
                count = 1 if number == "a" else min(int(number), 999)
                start = (
                    monday + _WEEK if unit == "weekend" and today.weekday() > 4 else today + _DAY
                )
                start = self._day(" ".join(begins)) if begins else start
                length = relativedelta(
                    months=count * (unit == "month"),
                    days=count * {"day": 1, "month": 0}.get(unit, 7),
                )
        return start, start + length - _DAY


def _next(weekday: int, earliest: date) -> date:
    return earliest + _DAY * ((weekday - earliest.weekday()) % 7)


def _from(first: date, last: date) -> list[date]:
    return [first + _DAY * step for step in range((last - first).days + 1)]
