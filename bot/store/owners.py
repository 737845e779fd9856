"""Who owns what in a club's backlog."""

from collections.abc import Collection

from sqlalchemy import delete, literal, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.backlog import BacklogEntry, Nomination, of_member_and_entry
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


async def share(session: AsyncSession, old: int, new: int, club_id: int | None = None) -> None:
    """Before two entries become one, let the owners of the old own the new."""
    has_new = select(BacklogEntry.club_id).where(BacklogEntry.item_id == new)
    if club_id:
        has_new = has_new.where(BacklogEntry.club_id == club_id)
    rows = select(Copy.club_id, literal(new), Copy.member_id, Copy.server_id)
    rows = rows.where(Copy.item_id == old, Copy.club_id.in_(has_new))
    copy = upsert(session, Copy).from_select(["club_id", "item_id", "member_id", "server_id"], rows)
    await session.execute(copy.on_conflict_do_nothing())


async def remove(
    session: AsyncSession, club_id: int, member_id: int, item_ids: Collection[int] | None = None
) -> set[int]:
    """Delete these of a member's copies, or all, and return their items."""
    gone = delete(Copy).where(Copy.club_id == club_id, Copy.member_id == member_id)
    if item_ids is not None:
        gone = gone.where(Copy.item_id.in_(item_ids))
    return set(await session.scalars(gone.returning(Copy.item_id)))


async def withdraw(session: AsyncSession, club_id: int, member_id: int) -> None:
    """Delete a member's copies, and the entries that they added or owned and nobody else owns."""
    added, owned = (
        select(table.item_id).where(table.club_id == club_id, table.member_id == member_id)
        for table in (Nomination, Copy)
    )
    others = select(Copy.item_id).where(Copy.club_id == club_id, Copy.member_id != member_id)
    item_id = BacklogEntry.item_id
    theirs = (item_id.in_(added) | item_id.in_(owned)) & item_id.not_in(others)
    await session.execute(delete(BacklogEntry).where(BacklogEntry.club_id == club_id, theirs))
    await remove(session, club_id, member_id)
