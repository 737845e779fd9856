"""Servers, which own every other row, and the few facts that belong to none."""

from datetime import datetime

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.base import Base, Json, Snowflake
from bot.store.database import upsert


class Server(Base):
    """A Discord server."""

    __tablename__ = "servers"

    id: Mapped[Snowflake] = mapped_column(primary_key=True, autoincrement=False)
    settings: Mapped[Json] = mapped_column(default=dict)
    taste_version: Mapped[int] = mapped_column(default=0)
    """Rises whenever something changes that tastes and titles are cached from."""
    removed_at: Mapped[datetime | None]
    leapt_from: Mapped[datetime | None]
    leapt_to: Mapped[datetime | None]
    """The ends of the last stretch that the clock skipped, or that the bot spent offline."""
    deletes_after: Mapped[datetime | None]
    """Nothing expires before this, in case the clock is wrong."""
    served: Mapped[Json] = mapped_column(default=dict)
    """The last minute's requests, each with a mark of the process that acted on it."""


class CommandSync(Base):
    """The commands that Discord was last told of."""

    __tablename__ = "command_syncs"

    application_id: Mapped[Snowflake] = mapped_column(primary_key=True, autoincrement=False)
    digest: Mapped[str]


_ONE = select(Server).where(Server.id == bindparam("id"))
_LOCKED = _ONE.with_for_update(key_share=True)


async def add(session: AsyncSession, server_id: int) -> bool:
    """Make the server's row, and say whether it is new."""
    row = upsert(session, Server).values(id=server_id).on_conflict_do_nothing()
    return await session.scalar(row.returning(Server.id)) is not None


async def lock(session: AsyncSession, server_id: int) -> Server:
    """The server's row, made if new. No other process can write to the server until the commit."""
    if server := await session.scalar(_LOCKED, {"id": server_id}):
        return server
    await add(session, server_id)
    return (await session.scalars(_LOCKED, {"id": server_id})).one()


async def peek(session: AsyncSession, server_id: int) -> Server:
    """The server's row, or a blank one that is not stored."""
    return await session.scalar(_ONE, {"id": server_id}) or Server(
        id=server_id, settings={}, taste_version=0
    )


async def ids(session: AsyncSession) -> list[int]:
    return list(await session.scalars(select(Server.id)))


async def note_sync(session: AsyncSession, application_id: int, digest: str) -> None:
    row = upsert(session, CommandSync).values(application_id=application_id, digest=digest)
    await session.execute(
        row.on_conflict_do_update(index_elements=["application_id"], set_={"digest": digest})
    )
