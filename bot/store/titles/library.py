"""Reading a server's titles and ratings together with whose they are."""

from collections.abc import AsyncIterator, Collection, Sequence
from functools import cache
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Text, and_, bindparam, cast, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.members import Member
from bot.store.ratings import Rating
from bot.store.titles.items import ROWS_PER_TURN, Described, Item, KnownItem, in_turns

_RATINGS_PER_TURN = 2000
_IS_HOLDER = and_(Member.server_id == KnownItem.server_id, Member.id == KnownItem.holder_id)
_CITING = select(Member.id).where(Member.server_id == bindparam("server"), Member.cites)
_AS_TEXT = [
    cast(getattr(KnownItem, name), Text) for name in (*Described.__annotations__, "catalogue_id")
]


class _Queries:
    """Built once, since that takes longer than to run them on a small server."""

    def __init__(self, *only: ColumnElement[bool]) -> None:
        server = bindparam("server", type_=BigInteger)
        scope = Item.merged_into.is_(None), Item.server_id == server, Item.kind == bindparam("kind")
        holder, are_channels = KnownItem.holder_id, Member.id.is_(None)
        all_holders = func.aggregate_strings(cast(holder, Text), " ")
        alike = select(KnownItem.id, func.min(holder), all_holders, are_channels)
        alike = alike.join(Item).outerjoin(Member, _IS_HOLDER).where(*scope, *only)
        id_, first, *rest = alike.group_by(KnownItem.id, are_channels, *_AS_TEXT).subquery().c
        self.titles = select(KnownItem, *rest).where(KnownItem.id == id_, holder == first)

        ratings = select(Rating.item_id, Rating.member_id, Rating.stars, Rating.holder_id)
        self.ratings = ratings.join(Item).where(*scope, *only).order_by(Rating.at, Rating.round_id)


@cache
def _queries(*, of_a_few: bool) -> _Queries:
    return _Queries(Item.id.in_(bindparam("ids"))) if of_a_few else _Queries()


class Reader:
    """Queries on the items of one kind in one server: all of them, or a few."""

    def __init__(
        self, session: AsyncSession, server_id: int, kind: str, ids: Collection[int] | None = None
    ) -> None:
        self._session = session
        self._which = {"server": server_id, "kind": kind, "ids": list(ids or ())}
        self._queries = _queries(of_a_few=ids is not None)

    async def titles(self) -> AsyncIterator[tuple[KnownItem, list[int], bool]]:
        """Each way that an item is known, who knows it so, and whether those are channels."""
        async for some in in_turns(self._session, self._queries.titles, ROWS_PER_TURN, self._which):
            for known, holders, are_channels in some:
                yield known, list(map(int, holders.split())), are_channels

    def ratings(self) -> AsyncIterator[Sequence[Any]]:
        """Item, member, stars and holder, oldest first and some at a time."""
        return in_turns(self._session, self._queries.ratings, _RATINGS_PER_TURN, self._which)

    async def citing(self) -> frozenset[int]:
        return frozenset(await self._session.scalars(_CITING, self._which))


async def kinds(session: AsyncSession, server_id: int, holder_ids: Collection[int]) -> list[str]:
    """The kinds that these holders know items of, the commonest first."""
    query = select(KnownItem.kind).group_by(KnownItem.kind).order_by(-func.count(), KnownItem.kind)
    theirs = KnownItem.server_id == server_id, KnownItem.holder_id.in_(holder_ids)
    return list(await session.scalars(query.where(*theirs)))


async def kinds_in_use(session: AsyncSession, server_id: int, kinds: Collection[str]) -> list[str]:
    """Those of these kinds that the server has any item of, whoever may know it."""
    items = select(Item.id).where(Item.server_id == server_id).limit(1)
    return [kind for kind in kinds if await session.scalar(items.where(Item.kind == kind))]
