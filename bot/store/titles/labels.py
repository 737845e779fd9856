"""Queries for the words that go with ids."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.clubs import Club
from bot.store.rounds import Option, Round
from bot.store.titles.items import ROWS_PER_TURN, KnownItem, in_turns


async def rounds(session: AsyncSession, ids: Collection[int]) -> list[Any]:
    """The round's id, topic and opening, and the item's id and label, of each of their options."""
    query = select(Round.id, Round.topic, Round.opened_at, Option.item_id, Option.label)
    query, ordered, rows = query.outerjoin(Round.options), sorted(ids), list[Any]()
    for start in range(0, len(ordered), ROWS_PER_TURN):
        rows += await session.execute(
            query.where(Round.id.in_(ordered[start : start + ROWS_PER_TURN]))
        )
    return rows


async def clubs(session: AsyncSession, server_id: int) -> list[Any]:
    """The id, name and channel of each club."""
    query = select(Club.id, Club.name, Club.channel_id).where(Club.server_id == server_id)
    return list(await session.execute(query))


async def titles(session: AsyncSession, server_id: int, holder_ids: Collection[int]) -> list[Any]:
    """The holder, id, title and year of each item that these members and channels know."""
    query = select(KnownItem.holder_id, KnownItem.id, KnownItem.title, KnownItem.year)
    query = query.where(KnownItem.server_id == server_id, KnownItem.holder_id.in_(holder_ids))
    return [row async for some in in_turns(session, query) for row in some]
