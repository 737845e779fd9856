"""Where an item is on offer."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.rounds import Option, Round, State


async def open_rounds(session: AsyncSession, item_id: int) -> Sequence[Round]:
    query = select(Round).join(Option).where(Option.item_id == item_id, Round.state == State.OPEN)
    return (await session.scalars(query)).all()
