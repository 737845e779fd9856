"""Lasting ratings, which are apart from the answers given in a round."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, bindparam, delete, func, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.base import Base, Snowflake, goes_with, goes_with_member
from bot.store.database import upsert
from bot.store.titles.items import Item

NO_ROUND = 0
_ROWS_PER_TURN = 2000


class Rating(Base):
    """A member's stars for an item.

    Feedback is a row of its own and the latest row counts, so undoing a round brings back the
    rating from before it.
    """

    __tablename__ = "ratings"
    __table_args__ = (goes_with_member(),)

    server_id: Mapped[Snowflake] = mapped_column(primary_key=True)
    member_id: Mapped[Snowflake] = mapped_column(primary_key=True)
    item_id: Mapped[int] = mapped_column(goes_with("items"), primary_key=True, index=True)
    round_id: Mapped[int] = mapped_column(primary_key=True, default=NO_ROUND, index=True)
    """The round that this is feedback on. The rating outlives the round."""
    holder_id: Mapped[Snowflake]
    """Whose title was rated: the member's own, or a channel's, whose secret it then shares."""
    stars: Mapped[float]
    imported: Mapped[float | None]
    """What the member's last file said, even if they have corrected it since."""
    by_reaction: Mapped[bool] = mapped_column(default=False)
    at: Mapped[datetime]


class Given(NamedTuple):
    """A member's latest stars for an item, and what their last file said of it."""

    stars: float
    at: datetime
    imported: float | None


_STARS = select(Rating.member_id, Rating.item_id, Rating.stars).order_by(Rating.at, Rating.round_id)
_OF_KIND = _STARS.join(Item).where(
    Item.server_id == bindparam("server"), Item.kind == bindparam("kind")
)
_OF_ITEMS = _STARS.where(
    Rating.item_id.in_(bindparam("items")), Rating.member_id.in_(bindparam("members"))
)
_FELT = (
    select(Rating.round_id, Rating.member_id, func.avg(Rating.stars))
    .where(Rating.round_id.in_(bindparam("rounds")))
    .group_by(Rating.round_id, Rating.member_id)
)


async def of_kind(session: AsyncSession, server_id: int, kind: str) -> dict[str, dict[str, float]]:
    return await _by_member(session, _OF_KIND, server=server_id, kind=kind)


async def of_items(
    session: AsyncSession, item_ids: Collection[int], member_ids: Collection[int]
) -> dict[str, dict[str, float]]:
    return await _by_member(session, _OF_ITEMS, items=list(item_ids), members=list(member_ids))


async def given(
    session: AsyncSession, server_id: int, member_id: int, item_ids: Collection[int]
) -> dict[int, Given]:
    """The ratings that count, by item."""
    query = select(Rating.item_id, Rating.stars, Rating.at, Rating.imported).where(
        *_whose(server_id, member_id), Rating.item_id.in_(item_ids)
    )
    found: dict[int, Given] = {}
    for item_id, stars, at, imported in await session.execute(
        query.order_by(Rating.at, Rating.round_id)
    ):
        found[item_id] = Given(
            stars, at, imported or (item_id in found and found[item_id].imported) or None
        )
    return found


async def count(session: AsyncSession, server_id: int, member_id: int) -> int:
    """How many items a member has rated."""
    query = select(func.count(Rating.item_id.distinct())).where(*_whose(server_id, member_id))
    return await session.scalar(query) or 0


async def save(
    session: AsyncSession,
    server_id: int,
    member_id: int,
    holder_id: int,
    given: Mapping[int, Given],
) -> None:
    """Set ratings that belong to no round."""
    whose = {"server_id": server_id, "member_id": member_id, "holder_id": holder_id}
    statement = upsert(session, Rating)
    await (await session.connection()).execute(
        statement.on_conflict_do_update(
            index_elements=["server_id", "member_id", "item_id", "round_id"],
            set_={name: statement.excluded[name] for name in ("holder_id", *Given._fields)},
        ),
        [whose | {"item_id": item_id} | each._asdict() for item_id, each in given.items()],
    )


async def take_back(session: AsyncSession, server_id: int, member_id: int, item_id: int) -> None:
    await session.execute(
        delete(Rating).where(*_whose(server_id, member_id), Rating.item_id == item_id)
    )


async def feedback_on(session: AsyncSession, round_id: int) -> Sequence[Rating]:
    return (await session.scalars(select(Rating).where(Rating.round_id == round_id))).all()


async def felt(session: AsyncSession, round_ids: Collection[int]) -> dict[int, dict[str, float]]:
    """Each member's feedback on each of these rounds, averaged over its picks."""
    stars: dict[int, dict[str, float]] = {}
    rows = await session.execute(_FELT, {"rounds": list(round_ids)}) if round_ids else ()
    for round_id, member_id, mean in rows:
        stars.setdefault(round_id, {})[str(member_id)] = mean
    return stars


async def exist(
    session: AsyncSession, server_id: int, kind: str, member_id: int | None = None
) -> bool:
    # Starting from the items spares a kind with no ratings a walk through those of all others.
    whose = _whose(server_id, member_id) if member_id else []
    is_rated = select(Rating).where(Rating.item_id == Item.id, *whose).exists()
    query = select(Item.id).where(Item.server_id == server_id, Item.kind == kind, is_rated)
    return await session.scalar(query.limit(1)) is not None


def _whose(server_id: int, member_id: int) -> list[ColumnElement[bool]]:
    return [Rating.server_id == server_id, Rating.member_id == member_id]


async def _by_member(
    session: AsyncSession, query: Select[int, int, float], **which: object
) -> dict[str, dict[str, float]]:
    """Stars by member and item, with ids as the engine takes them."""
    stars: dict[str, dict[str, float]] = {}
    result = await session.stream(query, which)
    async for rows in result.partitions(_ROWS_PER_TURN):
        for member_id, item_id, value in rows:
            stars.setdefault(str(member_id), {})[str(item_id)] = value
    return stars
