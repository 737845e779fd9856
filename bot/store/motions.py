"""Finding a club's motions."""

from sqlalchemy import or_, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.rounds import Round, Shape, State


async def questions(session: AsyncSession, club_id: int) -> dict[int, str]:
    """Those that were counted or lacked a quorum, by round id, the latest first."""
    query = select(Round.id, Round.topic).where(
        Round.club_id == club_id,
        Round.shape == Shape.MOTION,
        or_(Round.state.in_([State.SETTLED, State.UNDONE]), Round.unanswered),
    )
    return dict((await session.execute(query.order_by(Round.id.desc()))).all())
