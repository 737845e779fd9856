"""Queries for what has been kept long enough."""

from datetime import datetime

from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.due import Shards
from bot.store.ledgers import LedgerLine
from bot.store.members import Draft
from bot.store.rounds import LIVE, Round
from bot.store.servers import Server
from bot.store.titles.items import KnownItem


async def removal_marks(session: AsyncSession, shards: Shards) -> dict[int, bool]:
    query = select(Server.id, Server.removed_at).where(shards.hold(Server.id))
    return {id_: removed_at is not None for id_, removed_at in await session.execute(query)}


async def delete_drafts(session: AsyncSession, server_id: int, before: datetime) -> None:
    await session.execute(
        delete(Draft).where(Draft.server_id == server_id, Draft.made_at <= before)
    )


async def has_drafts(session: AsyncSession, server_id: int) -> bool:
    return await session.scalar(select(Draft.id).where(Draft.server_id == server_id)) is not None


async def delete_blurbs(session: AsyncSession, server_id: int, now: datetime) -> datetime | None:
    """Delete those that have expired, and return when the next one will."""
    here, expires_at = KnownItem.server_id == server_id, KnownItem.blurb_expires_at
    expired = update(KnownItem).where(here, expires_at <= now)
    await session.execute(expired.values(blurb=None, blurb_expires_at=None))
    return await session.scalar(select(func.min(expires_at)).where(here))


async def rounds_reaching(session: AsyncSession, server_id: int, after: datetime) -> list[int]:
    """The rounds that are live, or that close or were settled after a time."""
    later = Round.state.in_(LIVE) | (Round.closes_at > after) | (Round.settled_at > after)
    return list(await session.scalars(select(Round.id).where(Round.server_id == server_id, later)))


async def delete_rounds(session: AsyncSession, server_id: int, before: datetime) -> None:
    """Delete finished rounds. Ledgers keep their balance."""
    last_moment = func.coalesce(Round.feedback_at, Round.event_at, Round.closes_at)
    old = (Round.server_id == server_id, Round.state.not_in(LIVE), last_moment < before)
    clubs = set(await session.scalars(delete(Round).where(*old).returning(Round.club_id)))
    orphans = (LedgerLine.club_id.in_(clubs), LedgerLine.round_id.is_(None))
    latest = select(func.max(LedgerLine.id)).where(*orphans)
    latest = latest.group_by(LedgerLine.club_id, LedgerLine.kind).correlate(None)
    await session.execute(delete(LedgerLine).where(*orphans, LedgerLine.id.not_in(latest)))
