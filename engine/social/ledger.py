"""Who gave way, and so whose turn it is. The formulas are ours; see docs/how-it-decides.md."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field

from engine.schema import LOWEST, Model, Stars
from engine.tuning import TUNING

Standing = Literal["owed", "even", "ahead"]
Unit = Annotated[float, Field(ge=0, le=1)]
Balance = Annotated[float, Field(ge=-10, le=10)]


class Share(Model):
    """What one pick meant to one participant."""

    owed: Balance | None
    """Net of the group's mean. None for someone who rated nothing, and is not settled."""
    expected: Stars
    satisfaction: Unit
    cliff: Unit = 0
    """1 if everything but their favourites was two stars or more below them."""
    stake: Unit = 0
    """Where `expected` is a guess, what each star by which it was too high adds to `owed`."""
    least: Stars = LOWEST
    """The fewest stars that their answer leaves open."""
    felt: Stars | None = None


class Entry(Model):
    """One settled pick. It has no shares if it changes nobody's standing."""

    winner: str
    cost: float = 0
    """What the purse paid for it."""
    shares: dict[str, Share] = {}
    apparent: dict[str, Balance] = {}
    """What each member gave, by the answers that they may see. It decides nothing."""

    def with_feedback(self, member: str, stars: float | None) -> Self:
        """Record how the member found the pick or, with None, take that back."""
        if member not in self.shares:
            return self
        share = Share(**self.shares[member].model_dump() | {"felt": stars})
        return self.model_copy(update={"shares": self.shares | {member: share}})


class Ledger(Model):
    """A club's memory of its picks, for one kind."""

    credit: dict[str, Balance] = {}
    apparent: dict[str, Balance] = {}
    """A fading sum of `Entry.apparent`. Unlike credit, a member may be told of theirs."""
    mood: dict[str, Balance] = {}
    habit: dict[str, Unit] = {}
    """A running mean of `Share.cliff`."""
    corrected: dict[str, Balance] = {}
    """The part of the credit that came lately from feedback on guesses."""
    purse: Unit = TUNING.purse_start
    satisfaction: dict[str, Unit] = {}
    """A running mean from 0 to 1, for the `memory` method. A newcomer's is 1."""
    awaiting: dict[str, Share] = {}
    """The shares in the last pick that have had no feedback yet."""

    def standing(self, member: str) -> Standing:
        return _standing(self.credit.get(member, 0))

    def apparent_standing(self, member: str) -> Standing:
        return _standing(self.apparent.get(member, 0))

    def habit_after(self, member: str, cliff: float) -> float:
        return cliff + TUNING.habit_kept * (self.habit.get(member, 0) - cliff)

    def settle(self, entry: Entry) -> Self:
        """The ledger after one more pick. Those who were absent stay as they were."""
        credit, mood, satisfaction = dict(self.credit), dict(self.mood), dict(self.satisfaction)
        habit, corrected = dict(self.habit), dict(self.corrected)
        for member, share in entry.shares.items():
            if share.owed is not None:
                credit[member] = _within(credit.get(member, 0) + share.owed, TUNING.credit_cap)
                mood[member] = TUNING.mood_kept * mood.get(member, 0)
                habit[member] = self.habit_after(member, share.cliff)
                if member in corrected:
                    corrected[member] *= TUNING.correction_kept
            before = satisfaction.get(member, 1)
            satisfaction[member] = _unit(before + _FRESH * (share.satisfaction - before))
        apparent = {
            member: gave + TUNING.apparent_kept * self.apparent.get(member, 0)
            for member, gave in entry.apparent.items()
        }
        income = TUNING.purse_income if entry.shares else 0
        settled = self.model_copy(
            update={
                "credit": credit,
                "apparent": self.apparent | apparent,
                "mood": mood,
                "habit": habit,
                "corrected": corrected,
                "purse": _unit(self.purse - entry.cost + income),
                "satisfaction": satisfaction,
                "awaiting": entry.shares,
            }
        )
        return settled.with_feedback(
            {member: share.felt for member, share in entry.shares.items() if share.felt}
        )

    def with_feedback(self, felt: Mapping[str, float]) -> Self:
        """The ledger once these members have said how they found the last pick."""
        if not felt:
            return self
        mood, satisfaction, awaiting = dict(self.mood), dict(self.satisfaction), dict(self.awaiting)
        credit, corrected = dict(self.credit), dict(self.corrected)
        for member, stars in felt.items():
            if (share := awaiting.pop(member, None)) is None:
                continue
            if share.owed is not None:
                letdown = TUNING.mood_per_star * (share.expected - stars)
                mood[member] = _within(mood.get(member, 0) + letdown, TUNING.mood_cap)
            if share.owed is not None and share.stake:
                # Capped in sum: honest errors cancel out over the rounds, and complaining does not.
                before = corrected.get(member, 0)
                error = share.stake * (share.expected - max(stars, share.least))
                corrected[member] = _within(before + error, TUNING.correction_cap)
                change = corrected[member] - before
                credit[member] = _within(credit.get(member, 0) + change, TUNING.credit_cap)
            correction = _FRESH * ((stars - 1) / 4 - share.satisfaction)
            satisfaction[member] = _unit(satisfaction.get(member, 1) + correction)
        return self.model_copy(
            update={
                "credit": credit,
                "corrected": corrected,
                "mood": mood,
                "satisfaction": satisfaction,
                "awaiting": awaiting,
            }
        )


EMPTY = Ledger()
_FRESH = 1 - TUNING.satisfaction_kept


def fold(entries: Iterable[Entry], start: Ledger = EMPTY) -> Ledger:
    """The ledger after these entries, in the order in which they were settled."""
    for entry in entries:
        start = start.settle(entry)
    return start


def _standing(balance: float) -> Standing:
    if abs(balance) < TUNING.even_within:
        return "even"
    return "owed" if balance > 0 else "ahead"


def _within(value: float, cap: float) -> float:
    return min(max(value, -cap), cap)


def _unit(value: float) -> float:
    return min(max(value, 0.0), 1.0)
