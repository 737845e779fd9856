"""Queries on a club's settled rounds."""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Select,
    Text,
    bindparam,
    cast,
    func,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import raiseload

from bot.store import motions
from bot.store.clubs import Club
from bot.store.ledgers import LedgerLine
from bot.store.members import Member
from bot.store.ratings import Rating
from bot.store.round_queries import IS_PICK, with_winners
from bot.store.rounds import TAKES_PART, Option, Origin, Participant, Proposal, Round, State
from bot.store.titles.items import KnownItem, span

_Id = int | BindParameter[int]
_Kind = str | BindParameter[str]


class Said(NamedTuple):
    """The columns in which a participant's answer is kept."""

    ticks: list[int]
    shown: list[int]
    answers: dict[str, float]
    vetoes: list[int]
    reasons: dict[str, str]


_PROPOSALS_REMEMBERED = 100
_LATEST_FIRST = (Round.settled_at.desc(), Round.id.desc())
_OFFERED = (
    select(Option.round_id, Option.item_id, Option.pick, Option.added_by, Option.label)
    .add_columns(KnownItem.year, KnownItem.tags, KnownItem.minutes, KnownItem.catalogue_id)
    .add_columns(KnownItem.min_players, KnownItem.max_players)
    .join(Option.item)
    .where(Option.round_id.in_(bindparam("rounds")))
    .order_by(Option.position)
)
_ANSWERS = (
    select(Participant.round_id, Participant.member_id, Participant.secret, Member.secret)
    .add_columns(Member.cites, *(cast(getattr(Participant, each), Text) for each in Said._fields))
    .join(Participant.member)
    .where(Participant.round_id.in_(bindparam("rounds")), TAKES_PART)
    .where(Participant.member_id.in_(bindparam("members")))
    .order_by(Participant.member_id)
)


class Offered(NamedTuple):
    """An option of an earlier round. A tap reads hundreds, which as models would cost too much."""

    round_id: int
    item_id: int
    pick: int | None
    added_by: int | None
    title: str
    year: int | None
    tags: list[str]
    minutes: int | None
    catalogue_id: str | None
    min_players: int | None
    max_players: int | None

    @property
    def players(self) -> tuple[int, int] | None:
        return span(self.min_players, self.max_players)


class Answered(NamedTuple):
    """A participant in an earlier round, of which a tap reads hundreds too."""

    round_id: int
    member_id: int
    secret: bool
    always_secret: bool
    cites: bool
    said: tuple[str, ...]
    """Each of `Said` as JSON, so that what was parsed for the last tap can be recognised."""


async def count(session: AsyncSession, club_id: int) -> int:
    return await session.scalar(select(func.count()).where(*_on_record(club_id))) or 0


async def page(session: AsyncSession, club_id: int, start: int, most: int) -> Sequence[Round]:
    """Rounds on record with their winners, the last to happen first."""
    day = func.coalesce(Round.event_at, Round.settled_at, Round.closes_at)
    query = select(Round).where(*_on_record(club_id)).order_by(day.desc(), *_LATEST_FIRST)
    return (await session.scalars(query.offset(start).limit(most).options(with_winners()))).all()


async def last_settled(session: AsyncSession, club_id: int, most: int) -> Sequence[Round]:
    query = select(Round).where(*_settled(club_id)).order_by(*_LATEST_FIRST)
    return (await session.scalars(query.limit(most).options(with_winners()))).all()


async def feedback(session: AsyncSession, round_ids: Collection[int]) -> Sequence[Rating]:
    return (await session.scalars(select(Rating).where(Rating.round_id.in_(round_ids)))).all()


async def turnouts(session: AsyncSession, club_id: int, kind: str, rounds: int) -> list[set[int]]:
    """Who came to each of the last few rounds."""
    last = select(Round.id).where(*_held(club_id, kind))
    query = select(Participant.round_id, Participant.member_id).where(
        Participant.round_id.in_(last.order_by(*_LATEST_FIRST).limit(rounds)), ~Participant.away
    )
    came: dict[int, set[int]] = {}
    for round_id, member_id in await session.execute(query):
        came.setdefault(round_id, set()).add(member_id)
    return list(came.values())


async def turns(
    session: AsyncSession, club_id: int, kind: str
) -> dict[tuple[int, str], dict[str, int]]:
    """By member id and name, how often open answers went each way, unless all are secret now."""
    grouping = (Member.id, Member.name, Participant.turn)
    query = (
        select(*grouping, func.count())
        .select_from(Participant)
        .join(Participant.member)
        .join(Round, Round.id == Participant.round_id)
        .where(*_picks(club_id, kind), ~Member.secret, ~Participant.away)
        .group_by(*grouping)
    )
    counts: dict[tuple[int, str], dict[str, int]] = {}
    for member_id, name, turn, times in await session.execute(query):
        if turn:
            counts.setdefault((member_id, name), {})[turn] = times
    return counts


