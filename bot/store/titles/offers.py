"""Where an item is on offer."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.rounds import Option, Round, State


async def open_rounds(session: AsyncSession, item_id: int) -> Sequence[Round]:
    query = select(Round).join(Option).where(Option.item_id == item_id, Round.state == State.OPEN)
    return (await session.scalars(query)).all()


async def just_closed(session: AsyncSession, item_id: int, since: datetime) -> Sequence[int]:
    """The ids of the rounds whose proposal or fresh result may show the item."""
    is_read = (Round.state == State.PROPOSED) | (Round.settled_at > since)
    query = select(Round.id).join(Option).where(Option.item_id == item_id, is_read)
    return (await session.scalars(query)).all()
