"""Cutting a typed list of dates into its terms: days, weekdays, periods and times of day."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from bot.asking import ask
from bot.errors import Refusal
from bot.services.parsing.days import WEEKDAY_SPAN
from bot.services.parsing.words import MONTH, MONTHS, WEEKDAY, WEEKDAYS, Phrase

EXAMPLES = "Try “Fri, Sat or Sun 19:00”, “weekdays 18:00 for the next two weeks” or “27–30 March”."
COMMA = "|"
"""Stands for commas and line ends, which the other readers drop."""
PLACES = {
    "first": 1,
    "second": 2,
    "third": 3,
    "fourth": 4,
    "fifth": 5,
    "penultimate": -2,
    "last": -1,
}
"""An ordinal that counts weekdays is spelt out again, and one that is a date stays in digits."""


class Sort(StrEnum):
    """What a term says. Where two could begin at the same word, the first is meant."""

    RANGE = "range"
    PERIOD = "period"
    DAY = "day"
    WEEKDAYS = "weekdays"
    CLOCK = "clock"
    PART = "part"
    EXCEPT = "except"


@dataclass(frozen=True)
class Term:
    """Some words that say one thing."""

    sort: Sort
    text: str
    after: str
    """All that stands between it and the term before."""
    weeks: int = 1
    """How often its weekdays come, if the text says "every three weeks"."""

    @property
    def says_which(self) -> bool:
        """Whether its weekdays are those of one week: "this Friday", "next weekend"."""
        return self.text.startswith("next") or bool(re.search("this|coming", self.after))

    @property
    def is_listed(self) -> bool:
        return COMMA in self.after

    @property
    def is_alternative(self) -> bool:
        return bool(re.search(r"\b(?:or|and)\b|[/+]", self.after))


_START, _END = r"(?<!\w)(?<!\d[.:])", r"(?!\w|[.:]\d)"
_NO_CLOCK = r"(?![:\d]| (?:[ap]m|oclock|h|day|week|month)\b)"
_TO = r" ?(?:-|to) ?"
_JOINT = rf"(?:{_TO}| ?[|/+] ?(?:or |and )?| or | and )"
_NTH = rf"(?:{WEEKDAY} (?:\| )?)?(?:the )?\d\d?{_NO_CLOCK}(?: th|\.(?!\d))?"
_YEAR = r"(?: (?:\| )?20[2-9]\d\b)?"
_DAYS_FIRST = (
    rf"(?<!at )(?<!h )(?P<before>(?:{_NTH}(?:{_JOINT}| ))*){_NTH}"
    rf"(?P<month> (?:of )?{MONTH}{_YEAR}(?: \d\d?(?= \|| or|$))?|\.\d\d?\.(?:\d{{4}})?)"
)
_MONTH_FIRST = (
    rf"(?P<leading>{MONTH}) {_NTH}"
    rf"(?P<later>(?:{_JOINT}{_NTH}(?!\.\d| {MONTH}(?! \d)|(?:{_TO}| or )[\d:]+ [ap]m))*)"
    rf"(?P<year>{_YEAR})"
)
_SLASHED = r"(?<![\d/:])(\d\d?)/(\d\d?)(?:/(\d{4}|\d\d))?(?![\d/:]| [ap]m)"
_DATE = (
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?-\d\d?-\d{4}|\d\d?\.\d\d?\.(?:\d{4}|\d\d(?![.:]))?"
    r"|\d\d?\.(?:0?[1-9]|1[012])(?= (?:at )?\d\d?(?::\d\d| [ap]m| oclock| h))"
    rf"|\d\d?(?: th|\.)? (?:of )?{MONTH}{_YEAR}|{MONTH} (?:the )?\d\d?{_NO_CLOCK}(?: th)?{_YEAR}"
    rf"|\d\d? th(?! week| {WEEKDAY} (?:of|in)))"
)
_DAY = (
    rf"(?:(?:{WEEKDAY} (?:\| )?)?(?:the )?{_DATE}(?: \(?{WEEKDAY}\)?(?! (?:\| |the )?{_DATE}))?"
    r"|today|tomorrow|(?:in )?\d+ day(?: ago)?)"
)
_END_OF_RANGE = rf"(?:{_DAY}|(?:next |this )?{WEEKDAY})"
_LENGTH = r"(?:\d+|a) (?:day|week|month)"
_HOUR = r"\d\d?(?:[:.]\d\d(?::00)?| h \d\d| ?[0-5][05])?(?: (?:oclock|h))?(?: [ap]m)?"
_COUNTED = rf"(?:{WEEKDAY_SPAN}(?:{_JOINT}{WEEKDAY_SPAN}(?! \d+ (?:th|{MONTH})))*|week|day)"
_PLACE, _ORDINAL = f"(?:{'|'.join(PLACES)})", "(?:[1-5] th|last|penultimate)"
_AND_THE = rf"{_JOINT}(?:the )?"
_PLACES = rf"{_PLACE}(?:{_AND_THE}{_PLACE})*"
_ORDINALS = rf"{_ORDINAL}(?:{_AND_THE}{_ORDINAL})* {_COUNTED}"
_PLACED = (
    rf"{_ORDINALS}(?=(?:{_AND_THE}{_ORDINALS})* (?:of |in |(?:this|next|every) month))"
    rf"|(?:(?<=every )|(?<=except )|(?<=except the )){_ORDINALS}|[1-5] th week(?:end)?"
)
_EXCEPTED_NUMBERS = (
    rf"(?P<offer>{MONTH}.* (?:except|not|excluding) (?:the )?)(?P<days>\d\d?(?:{_JOINT}\d\d?)*)$"
)
_PATTERNS = {
    Sort.RANGE: rf"{_DAY}{_TO}{_END_OF_RANGE}|{_END_OF_RANGE}{_TO}{_DAY}",
    Sort.PERIOD: (
        rf"{_DAY} for {_LENGTH}|(?:next|for|coming|within) {_LENGTH}|(?:this|next) (?:week|month)"
        rf"|(?:week of|weekend of|to) {_END_OF_RANGE}|{MONTH}(?! (?:the )?\d\d?{_NO_CLOCK}){_YEAR}"
        r"|next \d+ weekend|in (?:\d+|a) (?:week|month)"
        rf"|{_PLACES} week (?:(?:of|in) {MONTH}{_YEAR}|(?:of |in )?(?:the|this|next) month)"
    ),
    Sort.DAY: _DAY,
    Sort.WEEKDAYS: (
        rf"{_PLACES} (?!week\b){_COUNTED}(?: (?:(?:of|in) the|(?:of |in )?every) month)?"
        rf"|(?<=except the ){_PLACES} week"
        rf"|other (?!week\b){_COUNTED}|(?:next )?{WEEKDAY_SPAN}|(?:every|any) day"
    ),
    Sort.CLOCK: (
        rf"(?:half past |(?:a )?quarter (?:past|to) )?(?:{_HOUR}|noon)(?: and a half)?"
        rf"(?:{_TO}(?:{_HOUR}|midnight|late)(?! {MONTH}))?|midnight"
    ),
    Sort.PART: "morning|afternoon|night|(?:all|whole) day",
    Sort.EXCEPT: "except|not|excluding|no",
}
_TERM = re.compile(
    "|".join(f"{_START}(?P<{sort}>{pattern}){_END}" for sort, pattern in _PATTERNS.items())
)
_REWRITES = (
    (r"(?<=\d),(?=\d)", " | "),
    (rf"(^|\| )\d\d?[.)] (?={WEEKDAY}|\d)", r"\1"),  # A numbered list.
    (rf"\b(\d\d?)-({MONTH})", r"\1 \2"),
    (rf"\b({MONTH} \d\d?) day\b", r"\1"),  # As Japanese, Korean and Chinese write it.
    (r"\bbetween (.+?) and\b", r"\1 to"),
    (rf"\bthis (week|month|weekend|{WEEKDAY}) (or|and) (?:the )?next(?! (?:week|month|{WEEKDAY}))",
     r"this \1 \2 next \1"),
    (rf"\bthis (?:or|and) next (week|month|weekend|{WEEKDAY})\b", r"this \1 or next \1"),
    (rf"\bnext (\d+) ({WEEKDAY})", r"\2 next \1 week"),
    (r"\bnext (\d+) weekend", r"weekend next \1 weekend"),
    (r"\bany other\b", "any"),
    (r"\b(?:every|any) (morning|afternoon|night)", r"every day \1"),
    (rf"\bfor ({_LENGTH}) (?:from|starting)(?: on| from)? ({_DAY})", r"\2 for \1"),
    (r"\bthe next (week|month)\b", r"next 1 \1"),
    (r"\b(?:rest of )(?:the |this )?(week|month)", r"this \1"),
    (r"\b(?:in )?((?:\d+|a) (?:week|month)) from (?:now|today)", r"in \1"),
    (r"\bthe week after next", "in 2 week"),
    (r"\bevery (?:other|2 th) week\b", "every 2 week"),
    (r"\b2 th[ -]*(?:to[ -]*)?last", "penultimate"),
    (r"\blast 2 (?=[a-z])", "penultimate and last "),
    (rf"\b1 th 2 (?={_COUNTED})", "1 th and 2 th "),
    (rf"\b1 th 3 (?={_COUNTED})", "1 th and 2 th and 3 th "),
)  # fmt: skip
_FILLERS = (
    *(COMMA, "/", "+", "*", "•", "or", "and", "on", "at", "the", "of", "in", "this", "coming"),
    *("from", "for", "over", "during", "after", "every", "any", "either", "maybe", "sometime"),
    *("some", "time", "anytime", "starting", "both", "all", "also", "only", "how", "what"),
)


def take(phrase: Phrase, today: date) -> list[Term]:
    """The terms, in order. Any other word that could matter is refused."""
    text = " ".join(phrase.text.replace("\0", " ").split())
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    text = re.sub(_EXCEPTED_NUMBERS, _as_dates, text)
    text = re.sub(f"{_START}(?:{_PLACED}){_END}", _spelt_out, _without_doubt(phrase.typed, text))
    weeks = 1
    if re.search(WEEKDAY_SPAN, text) and (every := re.search(r"every ([1-9]) week\b", text)):
        weeks, text = int(every[1]), text.replace(every[0], "every", 1)
    text = re.sub(f"{_START}(?:{_DAYS_FIRST}|{_MONTH_FIRST})", _month_on_each, text)
    text = _numbered_weekdays(phrase.typed, _unslashed(phrase.typed, text), today)
    terms, end = [], 0
    for found in _TERM.finditer(text):
        terms.append(Term(Sort(found.lastgroup or ""), found[0], text[end : found.start()], weeks))
        end = found.end()
    phrase.text = _TERM.sub("\0", text)
    phrase.finish(_FILLERS)
    for term in terms:
        is_one_day = term.sort is Sort.DAY or re.fullmatch(rf"(?:next )?{WEEKDAY}", term.text)
        if is_one_day and re.search("from|after|starting", term.after):
            raise Refusal(f"“{phrase.typed}” needs a last day too, as in “from 8 to 12 March”.")
    if weeks > 1 and all(term.sort is not Sort.WEEKDAYS for term in terms):
        raise Refusal(f"“{phrase.typed}” needs a weekday to repeat, as in “every other Friday”.")
    if all(term.sort in (Sort.CLOCK, Sort.PART, Sort.EXCEPT) for term in terms):
        raise phrase.unread(_FILLERS)
    return terms


def ends_of(term: Term) -> tuple[str, str]:
    """The first and the last day of a range."""
    found = re.fullmatch(rf"({_END_OF_RANGE}){_TO}({_END_OF_RANGE})", term.text)
    assert found is not None
    return found[1], found[2]


def _as_dates(found: re.Match[str]) -> str:
    """The numbers in "March except 13 and 14" are not hours."""
    return found["offer"] + re.sub(r"\d+", r"\g<0> th", found["days"])


def _spelt_out(found: re.Match[str]) -> str:
    return re.sub(r"(\d) th", lambda number: list(PLACES)[int(number[1]) - 1], found[0])


def _without_doubt(typed: str, text: str) -> str:
    """Settle "every second Friday", unless a month is named."""
    found = re.search(rf"every ([2-4]) th (?={_COUNTED}\b(?! of| every month))", text)
    if found is None:
        return text
    ways = {
        f"Every {found[1]} weeks": f"every {found[1]} week ",
        f"The {list(PLACES)[int(found[1]) - 1]} of each month": found[0],
    }
    return text.replace(found[0], ask(f"“{typed}” can mean two things.", ways))


def _month_on_each(found: re.Match[str]) -> str:
    """Spell out "8, 9 or 10 January" and "March 27-30", so that each day has its month."""
    if month := found["month"]:
        month = re.sub(r" \d\d?$", "", month)
        before = re.sub(r"(\d+)(?: th|\.)?", rf"\g<1>{month}", found["before"])
        return before + found[0][len(found["before"]) :]
    year = found["year"].replace(" |", "")
    days = found[0][len(found["leading"]) + 1 : found.end("later") - found.start()]
    return re.sub(r"(\d+)(?: th|\.)?", rf"\1 {found['leading']}{year}", days)


def _unslashed(typed: str, text: str) -> str:
    """All of "8/1, 9/1 or 10/1" are written the same way round, so one question is enough."""
    pairs = [(int(one), int(other)) for one, other, _ in re.findall(_SLASHED, text)]
    if all(one == other for one, other in pairs) or any(one > 12 for one, _ in pairs):
        day_first = True
    elif any(other > 12 for _, other in pairs) or not all(map(min, pairs)):
        day_first = False
    else:
        one, other = next(pair for pair in pairs if pair[0] != pair[1])
        ways = {
            f"{one} {MONTHS[other - 1].title()}": True,
            f"{other} {MONTHS[one - 1].title()}": False,
        }
        day_first = ask(f"Which date is “{one}/{other}” in “{typed}”?", ways)
    return re.sub(_SLASHED, r"\1.\2.\3" if day_first else r"\2.\1.\3", text)


def _numbered_weekdays(typed: str, text: str, today: date) -> str:
    """The number in "Fri 8" is the date or the hour, and can be the date only if it fits."""
    pattern = rf"({WEEKDAY}) (\d\d?){_NO_CLOCK}(?!\.| th| (?:of )?{MONTH}|{_TO}\d)"
    coming = [today + timedelta(days) for days in range(62)]
    calendar = {(WEEKDAYS[day.weekday()], day.day) for day in coming}
    pairs = [(weekday, int(number)) for weekday, number in re.findall(pattern, text)]
    if not pairs or not calendar.issuperset(pairs):
        return text
    is_plain = any(number > 24 for _, number in pairs) or bool(re.search(r"\d:\d| [ap]m", text))
    weekday, number = pairs[0]
    ways = {"The day of the month": True, "The hour": False}
    question = f"What is the {number} after {weekday.title()} in “{typed}”?"
    return re.sub(pattern, r"\1 \2 th", text) if is_plain or ask(question, ways) else text