async def remembered(
    session: AsyncSession, club: Club, kind: str, rounds: int, options: int
) -> list[Round]:
    """At most so many of the club's latest `rounds` of a kind, with so many `options` in all."""
    which = {"club": club.id, "channel": club.channel_id, "kind": kind, "most": rounds}
    sizes = dict((await session.execute(_remembered(), which)).all())
    totals = zip(sizes, accumulate(sizes.values()), strict=True)
    return [round_ for round_, total in totals if total <= options]


@cache
def _remembered() -> Select[Round, int]:
    # Only a round from before answers were cited may have been held where others could see it.
    here = Round.may_be_cited | (Round.channel_id == bindparam("channel"))
    size = select(func.count()).where(Option.round_id == Round.id).scalar_subquery()
    latest = select(Round, size).where(*_held(bindparam("club"), bindparam("kind")), here)
    return latest.options(raiseload(Round.club)).order_by(*_LATEST_FIRST).limit(bindparam("most"))


async def offered(session: AsyncSession, rounds: Sequence[Round]) -> dict[int, list[Offered]]:
    """The options of each of these rounds, by its id."""
    found: dict[int, list[Offered]] = {round_.id: [] for round_ in rounds}
    for row in await session.execute(_OFFERED, {"rounds": list(found)}) if found else ():
        option = Offered(*row)
        found[option.round_id].append(option)
    return found


async def answers(
    session: AsyncSession, rounds: Sequence[Round], member_ids: Collection[int]
) -> dict[int, list[Answered]]:
    """These members' answers in each of these rounds, by its id."""
    found: dict[int, list[Answered]] = {round_.id: [] for round_ in rounds}
    which = {"rounds": list(found), "members": list(member_ids)}
    for row in (await session.execute(_ANSWERS, which)).all() if found else ():
        round_id, member_id, secret, always_secret, cites = row[:5]
        each = Answered(round_id, member_id, secret, always_secret, cites, row[5:])
        found[each.round_id].append(each)
    return found


async def opened_before(session: AsyncSession, round_: Round) -> datetime | None:
    """When the club's previous settled round of the same kind opened."""
    earlier = (*_held(round_.club_id, round_.kind), Round.id < round_.id)
    return await session.scalar(
        select(Round.opened_at).where(*earlier).order_by(Round.id.desc()).limit(1)
    )


async def denied_turns(session: AsyncSession, club_id: int, kind: str) -> set[int]:
    """The members whose last turn was voted down."""
    query = select(Proposal.turn_of, Proposal.rejected).join(Round)
    query = query.where(Round.club_id == club_id, Round.kind == kind, IS_PICK)
    query = query.where(Proposal.rejected | (Round.state == State.SETTLED))
    query = query.order_by(Proposal.round_id.desc(), Proposal.number.desc())
    was_denied: dict[int, bool] = {}
    for member_ids, rejected in await session.execute(query.limit(_PROPOSALS_REMEMBERED)):
        was_denied = dict.fromkeys(member_ids, rejected) | was_denied
    return {member_id for member_id, denied in was_denied.items() if denied}


async def carry_over(session: AsyncSession, club_id: int, old: str, new: str) -> None:
    """Count a club's rounds and ledger of one kind as another, unless that has its own ledger."""
    own = select(LedgerLine).where(LedgerLine.club_id == club_id, LedgerLine.kind == new)
    if not await session.scalar(select(own.exists())):
        for table in (Round, LedgerLine):
            moved = update(table).where(table.club_id == club_id, table.kind == old)
            await session.execute(moved.values(kind=new))


def _held(club_id: _Id, kind: _Kind) -> list[ColumnElement[bool]]:
    return [*_picks(club_id, kind), Round.origin != Origin.RECORDED]


def _picks(club_id: _Id, kind: _Kind) -> list[ColumnElement[bool]]:
    return [*_settled(club_id), Round.kind == kind, IS_PICK]


def _settled(club_id: _Id) -> list[ColumnElement[bool]]:
    return [Round.club_id == club_id, Round.state == State.SETTLED]


def _on_record(club_id: int) -> list[ColumnElement[bool]]:
    return [Round.club_id == club_id, (Round.state == State.SETTLED) | motions.IS_ON_RECORD]
