"""Reading a server's titles and ratings together with whose they are."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Select, Text, and_, cast, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.members import Member
from bot.store.ratings import Rating
from bot.store.titles.items import Described, Item, KnownItem, in_turns

_ROWS_PER_TURN = 2000
_IS_HOLDER = and_(Member.server_id == KnownItem.server_id, Member.id == KnownItem.holder_id)
_AS_TEXT = [
    cast(getattr(KnownItem, name), Text) for name in (*Described.__annotations__, "catalogue_id")
]


class Reader:
    """Queries on the items of one kind in one server: all of them, or a few."""

    def __init__(
        self, session: AsyncSession, server_id: int, kind: str, ids: Collection[int] | None = None
    ) -> None:
        self._session = session
        self._server_id = server_id
        self._scope: list[ColumnElement[bool]] = [
            Item.merged_into.is_(None),
            Item.server_id == server_id,
            Item.kind == kind,
            *([] if ids is None else [Item.id.in_(ids)]),
        ]

    async def held_by(self, member_id: int, only: Collection[int] = ()) -> list[KnownItem]:
        query = self._theirs(member_id)
        query = query.where(KnownItem.id.in_(only)) if only else query
        return [row[0] for row in await self._rows(query)]

    async def digests(self, member_id: int) -> dict[int, int]:
        """For each item that they hold, a hash of its title. It costs a fifth of `held_by`."""
        query = self._theirs(member_id).with_only_columns(KnownItem.id, *_AS_TEXT)
        return {row[0]: hash(row) for row in await self._rows(query, _ROWS_PER_TURN)}

    async def held_by_channels(self) -> list[KnownItem]:
        query = self._known().outerjoin(Member, _IS_HOLDER).where(Member.id.is_(None))
        return [row[0] for row in await self._rows(query.order_by(KnownItem.holder_id))]

    async def held_by_members(self) -> list[KnownItem]:
        """For each item, the fullest among those who allow citing, and among those who do not."""
        fullest = func.row_number().over(
            partition_by=(KnownItem.id, Member.cites),
            order_by=(KnownItem.minutes.is_(None), KnownItem.holder_id),
        )
        ranked = self._known().with_only_columns(KnownItem.id, KnownItem.holder_id, fullest)
        id_, holder_id, rank = ranked.join(Member, _IS_HOLDER).subquery().c
        query = select(KnownItem).where(KnownItem.id == id_, KnownItem.holder_id == holder_id)
        return [row[0] for row in await self._rows(query.where(rank == 1))]

    async def ratings(self, member_id: int | None = None) -> list[tuple[int, int, float, int]]:
        """Member, item, stars and holder, oldest first."""
        query = select(Rating.member_id, Rating.item_id, Rating.stars, Rating.holder_id)
        query = query.join(Item).where(*self._scope).order_by(Rating.at, Rating.round_id)
        if member_id:
            query = query.where(Rating.server_id == self._server_id, Rating.member_id == member_id)
        return await self._rows(query, _ROWS_PER_TURN)

    async def citing(self) -> frozenset[int]:
        query = select(Member.id).where(Member.server_id == self._server_id, Member.cites)
        return frozenset(await self._session.scalars(query))

    def _theirs(self, member_id: int) -> Select[KnownItem]:
        mine = KnownItem.server_id == self._server_id, KnownItem.holder_id == member_id
        return self._known().where(*mine)

    def _known(self) -> Select[KnownItem]:
        return select(KnownItem).join(Item).where(*self._scope)

    async def _rows(self, query: Select[*tuple[Any, ...]], *rows: int) -> list[Any]:
        return [tuple(row) async for some in in_turns(self._session, query, *rows) for row in some]


async def kinds(session: AsyncSession, server_id: int, holder_ids: Collection[int]) -> list[str]:
    """The kinds that these holders know items of, the commonest first."""
    query = select(KnownItem.kind).group_by(KnownItem.kind).order_by(-func.count(), KnownItem.kind)
    theirs = KnownItem.server_id == server_id, KnownItem.holder_id.in_(holder_ids)
    return list(await session.scalars(query.where(*theirs)))


async def kinds_in_use(session: AsyncSession, server_id: int, kinds: Collection[str]) -> list[str]:
    """Those of these kinds that the server has any item of, whoever may know it."""
    items = select(Item.id).where(Item.server_id == server_id).limit(1)
    return [kind for kind in kinds if await session.scalar(items.where(Item.kind == kind))]
