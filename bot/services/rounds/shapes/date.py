"""When? Who can come decides, with a ledger of who missed out."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import partial
from typing import Self

from pydantic import BaseModel

import engine
from bot.services.app import App, Work
from bot.services.clubs import attendance
from bot.services.parsing import zones
from bot.services.parsing.times import END_OF_DAY, Moment
from bot.services.rounds import ledgers
from bot.services.rounds.shapes.contract import Procedure
from bot.store.rounds import Availability, Participant, Proposal, Round, Rule
from engine import dates

KIND = "(dates)"
"""Names the ledger of dates. It is no kind of title, and unlike any that a host would add."""

_NO_ITEM = "0"
_STARS = {Availability.YES: dates.YES, Availability.IF_NEED_BE: dates.IF_NEED_BE}


@dataclass(frozen=True)
class Slot:
    """One of a round's dates."""

    key: str
    """In ISO 8601, as it is stored: a day alone, or a time with its offset."""
    number: int
    at: datetime
    """By the clock of the round's zone. For a whole day, its last minute."""

    @property
    def whole_day(self) -> date | None:
        return None if "T" in self.key else self.at.date()


class Facts(BaseModel):
    """What is stored of a verdict on dates."""

    ranking: list[str]
    """The dates that would do, best first."""
    ground: dates.Ground | None = None
    turn_of: list[int] = []
    answered: list[int] = []
    """By this list, a result is found and drawn again when one of them is forgotten."""
    chosen: bool = False
    """Whether the starter put the first date first."""

    @classmethod
    def of(cls, round_: Round) -> Self:
        return cls.model_validate(round_.proposals[-1].facts)


class Date(Procedure):
    """A choice among dates. They are not titles, so the round has no options and no winners."""

    def waits(self, round_: Round) -> bool:
        return bool(silent(round_))

    def latest(self, round_: Round) -> datetime:
        return max(slot.at for slot in slots(round_))

    async def prepare(self, app: App, round_: Round) -> Callable[[], Proposal]:
        async with app.read(round_.server_id) as work:
            ledger = await ledgers.current(work, round_.club_id, round_.kind)
        return partial(_propose, round_, ledger, work.now)

    async def review(self, work: Work, round_: Round, proposal: Proposal) -> str | None:
        round_.proposals.clear()  # An earlier one was only a choice that late answers overtook.
        await work.session.flush()
        proposal.number, ranking = 1, Facts.model_validate(proposal.facts).ranking
        if ranking and silent(round_):
            proposal.rule = Rule.CHOICE
            round_.poll_ends_at = max(slot.at for slot in slots(round_) if slot.key in ranking)
        if ranking:
            return None
        if all(slot.at <= work.now for slot in slots(round_)):
            return "All of the dates have passed."
        if any(map(round_.participant, round_.needed)):
            return "No date suits everyone who is needed. Try /when with others."
        return "Nobody can make any of these dates. Try /when with others."

    async def settle(self, work: Work, round_: Round) -> None:
        slot = slot_of(round_, Facts.of(round_).ranking[0])
        round_.event_at, round_.event_day = slot.at.astimezone(UTC), slot.whole_day
        ledger = await ledgers.current(work, round_.club_id, round_.kind)
        entry = _availability(round_, work.now).entry(slot.key, ledger)
        await ledgers.append(work, round_, [entry.model_copy(update={"winner": _NO_ITEM})])
        away = [each.member_id for each in round_.participants if slot.key not in each.dates]
        await attendance.mark_away(work, round_, away)

    async def recount(self, work: Work, round_: Round) -> None:
        """Whoever comes after all has not missed out."""
        owed = {str(each.member_id): dates.MISS * each.away for each in passed_over(round_)}

        def mended(entry: engine.Entry) -> engine.Entry:
            shares = {
                id_: share.model_copy(update={"owed": owed.get(id_, share.owed)})
                for id_, share in entry.shares.items()
            }
            return entry.model_copy(update={"shares": shares, "apparent": entry.apparent | owed})

        await ledgers.revise(work, round_, mended)


def passed_over(round_: Round) -> list[Participant]:
    """Those who offered a date, but not the one that was settled."""
    key = Facts.of(round_).ranking[0]
    return [each for each in round_.everyone if each.dates and key not in each.dates]


def key_of(moment: Moment, zone: str | None) -> str:
    if moment.day and moment.whole_day:
        return moment.day.isoformat()
    return moment.at.astimezone(zones.tz(zone or "UTC")).isoformat(timespec="minutes")


def slots(round_: Round) -> list[Slot]:
    return [slot_of(round_, key) for key in round_.slots]


def slot_of(round_: Round, key: str) -> Slot:
    at = datetime.fromisoformat(key)
    if at.tzinfo is None:
        at = datetime.combine(at, END_OF_DAY, zones.tz(round_.time_zone or "UTC"))
    return Slot(key, round_.slots.index(key) + 1, at)


def silent(round_: Round) -> list[int]:
    """The needed members who have not answered."""
    answered = {each.member_id for each in round_.everyone if each.answered}
    return [member_id for member_id in round_.needed if member_id not in answered]


def _availability(round_: Round, now: datetime) -> dates.Availability:
    """Without the silent, since it is for the starter to say what their silence means."""
    members = {
        str(each.member_id): engine.Member(
            ratings={key: _STARS[Availability(how)] for key, how in each.dates.items()},
            needed=each.member_id in round_.needed,
            named=not round_.hides(each),
        )
        for each in round_.participants
    }
    passed = tuple(slot.key for slot in slots(round_) if slot.at <= now)
    return dates.Availability.of(
        engine.Round(options=tuple(round_.slots), members=members, rejected=passed)
    )


def _propose(round_: Round, ledger: engine.Ledger, now: datetime) -> Proposal:
    when = _availability(round_, now)
    ranking = when.ranking(ledger)
    ground, turn_of = when.ground(ranking, ledger) if ranking else (None, [])
    facts = Facts(
        ranking=ranking,
        ground=ground,
        turn_of=list(map(int, turn_of)),
        answered=[each.member_id for each in round_.participants],
    )
    return Proposal(winners=[], rule=Rule.NO_POLL, facts=facts.model_dump(), entries={}, briefs={})
