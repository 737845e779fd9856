"""Grouping the terms of a list of dates into clauses.

Each stands for all of its days, in its periods, at all of its times.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.asking import ask
from bot.services.parsing.slot_terms import Sort, Term


@dataclass
class Clause:
    """Terms that narrow each other down."""

    days: list[Term] = field(default_factory=list)
    periods: list[Term] = field(default_factory=list)
    times: list[Term] = field(default_factory=list)

    @property
    def weekdays(self) -> list[Term]:
        return [term for term in self.days if term.sort is Sort.WEEKDAYS]

    @property
    def has_stray_period(self) -> bool:
        """Whether a period stands beside dates, and has no weekdays to narrow down."""
        has_dates = bool(self.days) and not self.weekdays
        return has_dates and any(term.sort is Sort.PERIOD for term in self.periods)


def clauses_of(terms: Sequence[Term]) -> tuple[list[Clause], list[Clause]]:
    """The clauses that offer days, and those that take days out of them all."""
    offered = [Clause()]
    excepted: list[Clause] = []
    last, is_excepting = "", False
    for term in terms:
        if term.sort is Sort.EXCEPT:
            is_excepting = True
            excepted.append(Clause())
            continue
        role = "times" if term.sort in (Sort.CLOCK, Sort.PART) else "days"
        if term.sort in (Sort.PERIOD, Sort.RANGE) and (
            last == "periods" or not term.is_alternative
        ):
            role = "periods"
        if is_excepting and _joins_exception(term, excepted, offered[-1]):
            continue
        clause = offered[-1]
        is_new_day = role == "days" and clause.periods and term.is_alternative and last != "days"
        if (role != last and getattr(clause, role)) or is_new_day:
            offered.append(clause := Clause())
        getattr(clause, role).append(term)
        last, is_excepting = role, False
    # "Next week: Mon 18:00, Tue 19:00" and "Mon 18:00, Tue 19:00 next week" have one period.
    with_periods = [each for each in offered if each.periods]
    if len(with_periods) == 1 and with_periods[0].weekdays:
        for each in offered:
            each.periods = with_periods[0].periods if each.weekdays else each.periods
    return offered, excepted


def _joins_exception(term: Term, excepted: list[Clause], offer: Clause) -> bool:
    """Add a term to the exception that is being read, unless it belongs to the offer.

    "Next week" is the offer's in "weekdays except Wed next week", and not in "March except…".
    """
    clause = excepted[-1]
    if term.sort in (Sort.CLOCK, Sort.PART):
        if is_excepted := bool(clause.times) or not clause.days or _is_of_day(term, offer):
            clause.times.append(term)
        return is_excepted
    is_period = term.sort in (Sort.PERIOD, Sort.RANGE)
    if is_period and clause.days and not term.is_alternative:
        if not offer.periods and (offer.weekdays or not offer.days):
            return False
        if clause.days[-1].sort is Sort.WEEKDAYS and not term.is_listed:
            clause.periods.append(term)
            return True
    if clause.days and term.is_listed and not (offer.days or offer.periods or _is_left_out(term)):
        return False
    if clause.periods or clause.times:
        excepted.append(clause := Clause())
    clause.days.append(term)
    return True


def _is_left_out(term: Term) -> bool:
    """Where the exception comes first, as in "not Fri, Sat or Sun next week", it has no end."""
    if term.text.endswith(" day"):
        return False
    return ask(f"Is “{term.text.title()}” on offer?", {"Offer it": False, "Leave it out": True})


def _is_of_day(time: Term, offer: Clause) -> bool:
    """Whether it goes with the excepted day before it. In "weekdays except Wed 7pm" it does not."""
    if time.is_listed or time.is_alternative or time.text.endswith(" day"):
        return False
    return time.sort is Sort.PART or any(each.sort is Sort.CLOCK for each in offer.times)
