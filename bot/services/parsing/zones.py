"""Time zones as people type them: "EST", "UTC+2", "Munich"."""

import asyncio
import re
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.asking import ask
from bot.errors import NeedsTimeZone
from bot.services.parsing import places
from bot.services.parsing.words import Phrase, fold

# Whoever types EST in July means New York's clock, though the zone called EST keeps winter time.
_SPOKEN = {
    "America/New_York": "est, edt, et, eastern, east coast, us eastern",
    "America/Chicago": "cst, cdt, ct, central, us central",
    "America/Denver": "mst, mdt, mt, mountain, us mountain",
    "America/Los_Angeles": "pst, pdt, pt, pacific, west coast, us pacific",
    "America/Anchorage": "akst, akdt",
    "America/Halifax": "ast, adt, atlantic",
    "America/St_Johns": "nst, ndt",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst",
    "UTC": "utc, z, zulu, gmt",
    "Europe/London": "gmt, bst, uk, british, britain, england, scotland, wales",
    "Europe/Lisbon": "wet",
    "Europe/Berlin": "cet, cest, met, mez, mesz, central european, central europe",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast",
    "Asia/Kolkata": "ist",
    "Europe/Dublin": "ist",
    "Asia/Jerusalem": "ist",
    "Asia/Riyadh": "ast",
    "Asia/Jakarta": "wib",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Manila": "pht",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Darwin": "acst",
    "Australia/Sydney": "aest, aedt, aet",
    "Australia/Brisbane": "aest",
    "Pacific/Auckland": "nzst, nzdt, nzt, nz",
}
_OFFSET = r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?([0-5]\d)|(\.5))?"
_SUFFIX = r"(?: standard| daylight| summer)?(?: time(?: ?zone)?)?$"
_LIKELY = 0.1
"""A zone is asked about if it has this share of the people of the likeliest."""
_LONGEST_TEXT = 60
_MOST_CHOICES = 8


async def read(typed: str) -> str | None:
    """The zone in a field that may be left blank, looked up off the event loop."""
    return await asyncio.to_thread(parse_zone, typed) if typed.strip() else None


def parse_zone(typed: str) -> str:
    """The name to store for a zone."""
    if len(typed) <= _LONGEST_TEXT:
        town, _, rest = typed.partition(",")
        region = rest.partition(",")[0]  # In "London, Ontario, Canada", the country adds nothing.
        if found := _named(typed) or _of_place(typed) or _of_place(f"{town} {region}"):
            return choose(typed, found)
        # Where only one half is known, even a single zone is no more than a guess.
        if region and (found := _of_place(region, 0) or _of_place(town, 0)):
            return _ask(typed, found)
    raise NeedsTimeZone(
        f"I don't know the time zone “{typed[:_LONGEST_TEXT]}”. "
        "Try a big city, a town and its country, or UTC+2."
    )


def choose(typed: str, found: Sequence[str]) -> str:
    return found[0] if len(found) == 1 else _ask(typed, found)


def _ask(typed: str, found: Sequence[str]) -> str:
    choices = {say(name): name for name in found}
    return ask(f"Which time zone is meant by “{typed.strip()}”?", choices)


def say(name: str) -> str:
    """Such as "New York time", or "UTC+2"."""
    return f"{name.rpartition('/')[2].replace('_', ' ')} time" if "/" in name else name


def take(phrase: Phrase) -> list[str]:
    """The zones that may be meant in a phrase, as in "7pm EST", "19:00 Berlin time"."""
    typed = fold(phrase.typed).rstrip(".!").replace("(", "").replace(")", "").split()
    for cut in range(max(len(typed) - 4, 1), len(typed)):
        tail = " ".join(typed[cut:])
        if tail.startswith("-"):  # "7pm -10" is a span.
            continue
        place = tail.removeprefix("in ")
        found = _named(place) or _cities().get(places.key(place), [])
        # Any word may be some town's name, so a town has to be marked as one.
        if not found and place.endswith(" time") and not re.search(r"\d|[ap]m ", place):
            found = _of_place(place)
        if found and phrase.drop_end(tail):
            return found
    for word in re.findall(r"(?:\d|[ap]m|noon|midnight) \(?([a-z]{2,})\b(?<![ap]m)", phrase.text):
        if (found := _spoken(word)) and phrase.take(word):  # "7pm EST on Friday"
            return found
    return []


def tz(name: str) -> tzinfo:
    """The clock of a stored zone."""
    if (offset := _offset(name)) is not None:
        return timezone(offset)
    return ZoneInfo(next(iter(_spoken(name.casefold())), name))


def at(day: date, clock: time, zone: str | None) -> datetime:
    """In UTC. A day is not always 24 hours long, so no time on it follows from another."""
    return datetime.combine(day, clock, tz(zone or "UTC")).astimezone(UTC)


def local_day(moment: datetime, zone: str | None) -> date:
    return moment.astimezone(tz(zone or "UTC")).date()


@cache
def names() -> list[str]:
    return sorted(
        name for name in available_timezones() if "/" in name and not name.startswith("Etc/")
    )


def _named(typed: str) -> list[str]:
    text = re.sub(_SUFFIX, "", fold(typed))
    if (offset := _offset(text)) is not None:
        return [re.sub(r"(?<=[+-])0|:00", "", timezone(offset).tzname(None))]
    return _spoken(text) or _by_key().get(places.key(text), [])


def _spoken(text: str) -> list[str]:
    return [zone for zone, ways in _SPOKEN.items() if text in ways.split(", ")]


def _offset(text: str) -> timedelta | None:
    if (found := re.fullmatch(_OFFSET, text.casefold())) is None or int(found[2]) > 14:
        return None
    offset = timedelta(hours=int(found[2]), minutes=30 if found[4] else int(found[3] or 0))
    return -offset if found[1] == "-" else offset


@cache
def _by_key() -> dict[str, list[str]]:
    return {places.key(name): [name] for name in names()}


@cache
def _cities() -> dict[str, list[str]]:
    """The cities that zones are named after, without islands such as Christmas and Easter."""
    parts = (name.split("/") for name in names())
    continents = ("Africa", "America", "Asia", "Australia", "Europe")
    return {
        places.key(each[1]): ["/".join(each)]
        for each in parts
        if len(each) == 2 and each[0] in continents
    }


def _of_place(typed: str, least_share: float = _LIKELY) -> list[str]:
    wanted = places.key(re.sub(_SUFFIX, "", fold(typed)))
    people = places.people_by_zone(wanted) if wanted else {}
    if not people:
        return [name for name in names() if places.key(name.rpartition("/")[2]) == wanted][:1]
    # Zones whose clocks agree all year are one choice, under the name of the largest.
    largest: dict[tuple[timedelta | None, ...], str] = {}
    merged: Counter[str] = Counter()
    for zone in sorted(people, key=lambda zone: -people[zone]):
        merged[largest.setdefault(_offsets(zone), zone)] += round(people[zone])
    ranked = merged.most_common(_MOST_CHOICES)
    return [zone for zone, size in ranked if size >= least_share * ranked[0][1]]


def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    year = datetime.now(UTC).year
    return tuple(datetime(year, month, 1, tzinfo=ZoneInfo(zone)).utcoffset() for month in (1, 7))
