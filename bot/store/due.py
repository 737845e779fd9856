"""Work that is due: one row for each round, club or server with a job to run."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import (
    ColumnElement,
    SQLColumnExpression,
    and_,
    case,
    delete,
    false,
    literal,
    or_,
    select,
    true,
    tuple_,
    update,
)
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.base import Base, Moment, ServerId, Snowflake
from bot.store.database import upsert

SKEW = timedelta(minutes=5)
"""By how much the clocks of two processes may differ."""


class JobKind(StrEnum):
    """What is to be done. The values are stored."""

    ROUND = "round"
    SCHEDULE = "schedule"
    SERVER = "server"
    GREETING = "greeting"
    LINKS = "catalogue"
    LOOK_UP = "look-up"
    EVENT = "event"


class Due(Base):
    """A job to run at a time. Asking again before then adds no work."""

    __tablename__ = "due"

    task: Mapped[str] = mapped_column(primary_key=True)
    subject_id: Mapped[Snowflake] = mapped_column(primary_key=True)
    server_id: Mapped[ServerId]
    at: Mapped[datetime] = mapped_column(index=True)
    asked: Mapped[int] = mapped_column(default=0)
    """Counts requests, so that one made while the work runs is not lost."""
    leased_until: Mapped[datetime | None]
    attempts: Mapped[int] = mapped_column(default=0)
    seen_at: Mapped[datetime | None] = mapped_column(index=True)
    """What the clock said when it was last worked on. If that is to come, the clock went back."""


@dataclass(frozen=True)
class Job:
    """A due row that this process holds."""

    task: JobKind
    subject_id: int
    server_id: int
    asked: int
    attempts: int
    leased_until: datetime
    due_at: datetime
    from_the_future: bool


@dataclass(frozen=True)
class Shards:
    """Some of Discord's shards, and so some of the servers."""

    count: int = 1
    ids: Collection[int] = (0,)

    def hold(self, server_id: SQLColumnExpression[int]) -> ColumnElement[bool]:
        if len(self.ids) == self.count:
            return true()
        return (server_id.bitwise_rshift(literal(22)) % self.count).in_(self.ids)


async def ask(
    session: AsyncSession, task: JobKind, subjects: Iterable[tuple[int, int]], at: datetime
) -> None:
    """Have the job of each (server id, subject id) run no later than `at`."""
    rows = [
        {"task": task, "server_id": server_id, "subject_id": subject_id, "at": at}
        for server_id, subject_id in subjects
    ]
    statement = upsert(session, Due)
    sooner = case((Due.at < statement.excluded.at, Due.at), else_=statement.excluded.at)
    if rows:
        await session.execute(
            statement.on_conflict_do_update(
                index_elements=["task", "subject_id"], set_={"at": sooner, "asked": Due.asked + 1}
            ),
            rows,
        )


def ready(shards: Shards, now: datetime, in_hand: Collection[Job]) -> ColumnElement[bool]:
    """Rows that are due and free, or were dated by a clock that has since gone back.

    A jump of the clock does not free those in hand.
    """
    free = or_(Due.leased_until.is_(None), Due.leased_until <= now)
    held = [(job.task, job.subject_id) for job in in_hand]
    mine = tuple_(Due.task, Due.subject_id).in_(held) if held else false()
    is_due = or_(and_(Due.at <= now, free), Due.seen_at > now + SKEW)
    return and_(is_due, ~mine, shards.hold(Due.server_id))


async def any_ready(session: AsyncSession, ready: ColumnElement[bool]) -> bool:
    return await session.scalar(select(Due.task).where(ready).limit(1)) is not None


async def claim(
    session: AsyncSession, ready: ColumnElement[bool], now: datetime, until: datetime
) -> Job | None:
    """Lease the row that has waited longest."""
    oldest = select(Due).where(ready).order_by(Due.at).limit(1)
    row = await session.scalar(oldest.with_for_update(skip_locked=True))
    if row is None:
        return None
    is_early = row.seen_at is not None and row.seen_at > now + SKEW
    due_at = row.at = min(row.at, now)
    row.leased_until, row.seen_at = until, now
    row.attempts += 1
    return Job(
        JobKind(row.task),
        row.subject_id,
        row.server_id,
        row.asked,
        row.attempts,
        until,
        due_at,
        is_early,
    )


async def release(
    session: AsyncSession,
    job: Job,
    now: datetime,
    again_at: datetime | None,
    *,
    failed: bool = False,
) -> None:
    """Give a row back, to be due at `again_at` or never, unless it was asked for meanwhile."""
    held = (
        Due.task == job.task,
        Due.subject_id == job.subject_id,
        Due.leased_until == job.leased_until,
    )
    unasked = Due.asked == job.asked
    changes: dict[str, object] = {"leased_until": None, "attempts": job.attempts if failed else 0}
    changes["seen_at"] = case((Due.seen_at > now, Due.seen_at), else_=literal(now, Moment))
    if again_at is None:
        await session.execute(delete(Due).where(*held, unasked))
    else:
        changes["at"] = case((unasked, literal(again_at, Moment)), else_=Due.at)
    await session.execute(update(Due).where(*held).values(changes))
