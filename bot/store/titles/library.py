"""Reading a server's titles and ratings together with whose they are."""

from collections.abc import Collection
from functools import cache
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Select, Text, and_, bindparam, cast, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.members import Member
from bot.store.ratings import Rating
from bot.store.titles.items import ROWS_PER_TURN, Described, Item, KnownItem, in_turns

_ROWS_PER_TURN = 2000
_IS_HOLDER = and_(Member.server_id == KnownItem.server_id, Member.id == KnownItem.holder_id)
_CITING = select(Member.id).where(Member.server_id == bindparam("server"), Member.cites)
_AS_TEXT = [
    cast(getattr(KnownItem, name), Text) for name in (*Described.__annotations__, "catalogue_id")
]


class _Queries:
    """Built once, since that takes longer than to run them on a small server."""

    def __init__(self, *only: ColumnElement[bool]) -> None:
        server, member = (
            bindparam("server", type_=BigInteger),
            bindparam("member", type_=BigInteger),
        )
        scope = Item.merged_into.is_(None), Item.server_id == server, Item.kind == bindparam("kind")
        known = select(KnownItem).join(Item).where(*scope, *only)
        self.held_by = known.where(KnownItem.server_id == server, KnownItem.holder_id == member)
        self.digests = self.held_by.with_only_columns(KnownItem.id, *_AS_TEXT)
        by_channels = known.outerjoin(Member, _IS_HOLDER).where(Member.id.is_(None))
        self.by_channels = by_channels.order_by(KnownItem.holder_id)

        fullest = func.row_number().over(
            partition_by=(KnownItem.id, Member.cites),
            order_by=(KnownItem.minutes.is_(None), KnownItem.holder_id),
        )
        ranked = known.with_only_columns(KnownItem.id, KnownItem.holder_id, fullest)
        id_, holder_id, rank = ranked.join(Member, _IS_HOLDER).subquery().c
        self.by_members = select(KnownItem).where(
            KnownItem.id == id_, KnownItem.holder_id == holder_id, rank == 1
        )

        ratings = select(Rating.member_id, Rating.item_id, Rating.stars, Rating.holder_id)
        self.ratings = ratings.join(Item).where(*scope, *only).order_by(Rating.at, Rating.round_id)
        self.rated_by = self.ratings.where(Rating.server_id == server, Rating.member_id == member)


@cache
def _queries(*, of_a_few: bool) -> _Queries:
    return _Queries(Item.id.in_(bindparam("ids"))) if of_a_few else _Queries()


class Reader:
    """Queries on the items of one kind in one server: all of them, or a few."""

    def __init__(
        self, session: AsyncSession, server_id: int, kind: str, ids: Collection[int] | None = None
    ) -> None:
        self._session = session
        self._server_id = server_id
        self._kind = kind
        self._ids = list(ids or ())
        self._queries = _queries(of_a_few=ids is not None)

    def of(self, ids: Collection[int]) -> "Reader":
        return Reader(self._session, self._server_id, self._kind, ids)

    async def held_by(self, member_id: int) -> list[KnownItem]:
        return [row[0] for row in await self._rows(self._queries.held_by, member_id)]

    async def digests(self, member_id: int) -> dict[int, int]:
        """For each item that they hold, a hash of its title. It costs a fifth of `held_by`."""
        rows = await self._rows(self._queries.digests, member_id, _ROWS_PER_TURN)
        return {row[0]: hash(row) for row in rows}

    async def held_by_channels(self) -> list[KnownItem]:
        return [row[0] for row in await self._rows(self._queries.by_channels)]

    async def held_by_members(self) -> list[KnownItem]:
        """For each item, the fullest among those who allow citing, and among those who do not."""
        return [row[0] for row in await self._rows(self._queries.by_members)]

    async def ratings(self, member_id: int | None = None) -> list[tuple[int, int, float, int]]:
        """Member, item, stars and holder, oldest first."""
        query = self._queries.rated_by if member_id else self._queries.ratings
        return await self._rows(query, member_id, _ROWS_PER_TURN)

    async def citing(self) -> frozenset[int]:
        return frozenset(await self._session.scalars(_CITING, {"server": self._server_id}))

    async def _rows(
        self,
        query: Select[*tuple[Any, ...]],
        member_id: int | None = None,
        rows: int = ROWS_PER_TURN,
    ) -> list[Any]:
        which = {
            "server": self._server_id,
            "kind": self._kind,
            "member": member_id,
            "ids": self._ids,
        }
        return [
            tuple(row) async for some in in_turns(self._session, query, rows, which) for row in some
        ]


async def kinds(session: AsyncSession, server_id: int, holder_ids: Collection[int]) -> list[str]:
    """The kinds that these holders know items of, the commonest first."""
    query = select(KnownItem.kind).group_by(KnownItem.kind).order_by(-func.count(), KnownItem.kind)
    theirs = KnownItem.server_id == server_id, KnownItem.holder_id.in_(holder_ids)
    return list(await session.scalars(query.where(*theirs)))


async def kinds_in_use(session: AsyncSession, server_id: int, kinds: Collection[str]) -> list[str]:
    """Those of these kinds that the server has any item of, whoever may know it."""
    items = select(Item.id).where(Item.server_id == server_id).limit(1)
    return [kind for kind in kinds if await session.scalar(items.where(Item.kind == kind))]
