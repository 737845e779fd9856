"""Items: the films, games and plans that are rated and picked."""

from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Index, Select, delete, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column, orm_insert_sentinel
from sqlalchemy.orm.attributes import flag_modified

from bot.sources.identity import marks
from bot.sources.titles import Facts, Title, normalise
from bot.store.base import NEVER_REUSE_IDS, Base, Snowflake, goes_with

ROWS_PER_TURN = 500
"""How many rows are handled before the event loop gets a turn."""


class Described:
    """The columns that hold a `Title`."""

    title: Mapped[str]
    year: Mapped[int | None]
    aliases: Mapped[list[list[str]]] = mapped_column(JSON, default=list)
    other_names: Mapped[list[str]] = mapped_column(default=list)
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

    def as_title(self) -> Title:
        return Title(
            self.title,
            self.year,
            tuple((source, id_) for source, id_ in self.aliases),
            tuple(self.other_names),
            Facts(tuple(self.tags), self.minutes, self.players, self.link),
        )


def columns_of(title: Title) -> dict[str, Any]:
    fewest, most = title.facts.players or (None, None)
    return {
        "title": title.name,
        "year": title.year,
        "aliases": list(map(list, title.aliases)),
        "other_names": list(title.other_names),
        "tags": list(title.facts.tags),
        "minutes": title.facts.minutes,
        "min_players": fewest,
        "max_players": most,
        "link": title.facts.link,
    }


class Item(Described, Base):
    """One thing, however many members and services name it."""

    __tablename__ = "items"
    __table_args__ = (
        Index(None, "server_id", "kind", "id"),
        Index(None, "server_id", "look_ups_left"),
        NEVER_REUSE_IDS,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    server_id: Mapped[Snowflake] = mapped_column(goes_with("servers"))
    kind: Mapped[str]
    key: Mapped[str]
    """The normalised title."""
    catalogue_id: Mapped[str | None]
    """The same item in an installed pack."""
    look_ups_left: Mapped[int] = mapped_column(default=0)
    """Above 0 while it waits to be looked up."""
    looked_up_at: Mapped[datetime | None]
    # Without it, SQLite would be sent new items one at a time.
    batch_place: Mapped[int] = orm_insert_sentinel()


class ItemMark(Base):
    """An alias or a name that an item is found by."""

    __tablename__ = "item_marks"
    __table_args__ = (Index(None, "server_id", "mark"),)

    item_id: Mapped[int] = mapped_column(goes_with("items"), primary_key=True)
    mark: Mapped[str] = mapped_column(primary_key=True)
    server_id: Mapped[Snowflake]


async def marked(
    session: AsyncSession, server_id: int, kind: str, wanted: Collection[str]
) -> list[Item]:
    ids = select(ItemMark.item_id).where(ItemMark.server_id == server_id, ItemMark.mark.in_(wanted))
    found = await session.scalars(select(Item).where(Item.id.in_(ids), Item.kind == kind))
    return sorted(found, key=lambda item: item.id)


async def save(session: AsyncSession, titles: Iterable[tuple[Item, Title]]) -> None:
    """Store new or fuller titles, in a fixed number of statements."""
    new_marks = []
    for item, title in titles:
        known = marks(item.as_title()) if item.id else set()
        new_marks += [(item, mark) for mark in marks(title) - known]
        values, is_stored = columns_of(title) | {"catalogue_id": item.catalogue_id}, bool(known)
        for name, value in values.items():
            setattr(item, name, value)
            if is_stored:  # Only updates of the same columns are sent together.
                flag_modified(item, name)
        item.key = normalise(title.name)
        session.add(item)
    await session.flush()
    rows = [{"item_id": i.id, "server_id": i.server_id, "mark": mark} for i, mark in new_marks]
    if rows:
        await (await session.connection()).execute(insert(ItemMark), rows)


async def of_kind(session: AsyncSession, server_id: int, kind: str) -> AsyncIterator[Item]:
    query = select(Item).where(Item.server_id == server_id, Item.kind == kind)
    async for some in in_turns(session, query):
        for (item,) in some:
            yield item


async def names(session: AsyncSession, server_id: int, kind: str) -> list[Any]:
    """The title, year and other names of each item, newest first."""
    query = select(Item.title, Item.year, Item.other_names).order_by(Item.id.desc())
    query = query.where(Item.server_id == server_id, Item.kind == kind)
    return [tuple(row) async for some in in_turns(session, query) for row in some]


async def after(
    session: AsyncSession, server_id: int, kind: str, item_id: int, most: int
) -> Sequence[Item]:
    query = select(Item).where(Item.server_id == server_id, Item.kind == kind, Item.id > item_id)
    return (await session.scalars(query.order_by(Item.id).limit(most))).all()


async def kinds(session: AsyncSession, server_id: int) -> list[str]:
    query = select(Item.kind).where(Item.server_id == server_id).distinct()
    return list(await session.scalars(query))


async def latest_kind(session: AsyncSession, server_id: int, kinds: Iterable[str]) -> str | None:
    """Which of these kinds the server's newest item has."""
    query = select(Item.kind).where(Item.server_id == server_id, Item.kind.in_(list(kinds)))
    return await session.scalar(query.order_by(Item.id.desc()).limit(1))


async def next_to_look_up(session: AsyncSession, server_id: int) -> Item | None:
    query = select(Item).where(Item.server_id == server_id, Item.look_ups_left > 0)
    return await session.scalar(query.order_by(Item.look_ups_left.desc(), Item.id.desc()).limit(1))


async def stop_looking_up(session: AsyncSession, server_id: int, kind: str) -> None:
    queued = (Item.server_id == server_id, Item.kind == kind, Item.look_ups_left > 0)
    await session.execute(update(Item).where(*queued).values(look_ups_left=0))


async def delete_unused(session: AsyncSession, item_ids: Sequence[int]) -> None:
    """Delete those of these items that no rating, round or list refers to."""
    unused = [
        ~exists().where(key.parent == Item.id)
        for table in Base.metadata.tables.values()
        for key in table.foreign_keys
        if key.target_fullname == "items.id" and table is not ItemMark.__table__
    ]
    for start in range(0, len(item_ids), ROWS_PER_TURN):
        doomed = delete(Item).where(Item.id.in_(item_ids[start : start + ROWS_PER_TURN]), *unused)
        await session.execute(doomed.execution_options(synchronize_session=False))


async def in_turns(
    session: AsyncSession, query: Select[*tuple[Any, ...]], rows: int = ROWS_PER_TURN
) -> AsyncIterator[Sequence[Any]]:
    """A long result, a few rows at a time."""
    result = await session.stream(query.execution_options(yield_per=rows))
    async for some in result.partitions():
        yield some
