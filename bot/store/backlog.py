"""Each club's candidates, and how they have fared."""

from collections.abc import Collection, Sequence

from sqlalchemy import (
    ColumnElement,
    ForeignKeyConstraint,
    Index,
    Select,
    bindparam,
    delete,
    func,
    insert,
    select,
    true,
    update,
)
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column
from sqlalchemy.schema import SchemaItem

from bot.store.base import Base, Snowflake, goes_with, goes_with_member
from bot.store.clubs import Club
from bot.store.members import Member
from bot.store.titles.items import ROWS_PER_TURN, KnownItem


class BacklogEntry(Base):
    """An item in a club's backlog. No round changes it: its past options say how it has fared.

    Time is counted in round ids, which only rise.
    """

    __tablename__ = "backlog_entries"

    club_id: Mapped[int] = mapped_column(goes_with("clubs"), primary_key=True)
    item_id: Mapped[int] = mapped_column(goes_with("items"), primary_key=True, index=True)
    added_after: Mapped[int]
    requested_after: Mapped[int | None]
    """Set when someone adds it by name, which counts even if it has won or been seen."""


def of_member_and_entry() -> tuple[SchemaItem, ...]:
    """For a table whose rows go with their member, and follow their entry."""
    return (
        goes_with_member(),
        ForeignKeyConstraint(
            ["club_id", "item_id"],
            ["backlog_entries.club_id", "backlog_entries.item_id"],
            ondelete="CASCADE",
            onupdate="CASCADE",
        ),
        Index(None, "server_id", "member_id"),
    )


class Nomination(Base):
    """Who added an entry. The entry stays when they are forgotten."""

    __tablename__ = "nominations"
    __table_args__ = of_member_and_entry()

    club_id: Mapped[int] = mapped_column(primary_key=True)
    item_id: Mapped[int] = mapped_column(primary_key=True)
    server_id: Mapped[Snowflake]
    member_id: Mapped[Snowflake]


class PastOption(Base):
    """An item's part in a settled round. It outlives the round, and goes if that is undone."""

    __tablename__ = "past_options"
    __table_args__ = (Index(None, "club_id", "item_id"), Index(None, "club_id", "round_id"))

    round_id: Mapped[int] = mapped_column(primary_key=True)
    item_id: Mapped[int] = mapped_column(goes_with("items"), primary_key=True, index=True)
    club_id: Mapped[int] = mapped_column(goes_with("clubs"))
    won: Mapped[bool]
    turned_down: Mapped[bool]


async def count(session: AsyncSession, club_id: int, *, repeats: bool = True) -> int:
    """How many entries are waiting. Where things repeat, that is all of them."""
    return await session.scalar(select(func.count()).where(*_waiting(club_id, repeats))) or 0


async def page(
    session: AsyncSession,
    club_id: int,
    *,
    repeats: bool = True,
    start: int = 0,
    most: int | None = None,
    containing: str = "",
) -> Sequence[KnownItem]:
    """The waiting entries' items, by title. `containing` is a piece of a normalised title."""
    query = (
        _known(club_id)
        .join(BacklogEntry, BacklogEntry.item_id == KnownItem.id)
        .where(*_waiting(club_id, repeats))
    )
    if containing:
        query = query.where(KnownItem.key.contains(containing, autoescape=True))
    return (
        await session.scalars(
            query.order_by(KnownItem.key, KnownItem.year.nulls_first(), KnownItem.id)
            .offset(start)
            .limit(most)
        )
    ).all()


async def waiting(
    session: AsyncSession, club_id: int, *, repeats: bool
) -> Sequence[tuple[KnownItem, int, int | None]]:
    """Each waiting entry's item, `added_after` and `requested_after`."""
    query = _known(club_id).add_columns(BacklogEntry.added_after, BacklogEntry.requested_after)
    query = query.join(BacklogEntry, BacklogEntry.item_id == KnownItem.id)
    result = await session.stream(query.where(*_waiting(club_id, repeats)))
    return [row async for rows in result.partitions(ROWS_PER_TURN) for row in rows]


async def item_ids(session: AsyncSession, club_id: int, *, repeats: bool = True) -> set[int]:
    return set(
        await session.scalars(select(BacklogEntry.item_id).where(*_waiting(club_id, repeats)))
    )


