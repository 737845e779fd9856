"""The turnout that a club can expect. It follows from nothing private."""

from collections.abc import Collection
from dataclasses import dataclass
from statistics import median_high
from typing import Self

from bot.services.app import Work
from bot.services.clubs import attendance
from bot.store import clubs, history
from bot.store.clubs import Club
from bot.store.rounds import Round
from bot.store.titles.items import KnownItem
from config.kinds import Kind

ANY_PLAYERS = (0, 10**6)
_RECENT_ROUNDS = 8


@dataclass(frozen=True)
class Company:
    """Who is likely to come, and in what numbers."""

    member_ids: set[int]
    likely: tuple[int, int]
    """The fewest and the most players. They are one number, unless nothing is known."""
    possible: tuple[int, int]
    away: Collection[int] = ()
    is_everyone: bool = False
    """Whether nobody else is to be counted on."""

    @classmethod
    def coming_to(cls, round_: Round) -> Self:
        ids = {each.member_id for each in round_.coming}
        return cls(ids, (len(ids), len(ids)), (len(ids), len(ids)), is_everyone=True)

    def suits(self, item: KnownItem, kind: Kind, *, at_a_stretch: bool = False) -> bool:
        fewest, most = self.possible if at_a_stretch else self.likely
        players = item.players if "players" in kind.limits else None
        return not players or (players[0] <= most and fewest <= players[1])

    def brings(self, owners: Collection[int]) -> bool:
        """Whether a copy can be expected. With no owner known, the club is taken to have one."""
        able = self.member_ids if self.is_everyone else set(owners).difference(self.away)
        return not owners or not able.isdisjoint(owners)


async def expected(work: Work, club: Club, round_: Round | None = None) -> Company:
    """As many as usually come, within what members have said of this round."""
    coming = {each.member_id for each in round_.coming} if round_ else set()
    away = {each.member_id for each in round_.bystanders if each.away} if round_ else set()
    if round_ and round_.follows_id:
        return Company.coming_to(round_)
    roster = await (
        attendance.invited(work, round_) if round_ else clubs.roster(work.session, club.id)
    )
    turnouts = await history.turnouts(work.session, club.id, club.kind, _RECENT_ROUNDS)
    sizes, has_roster = sorted(map(len, turnouts)), len(roster) > 1
    ids = ((roster if has_roster else roster.union(*turnouts)) - away) | coming
    if not (sizes or has_roster):
        unknown = (len(coming), ANY_PLAYERS[1])
        return Company(ids, unknown, unknown, away)

    def within(size: int) -> int:
        return max(min(size, len(ids)), len(coming))

    sizes = sizes or [len(ids)]
    usual = within(median_high(sizes))
    return Company(ids, (usual, usual), (within(sizes[0]), within(sizes[-1])), away, has_roster)
