"""Items: the films, games and plans that are rated and picked."""

from collections.abc import AsyncIterator, Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Index, Select, bindparam, delete, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column, orm_insert_sentinel
from sqlalchemy.orm.attributes import flag_modified

from bot.sources.identity import marks
from bot.sources.titles import Facts, Title, normalise
from bot.store.base import NEVER_REUSE_IDS, Base, Json, Snowflake, goes_with
from bot.store.database import upsert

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
        return span(self.min_players, self.max_players)

    def as_title(self) -> Title:
        return Title(
            self.title,
            self.year,
            tuple((source, id_) for source, id_ in self.aliases),
            tuple(self.other_names),
            Facts(tuple(self.tags), self.minutes, self.players, self.link),
        )


def span(fewest: int | None, most: int | None) -> tuple[int, int] | None:
    return (fewest, most) if fewest and most else None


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
    """One thing, with all that anyone has told of it. It is learnt from, and never shown."""

    __tablename__ = "items"
    __table_args__ = (Index(None, "server_id", "kind", "id"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    server_id: Mapped[Snowflake] = mapped_column(goes_with("servers"))
    kind: Mapped[str]
    catalogue_id: Mapped[str | None]
    """The same item in an installed pack."""
    merged_into: Mapped[int | None]
    """The item that its title has meant since an organiser said that they are one."""
    # Without it, SQLite would be sent new items one at a time.
    batch_place: Mapped[int] = orm_insert_sentinel()


class KnownItem(Described, Base):
    """An item as one member or one channel knows it: their spelling, their year, their facts."""

    __tablename__ = "known_items"
    __table_args__ = (
        Index(None, "server_id", "holder_id", "kind"),
        Index(None, "server_id", "look_ups_left"),
    )

    id: Mapped[int] = mapped_column(goes_with("items"), primary_key=True)
    holder_id: Mapped[Snowflake] = mapped_column(primary_key=True)
    """The member or the channel."""
    server_id: Mapped[Snowflake]
    kind: Mapped[str]
    key: Mapped[str]
    """The normalised title."""
    catalogue_id: Mapped[str | None]
    look_ups_left: Mapped[int] = mapped_column(default=0)
    """Above 0 while it waits to be looked up."""
    looked_up_at: Mapped[datetime | None]
    blurb: Mapped[Json | None]
    """The fields of a `Blurb`. It is shown with a pick, and never learnt from."""
    blurb_expires_at: Mapped[datetime | None]
    """Where its source limits how long it may be kept."""


class ItemMark(Base):
    """An alias or a name that an item is found by."""

    __tablename__ = "item_marks"
    __table_args__ = (Index(None, "server_id", "mark"),)

    item_id: Mapped[int] = mapped_column(goes_with("items"), primary_key=True)
    mark: Mapped[str] = mapped_column(primary_key=True)
    server_id: Mapped[Snowflake]


_WITH_MARKS = select(ItemMark.item_id).where(
    ItemMark.server_id == bindparam("server"), ItemMark.mark.in_(bindparam("marks"))
)
_MARKED = select(Item).where(Item.id.in_(_WITH_MARKS), Item.kind == bindparam("kind"))
_KNOWN = select(KnownItem).where(
    KnownItem.holder_id == bindparam("holder"), KnownItem.id.in_(bindparam("items"))
)
_ADD, _ADD_KNOWN = insert(Item).returning(Item.id, sort_by_parameter_order=True), insert(KnownItem)


async def marked(
    session: AsyncSession, server_id: int, kind: str, wanted: Collection[str]
) -> list[Item]:
    which = {"server": server_id, "kind": kind, "marks": list(wanted)}
    found = set(await session.scalars(_MARKED, which))
    if kept := [item.merged_into for item in found if item.merged_into]:
        found.update(await session.scalars(select(Item).where(Item.id.in_(kept))))
    return sorted(found, key=lambda item: item.id)


async def known(
    session: AsyncSession, holder_id: int, item_ids: Collection[int]
) -> Sequence[KnownItem]:
    which = {"holder": holder_id, "items": list(item_ids)}
    return (await session.scalars(_KNOWN, which)).all() if item_ids else []


async def add(
    session: AsyncSession, server_id: int, kind: str, titles: Sequence[tuple[Title, str | None]]
) -> Sequence[int]:
    """Store new items with their catalogue ids, as plain rows: models would take twice as long."""
    whose = {"server_id": server_id, "kind": kind}
    rows = [columns_of(title) | whose | {"catalogue_id": listed} for title, listed in titles]
    return (await (await session.connection()).scalars(_ADD, rows)).all() if rows else []


async def add_known(
    session: AsyncSession,
    server_id: int,
    kind: str,
    holder_id: int,
    titles: Mapping[int, tuple[Title, str | None]],
) -> None:
    """The same for what a holder knows of some items, by their ids."""
    whose = {"server_id": server_id, "kind": kind, "holder_id": holder_id}
    rows = [
        {**columns_of(title), **whose, "id": id_, "key": normalise(title.name), "catalogue_id": to}
        for id_, (title, to) in titles.items()
    ]
    if rows:
        await (await session.connection()).execute(_ADD_KNOWN, rows)


async def save(session: AsyncSession, titles: Iterable[tuple[Item | KnownItem, Title]]) -> None:
    """Store fuller titles, in a fixed number of statements."""
    new_marks = []
    for item, title in titles:
        new_marks.append((item, marks(title) - marks(item.as_title())))
        values = columns_of(title) | {"catalogue_id": item.catalogue_id}
        if isinstance(item, KnownItem):
            values["key"] = normalise(title.name)
        for name, value in values.items():
            setattr(item, name, value)
            flag_modified(item, name)  # Only updates of the same columns are sent together.
    await session.flush()
    await mark(session, new_marks)


async def mark(session: AsyncSession, marked: Iterable[tuple[Item | KnownItem, set[str]]]) -> None:
    """Let items be found by these marks too."""
    rows = [
        {"item_id": item.id, "server_id": item.server_id, "mark": each}
        for item, some in marked
        for each in some
    ]
    if rows:
        statement = upsert(session, ItemMark).on_conflict_do_nothing()
        await (await session.connection()).execute(statement, rows)


async def of_kind(session: AsyncSession, server_id: int, kind: str) -> AsyncIterator[Item]:
    query = select(Item).where(Item.server_id == server_id, Item.kind == kind)
    async for some in in_turns(session, query.where(Item.merged_into.is_(None))):
        for (item,) in some:
            yield item


async def holdings(session: AsyncSession, server_id: int) -> list[tuple[int, str]]:
    """Each holder, with each kind that it knows items of."""
    query = select(KnownItem.holder_id, KnownItem.kind).where(KnownItem.server_id == server_id)
    return [(holder_id, kind) for holder_id, kind in await session.execute(query.distinct())]


async def after(
    session: AsyncSession, server_id: int, holder_id: int, kind: str, item_id: int, most: int
) -> Sequence[KnownItem]:
    query = select(KnownItem).where(KnownItem.server_id == server_id, KnownItem.kind == kind)
    query = query.where(KnownItem.holder_id == holder_id, KnownItem.id > item_id)
    return (await session.scalars(query.order_by(KnownItem.id).limit(most))).all()


async def next_to_look_up(session: AsyncSession, server_id: int) -> KnownItem | None:
    query = select(KnownItem).where(KnownItem.server_id == server_id, KnownItem.look_ups_left > 0)
    order = KnownItem.look_ups_left.desc(), KnownItem.id.desc()
    return await session.scalar(query.order_by(*order).limit(1))


async def stop_looking_up(session: AsyncSession, server_id: int, kind: str) -> None:
    queued = (KnownItem.server_id == server_id, KnownItem.kind == kind, KnownItem.look_ups_left > 0)
    await session.execute(update(KnownItem).where(*queued).values(look_ups_left=0))


async def delete_unused(session: AsyncSession, holder_id: int, item_ids: Sequence[int]) -> None:
    """Let a holder forget those of these items that it has no rating, round or list of.

    An item that nobody knows any more goes too.
    """
    tables = Base.metadata.tables
    clubs = select(tables["clubs"].c.id).where(tables["clubs"].c.channel_id == holder_id)
    uses = [
        exists().where(
            table.c.item_id == KnownItem.id,
            table.c.holder_id == holder_id
            if "holder_id" in table.c
            else table.c.club_id.in_(clubs),
        )
        for table in tables.values()
        if "item_id" in table.c and {"holder_id", "club_id"} & set(table.c.keys())
    ]
    for start in range(0, len(item_ids), ROWS_PER_TURN):
        some = item_ids[start : start + ROWS_PER_TURN]
        theirs = KnownItem.holder_id == holder_id, KnownItem.id.in_(some)
        for doomed in (
            delete(KnownItem).where(*theirs, *(~use for use in uses)),
            delete(Item).where(Item.id.in_(some), ~exists().where(KnownItem.id == Item.id)),
        ):
            await session.execute(doomed.execution_options(synchronize_session=False))


async def in_turns(
    session: AsyncSession,
    query: Select[*tuple[Any, ...]],
    rows: int = ROWS_PER_TURN,
    values: Mapping[str, object] | None = None,
) -> AsyncIterator[Sequence[Any]]:
    """A long result, a few rows at a time."""
    result = await session.stream(query, values, execution_options={"yield_per": rows})
    async for some in result.partitions():
        yield some
