"""Times and lengths as people type them. Parsing is slow enough to belong in a thread."""

import re
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.errors import NeedsTimeZone, Refusal

_LONGEST_TEXT = 60
_WEEK = timedelta(weeks=1)
_FILLERS = re.compile(r"\b(?:this|on|at)\b|\bnext\b(?= +(?:mon(?!th)|tue|wed|thu|fri|sat|sun))")
_WEEKDAY = re.compile(r"\b(?:mon(?!th)|tue|wed|thu|fri|sat|sun)")
_CLOCK = re.compile(r"\d:\d|\d ?[ap]\.?m|noon|midnight")
_YEAR_FIRST = re.compile(r"\d{4}[-/.]")
_LENGTH = re.compile(r"(?:in )?(?:(?:\d+(?:\.\d+)?|an? |one |two )\s*[a-z]+[ ,]*(?:and )?)+")
# Two zones with no daylight saving, and two dates, show what a text depends on.
_PROBE_ZONES = ("UTC", "Asia/Kathmandu")
_PROBE_DATES = (datetime(2030, 1, 1, 3, 7, tzinfo=UTC), datetime(2030, 1, 1, 3, 8, tzinfo=UTC))
_PARSING = threading.Lock()  # dateparser keeps the settings of a call in shared objects.


def parse_moment(
    text: str, now: datetime, zone: str | None, since: datetime | None = None
) -> datetime:
    """The future time meant by "10m", "2 days" or "friday 19:00". A length may count `since`."""
    if (length := _length(text)) is not None:
        moment: datetime | None = (since or now) + length
    else:
        moment = _clock_time(text, now, zone)
    if moment is None:
        raise Refusal(f"I can't read “{text}” as a time. Try 10m, 2 days or friday 19:00.")
    if moment <= now:
        raise Refusal(f"“{text}” has already passed. Give a time in the future.")
    return moment


def parse_length(text: str) -> timedelta:
    length = _length(text)
    if length is None:
        raise Refusal(f"I can't read “{text}” as a length of time. Try 10m, 2 hours or 3 days.")
    return length


def say_length(length: timedelta) -> str:
    hours, minutes = divmod(length.seconds // 60, 60)
    parts = ((length.days, "day"), (hours, "hour"), (minutes, "minute"))
    said = [f"{count} {unit}{'s' * (count != 1)}" for count, unit in parts if count]
    return " ".join(said) or "0 minutes"


@cache
def zones() -> dict[str, str]:
    """Time zones by the ways they are typed: "europe/berlin" and "berlin"."""
    names = sorted(name for name in available_timezones() if not name.startswith("Etc/"))
    by_city = {name.rpartition("/")[2]: name for name in reversed(names) if "/" in name}
    return {_zone_key(typed): name for typed, name in (by_city | {n: n for n in names}).items()}


def parse_zone(text: str) -> str:
    if zone := zones().get(_zone_key(text)):
        return zone
    raise NeedsTimeZone(f"I don't know the time zone “{text}”. Try a big city, such as Berlin.")


def warm_up() -> None:
    """Pay for the parser's import and the zone list before a member has to."""
    zones()
    parse_moment("friday 19:00", _PROBE_DATES[0], "UTC")


def _zone_key(text: str) -> str:
    return text.strip().casefold().replace("_", " ")


def _length(text: str) -> timedelta | None:
    text = re.sub(r"(\d ?h) ?(\d\d)$", r"\1 \2m", text.strip().casefold())
    text = re.sub(r"(\d) ?d\b", r"\1 days", re.sub(r"(\d) ?w\b", r"\1 weeks", text))
    if len(text) > _LONGEST_TEXT or not _LENGTH.fullmatch(text):
        return None
    lengths = {at - now if (at := _parse(text, now, "UTC")) else None for now in _PROBE_DATES}
    length = lengths.pop()
    return length if not lengths and length is not None and length >= timedelta() else None


def _clock_time(typed: str, now: datetime, zone: str | None) -> datetime | None:
    text = _FILLERS.sub("", typed.casefold()).replace("tonight", "today").strip()
    if len(text) > _LONGEST_TEXT or re.fullmatch(r"[\d.]*", text):
        return None
    day_first, month_first = ("YMD", "YMD") if _YEAR_FIRST.search(text) else ("DMY", "MDY")
    readings = {_parse(text, now, zone or "UTC", order) for order in (day_first, month_first)}
    moments = [moment for moment in readings if moment]
    if not moments:
        return None
    if len(moments) > 1:
        raise Refusal(f"“{typed}” could be either of two dates. Spell out the month.")
    moment = moments[0]
    if not _CLOCK.search(text) and text not in ("tomorrow", "next week", "next month"):
        raise Refusal(f"“{typed}” needs a time of day too, such as 19:00 or 7pm.")
    if zone is None and len({_parse(text, now, probe) for probe in _PROBE_ZONES}) > 1:
        raise NeedsTimeZone(f"Which time zone is “{typed}” in? I'll ask only this once.")
    # On a Friday morning, "friday 19:00" is tonight, which the parser skips.
    tonight = _WEEKDAY.search(text) and "next" not in typed.casefold() and moment - _WEEK > now
    is_dated = re.search(r"\d", re.sub(r"\d+(:\d+)? ?[ap]\.?m|\d+:\d+", "", text))
    return (moment - _WEEK if tonight and not is_dated else moment).astimezone(UTC)


def _parse(text: str, now: datetime, zone: str, order: str = "DMY") -> datetime | None:
    import dateparser

    local = ZoneInfo(zone)
    with _PARSING, suppress(OverflowError):  # In the year 1 or 9999.
        moment = dateparser.parse(
            text,
            languages=["en"],
            settings={
                "RELATIVE_BASE": now.astimezone(local),
                "TIMEZONE": zone,
                "RETURN_AS_TIMEZONE_AWARE": True,
                "PREFER_DATES_FROM": "future",
                "DATE_ORDER": order,
            },
        )
        return moment and moment.astimezone(local)
    return None
