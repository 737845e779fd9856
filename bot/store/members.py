"""Members and what they have told their proxies."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Self

from sqlalchemy import Index, bindparam, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.base import NEVER_REUSE_IDS, Base, Json, ServerId, Snowflake, goes_with_member


class Member(Base):
    """One person in one server."""

    __tablename__ = "members"

    server_id: Mapped[ServerId] = mapped_column(primary_key=True)
    id: Mapped[Snowflake] = mapped_column(primary_key=True)
    name: Mapped[str]
    style: Mapped[Json | None]
    secret: Mapped[bool] = mapped_column(default=False)
    cites: Mapped[bool] = mapped_column(default=False)
    learns_trust: Mapped[bool] = mapped_column(default=False)
    avoids: Mapped[list[str]] = mapped_column(default=list)
    max_minutes: Mapped[int | None]

    @classmethod
    def new(cls, server_id: int, id_: int, name: str) -> Self:
        """Someone who has told their proxy nothing yet."""
        unset = dict.fromkeys(("secret", "cites", "learns_trust"), False)
        return cls(server_id=server_id, id=id_, name=name, avoids=[], **unset)


class Trust(Base):
    """How far a member says they trust another's taste, from 0 to 1."""

    __tablename__ = "trusts"
    __table_args__ = (goes_with_member(),)

    server_id: Mapped[Snowflake] = mapped_column(primary_key=True)
    member_id: Mapped[Snowflake] = mapped_column(primary_key=True)
    other_id: Mapped[Snowflake] = mapped_column(primary_key=True)
    level: Mapped[float]


class Draft(Base):
    """What a member typed, or a form that they opened, kept so that it can be offered back."""

    __tablename__ = "drafts"
    __table_args__ = (goes_with_member(), Index(None, "server_id", "member_id"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    server_id: Mapped[Snowflake]
    member_id: Mapped[Snowflake]
    request: Mapped[Json]
    made_at: Mapped[datetime]


_TRUSTS = select(Trust.member_id, Trust.other_id, Trust.level).where(
    Trust.server_id == bindparam("server")
)
_TRUSTS_OF = _TRUSTS.where(Trust.member_id.in_(bindparam("members")))


async def enrol(session: AsyncSession, server_id: int, member_id: int, name: str) -> Member:
    member = await session.get(Member, (server_id, member_id))
    if member is None:
        member = Member.new(server_id, member_id, name)
        session.add(member)
        await session.flush()
    member.name = name
    return member


async def drafts(session: AsyncSession, server_id: int, member_id: int) -> Sequence[Draft]:
    """The latest first."""
    query = select(Draft).where(Draft.server_id == server_id, Draft.member_id == member_id)
    return (await session.scalars(query.order_by(Draft.made_at.desc(), Draft.id.desc()))).all()


async def among(session: AsyncSession, server_id: int, ids: Collection[int]) -> Sequence[Member]:
    query = select(Member).where(Member.server_id == server_id, Member.id.in_(ids))
    return (await session.scalars(query)).all()


async def trusts(
    session: AsyncSession, server_id: int, member_ids: Collection[int] | None = None
) -> dict[int, dict[int, float]]:
    """Declared trust, by who declared it: of these members, or of everyone."""
    query = _TRUSTS if member_ids is None else _TRUSTS_OF
    which = {"server": server_id, "members": list(member_ids or ())}
    declared: dict[int, dict[int, float]] = {}
    for member_id, other_id, level in await session.execute(query, which):
        declared.setdefault(member_id, {})[other_id] = level
    return declared
