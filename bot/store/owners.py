"""Who owns what in a club's backlog."""

from collections.abc import Collection

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.backlog import of_member_and_entry
from bot.store.base import Base, Snowflake
from bot.store.database import upsert


class Copy(Base):
    """A member's own copy of an entry, which they can bring along."""

    __tablename__ = "copies"
    __table_args__ = of_member_and_entry()

    club_id: Mapped[int] = mapped_column(primary_key=True)
    item_id: Mapped[int] = mapped_column(primary_key=True)
    member_id: Mapped[Snowflake] = mapped_column(primary_key=True)
    server_id: Mapped[Snowflake]


async def by_item(
    session: AsyncSession, club_id: int, item_ids: Collection[int] | None = None
) -> dict[int, list[int]]:
    """The owners of each entry that has any."""
    query = select(Copy.item_id, Copy.member_id).where(Copy.club_id == club_id)
    if item_ids is not None:
        query = query.where(Copy.item_id.in_(item_ids))
    found: dict[int, list[int]] = {}
    for item_id, member_id in await session.execute(query.order_by(Copy.member_id)):
        found.setdefault(item_id, []).append(member_id)
    return found


async def add(
    session: AsyncSession, club_id: int, item_ids: Collection[int], by: tuple[int, int]
) -> None:
    """`by` is a server's id and a member's."""
    owner = {"club_id": club_id, "server_id": by[0], "member_id": by[1]}
    if rows := [owner | {"item_id": item_id} for item_id in item_ids]:
        await session.execute(upsert(session, Copy).on_conflict_do_nothing(), rows)


async def remove(
    session: AsyncSession, club_id: int, member_id: int, item_ids: Collection[int] | None = None
) -> set[int]:
    """Delete these of a member's copies, or all, and return their items."""
    gone = delete(Copy).where(Copy.club_id == club_id, Copy.member_id == member_id)
    if item_ids is not None:
        gone = gone.where(Copy.item_id.in_(item_ids))
    return set(await session.scalars(gone.returning(Copy.item_id)))
