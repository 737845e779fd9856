"""Weekdays that are picked out: "first weekend of March", "every other Friday"."""

import re
from calendar import SATURDAY, monthrange
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

from bot.services.parsing.days import weekdays_in
from bot.services.parsing.slot_terms import PLACES, Term


@dataclass(frozen=True)
class Weekdays:
    """Some days of the week, at some `places` in each month or in every `stride`th week."""

    days: Sequence[int]
    places: Sequence[int]
    """From 1 up, or from -1 down for those counted from the month's end."""
    stride: int
    unit: str
    """What is counted: "day", "weekend", or else "week"."""

    @classmethod
    def of(cls, term: Term) -> Self:
        words = re.findall("[a-z]+", term.text)
        return cls(
            days=weekdays_in(term.text) or range(7),
            places=[PLACES[word] for word in words if word in PLACES],
            stride=2 if "other" in words else term.weeks,
            unit=next((word for word in words if word in ("day", "weekend")), "week"),
        )

    @property
    def is_plain(self) -> bool:
        return not self.places and self.stride == 1

    @property
    def weeks(self) -> int:
        return 1 if self.unit == "day" else self.stride

    def among(self, days: Sequence[date]) -> list[date]:
        """Of days in their order. A stride counts from the first that fits."""
        found = [day for day in days if day.weekday() in self.days and self._is_placed(day)]
        length = 1 if self.unit == "day" else 7
        steps = [(day.toordinal() - 1) // length for day in found]  # Day 1 was a Monday.
        return [
            d for d, step in zip(found, steps, strict=True) if (step - steps[0]) % self.stride == 0
        ]

    def _is_placed(self, day: date) -> bool:
        """A weekend has a place only in a month that holds both of its days."""
        first = last = day
        if self.unit == "weekend":
            first = day - timedelta(day.weekday() - SATURDAY)
            last = first + timedelta(1)
        length = 1 if self.unit == "day" else 7
        before, after = first.day - 1, monthrange(last.year, last.month)[1] - last.day
        places = (1 + before // length, -1 - after // length) if first.month == last.month else ()
        return not self.places or any(place in self.places for place in places)
