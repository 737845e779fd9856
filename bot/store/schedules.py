"""When each club meets."""

from collections.abc import Sequence
from datetime import date, datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column, relationship, selectinload

from bot.store.base import Base, Snowflake, goes_with
from bot.store.clubs import Club
from bot.store.rounds import Origin, Round, State


class Schedule(Base):
    """A club's recurring event. Its stored rounds say which dates have been opened."""

    __tablename__ = "schedules"

    club_id: Mapped[int] = mapped_column(goes_with("clubs"), primary_key=True)
    club: Mapped[Club] = relationship(lazy="joined", innerjoin=True)
    channel_id: Mapped[Snowflake]
    home_id: Mapped[Snowflake]
    """The channel itself or, for a thread, its parent."""
    words: Mapped[str]
    """Such as "every other Tuesday at 19:00"."""
    first_day: Mapped[date]
    lead_minutes: Mapped[int]
    """How long before the event its round opens."""
    skipped: Mapped[list[int]] = mapped_column(default=list)
    """The ordinals of dates in the club's time zone."""
    paused: Mapped[bool] = mapped_column(default=False)
    makes_events: Mapped[bool] = mapped_column(default=False)
    """Whether each of its picks goes into the server's list of events."""
    channel_lost: Mapped[bool] = mapped_column(default=False)
    """Whether it paused because its channel was deleted, or closed to the bot."""
    unanswered: Mapped[int] = mapped_column(default=0)
    """How many of its rounds in a row nobody has answered."""


async def of_server(session: AsyncSession, server_id: int) -> dict[int, Schedule]:
    query = select(Schedule).join(Club).where(Club.server_id == server_id)
    return {each.club_id: each for each in await session.scalars(query)}


async def rounds_since(session: AsyncSession, club_id: int, since: datetime) -> Sequence[Round]:
    """The club's scheduled rounds for events after a time, with their options."""
    query = select(Round).where(
        Round.club_id == club_id, Round.origin == Origin.SCHEDULED, Round.event_at > since
    )
    return (await session.scalars(query.options(selectinload(Round.options)))).all()


async def awaits_proposal(session: AsyncSession, club_id: int) -> bool:
    """Whether one of the club's scheduled rounds has yet to reach a proposal."""
    query = select(Round).where(
        Round.club_id == club_id,
        Round.origin == Origin.SCHEDULED,
        Round.state.in_([State.OPEN, State.DECIDING]),
    )
    return bool(await session.scalar(select(query.exists())))
