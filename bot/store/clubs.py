"""Clubs, and the channels that they meet in."""

from collections.abc import Sequence

from sqlalchemy import Index, UniqueConstraint, func, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column, relationship

from bot.store.base import NEVER_REUSE_IDS, Base, ServerId, Snowflake, goes_with, goes_with_member


class Club(Base):
    """A group with a history. A channel's own club has no name until someone gives it one."""

    __tablename__ = "clubs"
    __table_args__ = (UniqueConstraint("server_id", "key"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    server_id: Mapped[ServerId]
    channel_id: Mapped[Snowflake]
    name: Mapped[str | None]
    key: Mapped[str | None]
    """The normalised name."""
    kind: Mapped[str]
    role_id: Mapped[Snowflake | None]
    pings_any_role: Mapped[bool] = mapped_column(default=False)
    """Whether the member who chose the role could mention even an unmentionable one."""
    time_zone: Mapped[str | None]
    inherited: Mapped[bool] = mapped_column(default=False)
    """Whether it had picks or a backlog before it had a name."""


class Founder(Base):
    """The member who named a club. The club stays when they are forgotten."""

    __tablename__ = "founders"
    __table_args__ = (goes_with_member(), Index(None, "server_id", "member_id"))

    club_id: Mapped[int] = mapped_column(goes_with("clubs"), primary_key=True)
    server_id: Mapped[Snowflake]
    member_id: Mapped[Snowflake]


class Seat(Base):
    """A member's place on a named club's roster."""

    __tablename__ = "seats"
    __table_args__ = (goes_with_member(), Index(None, "server_id", "member_id"))

    club_id: Mapped[int] = mapped_column(goes_with("clubs"), primary_key=True)
    member_id: Mapped[Snowflake] = mapped_column(primary_key=True)
    server_id: Mapped[Snowflake]


class Channel(Base):
    """What a channel, with its threads, remembers from its last round."""

    __tablename__ = "channels"

    id: Mapped[Snowflake] = mapped_column(primary_key=True, autoincrement=False)
    server_id: Mapped[ServerId]
    club_id: Mapped[int] = mapped_column(goes_with("clubs"), index=True)
    club: Mapped[Club] = relationship(lazy="joined", innerjoin=True)
    kind: Mapped[str]
    named_missing: Mapped[list[str]] = mapped_column(default=list)
    """The bot's missing permissions that the channel has been told of."""


async def named(session: AsyncSession, server_id: int) -> Sequence[Club]:
    query = select(Club).where(Club.server_id == server_id, Club.key.is_not(None))
    return (await session.scalars(query.order_by(Club.key))).all()


async def channels_of(session: AsyncSession, club_id: int) -> Sequence[Channel]:
    return (await session.scalars(select(Channel).where(Channel.club_id == club_id))).all()


async def roster(session: AsyncSession, club_id: int) -> set[int]:
    return set(await session.scalars(select(Seat.member_id).where(Seat.club_id == club_id)))


async def roster_sizes(session: AsyncSession, server_id: int) -> dict[int, int]:
    query = select(Seat.club_id, func.count()).where(Seat.server_id == server_id)
    return dict((await session.execute(query.group_by(Seat.club_id))).all())


async def seats(session: AsyncSession, server_id: int, member_id: int) -> set[int]:
    """The ids of the clubs that a member is in."""
    query = select(Seat.club_id).where(Seat.server_id == server_id, Seat.member_id == member_id)
    return set(await session.scalars(query))


async def founder(session: AsyncSession, club_id: int) -> int | None:
    return await session.scalar(select(Founder.member_id).where(Founder.club_id == club_id))


async def unnamed(session: AsyncSession, server_id: int, channel_id: int) -> Club | None:
    query = select(Club).where(Club.server_id == server_id, Club.channel_id == channel_id)
    return await session.scalar(query.where(Club.key.is_(None)))
