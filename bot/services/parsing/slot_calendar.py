"""What the clauses of a list of dates mean on the calendar."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from bot.asking import ask
from bot.errors import Refusal
from bot.services.parsing import clocks, days, slot_terms, zones
from bot.services.parsing.clocks import Clock
from bot.services.parsing.slot_clauses import Clause, clauses_of
from bot.services.parsing.slot_terms import COMMA, EXAMPLES, Sort, Term
from bot.services.parsing.slot_weekdays import Weekdays
from bot.services.parsing.times import END_OF_DAY, Moment
from bot.services.parsing.words import MONTH, MONTHS, Phrase
from config import limits

_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)
_JUST_PAST = timedelta(days=31)
"""A date this recent is a slip, and not next year's."""
_HOURS = {"morning": range(8, 12), "afternoon": range(12, 18), "night": range(17, 23)}
_REPEATS = r"\b(?:every|each|(?:mon|tues|wednes|thurs|fri|satur|sun)days|weekends)\b"
_WITHOUT_MONTH = rf"(?!.*{MONTH}).*\d th.*"

Start = tuple[time, bool] | None
"""A time of day and whether it is after midnight, or None for the whole day."""


class Calendar:
    """Which days and times some terms mean, said at a moment."""

    def __init__(self, typed: str, now: datetime, zone: str) -> None:
        self._typed, self._now, self._zone = typed, now, zone
        self._today = zones.local_day(now, zone)
        self._named: list[date] = []
        """The days that weekdays have meant so far."""

    def moments(self, terms: Sequence[Term]) -> list[Moment]:
        clauses, excepted = clauses_of(terms)
        if not all(each.days or each.periods for each in clauses) or any(
            each.times and len(each.days) != 1 for each in excepted
        ):
            raise self._unmatched()
        if any(each.has_stray_period for each in clauses):
            raise Refusal(f"“{self._typed}” has a date and a period. Put “or” between them.")
        given = [start for each in clauses for start in self._starts(each.times)]
        found: list[tuple[date, Moment]] = []
        for clause in clauses:
            starts = self._starts(clause.times) or self._unsaid(given)
            for day, by_name in self._days(clause, starts):
                moments = (self._moment(day, start) for start in starts)
                found += [(day, each) for each in moments if by_name or each.at > self._now]
        offered = sorted({day for day, _ in found})
        off: list[Moment] = []
        for clause in excepted:
            left_out = set(self._excepted(clause, offered))
            on_those = [moment for day, moment in found if day in left_out]
            off += self._at(clause.times, on_those) if clause.times else on_those
        return [moment for _, moment in found if moment not in off]

    def _unmatched(self) -> Refusal:
        return Refusal(
            f"I can't tell which time goes with which day in “{self._typed}”. "
            "Put each time after its days, as in “Mon, Tue 19:00; Wed 20:00”."
        )

    def _at(self, times: Sequence[Term], moments: Sequence[Moment]) -> list[Moment]:
        """Those that "except Fri 8pm" takes out. If there are none, it may mean "Fri is at 8pm"."""
        if any(term.sort is Sort.CLOCK for term in times):
            starts = {start[0] for start in self._starts(times) if start}
            found = [each for each in moments if each.clock in starts]
        else:
            hours = {hour for term in times for hour in _HOURS.get(term.text, ())}
            found = [each for each in moments if each.clock and each.clock.hour in hours]
        if not found:
            raise self._unmatched()
        return found

    def _excepted(self, clause: Clause, offered: Sequence[date]) -> Iterator[date]:
        """A weekday goes from every week, unless it is told which: "next Friday"."""
        self._named = []
        for term in clause.days:
            is_of_offer = term.sort in (Sort.DAY, Sort.RANGE) and re.fullmatch(
                _WITHOUT_MONTH, term.text
            )
            if is_of_offer and offered:  # In "March except the 12th", the month is the offer's.
                found = self._dates(term, offered[0])
            elif term.sort is not Sort.WEEKDAYS:
                found = self._of(term)
            elif clause.periods:
                found = Weekdays.of(term).among(self._within(clause))
            elif term.says_which or (self._named and self._is_one_only(term)):
                found = self._coming(term, self._today)
            else:
                found = Weekdays.of(term).among(offered)
            # In "weekdays except Wed, Sat", the last is more likely meant to be offered.
            if offered and (is_of_offer or term.is_listed) and set(found).isdisjoint(offered):
                raise Refusal(
                    f"“{self._typed}” leaves out a day that is not among its dates. "
                    "To offer it, put it before “except”."
                )
            yield from found

    def _is_one_only(self, term: Term) -> bool:
        """In "except next Friday and Saturday", the "next" may or may not carry over."""
        if not Weekdays.of(term).is_plain:
            return False
        choices = {"Only that once": True, "Every week": False}
        return ask(f"When is {term.text.title()} left out in “{self._typed}”?", choices)

    def _moment(self, day: date, start: Start) -> Moment:
        clock, after_midnight = start or (END_OF_DAY, False)
        day += _DAY * after_midnight
        return Moment.on(day, clock if start else None, self._zone)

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

    def _days(self, clause: Clause, starts: Sequence[Start]) -> Iterator[tuple[date, bool]]:
        """Each day, and whether it was named by itself, so that it must not have passed."""
        is_over = all(self._moment(self._today, start).at <= self._now for start in starts)
        earliest = self._today + _DAY * is_over
        within = [day for day in self._within(clause) if day >= earliest]
        if not clause.weekdays:
            yield from ((day, False) for day in within)
        for term in clause.days:
            if term.sort is not Sort.WEEKDAYS:
                found = self._of(term)
            elif clause.periods:
                found = Weekdays.of(term).among(within)
            else:
                found = self._unbounded(term, clause, earliest)
            yield from ((day, term.sort is Sort.DAY) for day in found)

    def _within(self, clause: Clause) -> list[date]:
        named = [day for term in clause.weekdays for day in Weekdays.of(term).days]
        return sorted({day for each in clause.periods for day in self._of(each, named)})

    def _unbounded(self, term: Term, clause: Clause, earliest: date) -> list[date]:
        """Weekdays without a period: the next of them or, if they repeat, as many as are wanted."""
        said, tomorrow = Weekdays.of(term), self._today + _DAY
        repeats = said.stride > 1 or re.search(_REPEATS, self._typed.casefold())
        if said.places and not repeats:
            if "last" in term.text and "month" not in term.text:
                raise Refusal(f"Say of which month in “{self._typed}”, as in “last Friday of May”.")
            coming = said.among(_from(earliest, earliest + 30 * _WEEK))
            return [day for day in coming if day.month == coming[0].month]
        unit = "months" if said.places else "weeks"
        spans = {
            f"{count} {unit}": _from(tomorrow, self._today + _length(count, unit[:-1]))
            for count in (
                each * (1 if said.counts_days else said.stride) for each in (2, 3, 4, 6, 8)
            )
        }
        named = [Weekdays.of(each) for each in clause.weekdays]
        fitting = {
            label: span
            for label, span in spans.items()
            if len({day for each in named for day in each.among(span)}) <= limits.SLOTS
        }
        if repeats and fitting:
            # An answer is kept under its question, so other choices need another question.
            which = "" if said.is_plain or term.weeks > 1 else f"“{term.text}” in "
            question = f"How far ahead shall I go with {which}“{self._typed}”?"
            return said.among(ask(question, fitting))
        if not said.is_plain:
            raise Refusal(f"“{self._typed}” is too many dates. Say until when.")
        return self._coming(term, earliest)

    def _coming(self, term: Term, earliest: date) -> list[date]:
        """Weekdays that are listed in their order fall in one week, even if one is today."""
        first, *rest = weekdays = Weekdays.of(term).days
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

    def _of(self, term: Term, weekdays: Sequence[int] = ()) -> list[date]:
        if term.sort is not Sort.PERIOD:
            return self._dates(term)
        if term.text.startswith("in "):
            return self._ahead(term.text, weekdays)
        if not (weeks := Weekdays.of(term)).places:
            return _from(*self._period(term.text))
        month = re.sub(r".* week (?:of |in )?", "", term.text)
        months = ["this month", "next month"] if month == "the month" else [month]
        found = [weeks.among(_from(*self._period(each))) for each in months]
        return next((each for each in found if each and each[-1] >= self._today), [])

    def _dates(self, term: Term, earliest: date | None = None) -> list[date]:
        if term.sort is Sort.DAY:
            return [self._day(term.text, earliest)]
        first, last = slot_terms.ends_of(term)
        start = self._day(first, earliest)
        if (end := self._day(last, start)) < start or end - start > timedelta(days=300):
            raise Refusal(f"A range in “{self._typed}” ends before it starts, or far too late.")
        return _from(start, end)

    def _ahead(self, text: str, weekdays: Sequence[int]) -> list[date]:
        """The week of "in two weeks". Once Monday is past, people count Mondays in two ways."""
        _, number, unit = text.split()
        day = self._today + _length(_count(number), unit)
        monday = day - _DAY * day.weekday()
        ways = {f"The week of {days.say_day(monday)}": _from(monday, monday + 6 * _DAY)}
        if not weekdays:
            ways[f"Only {days.say_day(day)}"] = [day]
        elif max(weekdays) < day.weekday():
            later = monday + _WEEK
            ways[f"The week of {days.say_day(later)}"] = _from(later, later + 6 * _DAY)
        else:
            return next(iter(ways.values()))
        length = f"{number} {unit}{'s' * (_count(number) != 1)}"
        return ask(f"Which days are “in {length}”, in “{self._typed}”?", ways)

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
                start = (
                    monday + _WEEK if unit == "weekend" and today.weekday() > 4 else today + _DAY
                )
                start = self._day(" ".join(begins)) if begins else start
                length = _length(_count(number), unit)
        return start, start + length - _DAY


def _count(number: str) -> int:
    return 1 if number == "a" else min(int(number), 999)


def _length(count: int, unit: str) -> relativedelta:
    return relativedelta(
        months=count * (unit == "month"), days=count * {"day": 1, "month": 0}.get(unit, 7)
    )


def _next(weekday: int, earliest: date) -> date:
    return earliest + _DAY * ((weekday - earliest.weekday()) % 7)


def _from(first: date, last: date) -> list[date]:
    return [first + _DAY * step for step in range((last - first).days + 1)]
