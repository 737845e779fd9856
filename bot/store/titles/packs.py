"""Catalogue packs, which belong to the host and are shared by every server."""

from collections.abc import AsyncIterator, Collection, Sequence
from typing import Any

from sqlalchemy import Index, and_, bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.sources.identity import marks
from bot.sources.titles import Title
from bot.store.base import NEVER_REUSE_IDS, Base, goes_with
from bot.store.titles.items import Described, columns_of, in_turns


class InstalledPack(Base):
    """One edition of a pack. It never changes once it is ready."""

    __tablename__ = "packs"
    __table_args__ = (NEVER_REUSE_IDS,)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    kind: Mapped[str]
    digest: Mapped[str]
    title_count: Mapped[int]
    rating_count: Mapped[int]
    ratings: Mapped[bytes] = mapped_column(deferred=True, deferred_raiseload=True)
    """An array of rater, title's place and stars."""
    ready: Mapped[bool] = mapped_column(default=False)
    """False while it is being installed or removed."""


class PackTitle(Described, Base):
    """A title in a pack."""

    __tablename__ = "pack_titles"

    pack_id: Mapped[int] = mapped_column(goes_with("packs"), primary_key=True)
    place: Mapped[int] = mapped_column(primary_key=True)
    raters: Mapped[int]

    @property
    def id(self) -> str:
        return catalogue_id(self.pack_id, self.place)


class PackMark(Base):
    """An alias or a name that a pack's title is found by."""

    __tablename__ = "pack_marks"
    __table_args__ = (Index(None, "mark"),)

    pack_id: Mapped[int] = mapped_column(goes_with("packs"), primary_key=True)
    place: Mapped[int] = mapped_column(primary_key=True)
    mark: Mapped[str] = mapped_column(primary_key=True)


def catalogue_id(pack_id: int, place: int) -> str:
    """The colon keeps it apart from the id of any server's item."""
    return f"{pack_id}:{place}"


async def every(session: AsyncSession) -> Sequence[InstalledPack]:
    return (await session.scalars(select(InstalledPack).order_by(InstalledPack.name))).all()


_READY = select(InstalledPack.id).where(
    InstalledPack.kind == bindparam("kind"), InstalledPack.ready
)


async def ready_ids(session: AsyncSession, kind: str) -> tuple[int, ...]:
    return tuple(sorted(await session.scalars(_READY, {"kind": kind})))


async def marked(session: AsyncSession, kind: str, wanted: Collection[str]) -> Sequence[PackTitle]:
    if not (pack_ids := await ready_ids(session, kind)):
        return []
    found = select(PackMark.pack_id, PackMark.place).where(PackMark.mark.in_(wanted)).subquery()
    same = and_(found.c.pack_id == PackTitle.pack_id, found.c.place == PackTitle.place)
    titles = (await session.scalars(select(PackTitle).join(found, same))).unique()
    return [title for title in titles if title.pack_id in pack_ids]


async def title(session: AsyncSession, id_: str) -> PackTitle | None:
    return await session.get(PackTitle, tuple(map(int, id_.split(":"))))


async def titles(session: AsyncSession, pack_ids: Collection[int]) -> AsyncIterator[PackTitle]:
    query = select(PackTitle).where(PackTitle.pack_id.in_(pack_ids))
    async for some in in_turns(session, query):
        for (each,) in some:
            yield each


async def names(session: AsyncSession, pack_ids: Collection[int]) -> list[Any]:
    """The title, year and other names of each title, the most rated first."""
    query = select(PackTitle.title, PackTitle.year, PackTitle.other_names)
    query = query.where(PackTitle.pack_id.in_(pack_ids))
    query = query.order_by(PackTitle.raters.desc(), PackTitle.place)
    return [tuple(row) async for some in in_turns(session, query) for row in some]


async def ratings(session: AsyncSession, pack_ids: Collection[int]) -> dict[int, bytes]:
    query = select(InstalledPack.id, InstalledPack.ratings).where(InstalledPack.id.in_(pack_ids))
    return dict((await session.execute(query)).all())


async def add_titles(
    session: AsyncSession, pack_id: int, some: Sequence[tuple[int, Title, int]]
) -> None:
    """Add titles, each with its place and its number of raters."""
    rows = [
        {"pack_id": pack_id, "place": place, "raters": raters, **columns_of(each)}
        for place, each, raters in some
    ]
    await session.execute(insert(PackTitle).execution_options(render_nulls=True), rows)
    rows = [
        {"pack_id": pack_id, "place": place, "mark": mark}
        for place, each, _ in some
        for mark in marks(each)
    ]
    await session.execute(insert(PackMark), rows)


async def delete_titles(session: AsyncSession, pack_id: int, before_place: int) -> None:
    for model in (PackMark, PackTitle):
        await session.execute(
            delete(model).where(model.pack_id == pack_id, model.place < before_place)
        )
