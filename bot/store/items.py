"""Items: the films, games and plans that are rated and picked."""

from collections.abc import Collection, Sequence

from sqlalchemy import Index, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.base import NEVER_REUSE_IDS, Base, Snowflake, goes_with


class Item(Base):
    """One thing, however many members and services name it."""

    __tablename__ = "items"
    __table_args__ = (Index(None, "server_id", "kind", "key"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    server_id: Mapped[Snowflake] = mapped_column(goes_with("servers"))
    kind: Mapped[str]
    title: Mapped[str]
    key: Mapped[str]
    """The normalised title."""
    year: Mapped[int | None]
    tags: Mapped[list[str]] = mapped_column(default=list)
    minutes: Mapped[int | None]
    min_players: Mapped[int | None]
    max_players: Mapped[int | None]
    link: Mapped[str | None]

    @property
    def players(self) -> tuple[int, int] | None:
        if self.min_players and self.max_players:
            return self.min_players, self.max_players
        return None


async def titled(
    session: AsyncSession, server_id: int, kind: str, keys: Collection[str]
) -> Sequence[Item]:
    query = select(Item).where(Item.server_id == server_id, Item.kind == kind, Item.key.in_(keys))
    return (await session.scalars(query)).all()


async def of_kind(session: AsyncSession, server_id: int, kind: str) -> Sequence[Item]:
    query = select(Item).where(Item.server_id == server_id, Item.kind == kind)
    return [item async for item in await session.stream_scalars(query)]
