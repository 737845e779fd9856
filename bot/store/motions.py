"""Finding a club's motions."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.base import Json
from bot.store.rounds import Proposal, Round, Shape, State

IS_ON_RECORD = (Round.shape == Shape.MOTION) & (
    Round.state.in_([State.SETTLED, State.UNDONE]) | Round.unanswered
)
"""It was counted, or lacked a quorum."""


async def questions(session: AsyncSession, club_id: int) -> dict[int, str]:
    """Those on record, by round id, the latest first."""
    query = select(Round.id, Round.topic).where(Round.club_id == club_id, IS_ON_RECORD)
    return dict((await session.execute(query.order_by(Round.id.desc()))).all())


async def results(session: AsyncSession, round_ids: Collection[int]) -> dict[int, Json]:
    """The stored result of each of these motions that was counted."""
    query = select(Proposal.round_id, Proposal.facts).where(Proposal.round_id.in_(round_ids))
    return dict((await session.execute(query)).all()) if round_ids else {}
