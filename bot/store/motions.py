"""Finding a club's motions."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.rounds import Round, Shape, State


async def questions(session: AsyncSession, club_id: int) -> dict[int, str]:
    """Those that have been counted, by round id, the latest first."""
    query = select(Round.id, Round.topic).where(
        Round.club_id == club_id, Round.shape == Shape.MOTION, Round.state == State.SETTLED
    )
    return dict(
        (await session.execute(query.order_by(Round.settled_at.desc(), Round.id.desc()))).all()
    )
