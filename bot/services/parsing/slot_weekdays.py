"""Weekdays that are picked out: "first weekend of March", "every other Friday"."""

import re
from calendar import SATURDAY, monthrange
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self

from bot.services.parsing.days import WEEKDAY_SETS, weekdays_in
from bot.services.parsing.slot_terms import PLACES, Term


@dataclass(frozen=True)
class Weekdays:
    """Some days of the week, at some `places` in each month or in every `stride`th week."""

    days: Sequence[int]
    places: Sequence[int]
    """From 1 up, or from -1 down for those counted from the month's end."""
    stride: int
    unit: str
    """What is counted: "day", "weekday", "weekend", or else "week"."""

    @classmethod
    def of(cls, term: Term) -> Self:
        words = re.findall("[a-z]+", term.text)
        units = (word for word in words if word in WEEKDAY_SETS)
        return cls(
            days=weekdays_in(term.text) or range(7),
            places=[PLACES[word] for word in words if word in PLACES],
            stride=2 if "other" in words else term.weeks,
            unit="week" if term.weeks > 1 else next(units, "week"),
        )

    @property
    def is_plain(self) -> bool:
        return not self.places and self.stride == 1

    @property
    def counts_days(self) -> bool:
        return self.unit in ("day", "weekday")

    def among(self, days: Sequence[date]) -> list[date]:
        """Of days in their order. A stride counts from the first that fits."""
        found = [day for day in days if day.weekday() in self.days and self._is_placed(day)]
        if self.counts_days:
            return found[:: self.stride]
        weeks = {day: (day.toordinal() - 1) // 7 for day in found}  # Day 1 was a Monday.
        return [day for day in found if (weeks[day] - weeks[found[0]]) % self.stride == 0]

    def _is_placed(self, day: date) -> bool:
        if not self.places:
            return True
        month = [day.replace(day=n + 1) for n in range(monthrange(day.year, day.month)[1])]
        peers = self.days if self.counts_days else [day.weekday()]
        counted = [each for each in month if each.weekday() in peers]
        if self.unit == "weekend":  # It has a place only in a month that holds both of its days.
            cut_off = month[-1] if day.weekday() == SATURDAY else month[0]
            counted = [each for each in counted if each != cut_off]
        if day not in counted:
            return False
        place = counted.index(day)
        return place + 1 in self.places or place - len(counted) in self.places