async def add(
    session: AsyncSession, club_id: int, new_ids: Collection[int], by: tuple[int, int]
) -> None:
    """Store entries that the club lacks. `by` is a server's id and a member's."""
    if not new_ids:
        return
    keys = [{"club_id": club_id, "item_id": item_id} for item_id in new_ids]
    now = await _latest_round(session, club_id)
    await session.execute(insert(BacklogEntry).values(added_after=now), keys)
    await session.execute(insert(Nomination).values(server_id=by[0], member_id=by[1]), keys)


async def nominators(
    session: AsyncSession, club_id: int, item_ids: Collection[int]
) -> dict[int, int]:
    """Who added each of these entries, but for members who keep their answers secret."""
    query = select(Nomination.item_id, Member.id).select_from(Nomination).join(Member)
    query = query.where(Nomination.club_id == club_id, Nomination.item_id.in_(item_ids))
    return dict((await session.execute(query.where(~Member.secret))).all())


async def request(session: AsyncSession, club_id: int, item_id: int) -> None:
    now = await _latest_round(session, club_id)
    entry = update(BacklogEntry).where(
        BacklogEntry.club_id == club_id, BacklogEntry.item_id == item_id
    )
    await session.execute(entry.values(requested_after=now))


async def remove(
    session: AsyncSession, club_id: int, *, item_id: int | None = None, added_by: int | None = None
) -> int:
    """Delete the entries that match, and count them."""
    gone = delete(BacklogEntry).where(BacklogEntry.club_id == club_id)
    if item_id is not None:
        gone = gone.where(BacklogEntry.item_id == item_id)
    if added_by is not None:
        theirs = (Nomination.club_id == club_id, Nomination.member_id == added_by)
        gone = gone.where(BacklogEntry.item_id.in_(select(Nomination.item_id).where(*theirs)))
    return len((await session.scalars(gone.returning(BacklogEntry.item_id))).all())


async def repoint(session: AsyncSession, club_id: int, moves: dict[int, int]) -> None:
    """Let entries and past options stand for other items: new id by old, with no new twice."""
    pairs = [{"old": old, "new": new} for old, new in moves.items()]
    connection = await session.connection()
    for table in (BacklogEntry, PastOption) if pairs else ():
        moved = update(table).where(table.club_id == club_id, table.item_id == bindparam("old"))
        await connection.execute(moved.values(item_id=bindparam("new")), pairs)


async def winners(session: AsyncSession, club_id: int, kind: str) -> Sequence[KnownItem]:
    won = select(PastOption.item_id).where(PastOption.club_id == club_id, PastOption.won)
    return (
        await session.scalars(_known(club_id).where(KnownItem.kind == kind, KnownItem.id.in_(won)))
    ).all()


async def rounds(session: AsyncSession, club_id: int) -> Sequence[int]:
    """The ids of the club's settled rounds, in order, whether or not they are still kept."""
    query = select(PastOption.round_id).where(PastOption.club_id == club_id).distinct()
    return (await session.scalars(query.order_by(PastOption.round_id))).all()


async def fates(session: AsyncSession, club_id: int) -> dict[int, tuple[int, int | None, int]]:
    """By item: its last round, the last that it won, and how often it was turned down."""
    query: Select[int, int, int, int] = select(
        PastOption.item_id,
        func.max(PastOption.round_id),
        func.max(PastOption.round_id).filter(PastOption.won),
        func.count().filter(PastOption.turned_down),
    )
    rows = await session.execute(
        query.where(PastOption.club_id == club_id).group_by(PastOption.item_id)
    )
    return {item_id: (last, won, refusals) for item_id, last, won, refusals in rows}


async def delete_past_options(session: AsyncSession, round_id: int) -> None:
    await session.execute(delete(PastOption).where(PastOption.round_id == round_id))


async def _latest_round(session: AsyncSession, club_id: int) -> int:
    query = select(func.max(PastOption.round_id)).where(PastOption.club_id == club_id)
    return await session.scalar(query) or 0


def _known(club_id: int) -> Select[KnownItem]:
    """Items as the club's channel knows them."""
    channel_id = select(Club.channel_id).where(Club.id == club_id).scalar_subquery()
    return select(KnownItem).where(KnownItem.holder_id == channel_id)


def _waiting(club_id: int, repeats: bool) -> list[ColumnElement[bool]]:
    wins = select(PastOption).where(
        PastOption.club_id == club_id,
        PastOption.item_id == BacklogEntry.item_id,
        PastOption.won,
        PastOption.round_id > func.coalesce(BacklogEntry.requested_after, 0),
    )
    return [BacklogEntry.club_id == club_id, true() if repeats else ~wins.exists()]
