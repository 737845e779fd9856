"""Work that is due: one row for each round, club or server with a job to run."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import (
    ColumnElement,
    Executable,
    SQLColumnExpression,
    and_,
    bindparam,
    case,
    delete,
    literal,
    or_,
    select,
    true,
    tuple_,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.base import Base, Moment, ServerId, Snowflake
from bot.store.database import UPSERTS

SKEW = timedelta(minutes=5)
"""By how much the clocks of two processes may differ."""
_MOST_OF_ONE_SERVER = 8
"""Jobs in hand at once, so that a server whose requests hang cannot take every worker."""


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


def _asking(insert: sqlite.Insert | postgresql.Insert) -> Executable:
    sooner = case((Due.at < insert.excluded.at, Due.at), else_=insert.excluded.at)
    return insert.on_conflict_do_update(
        index_elements=["task", "subject_id"], set_={"at": sooner, "asked": Due.asked + 1}
    )


_ASK = {name: _asking(insert(Due)) for name, insert in UPSERTS.items()}
_ROW = Due.task == bindparam("kind"), Due.subject_id == bindparam("subject")
_HELD = *_ROW, Due.leased_until == bindparam("lease")
_UNASKED = Due.asked == bindparam("requests")
_NOW = bindparam("now", type_=Moment)
_LEASE = update(Due).where(*_ROW)
_FINISH = delete(Due).where(*_HELD, _UNASKED)
_RELEASE = (
    update(Due)
    .where(*_HELD)
    .values(
        at=case((_UNASKED, bindparam("again_at", type_=Moment)), else_=Due.at),
        seen_at=case((Due.seen_at > _NOW, Due.seen_at), else_=_NOW),
        attempts=bindparam("attempts"),
        leased_until=None,
    )
)


async def ask(
    session: AsyncSession, task: JobKind, subjects: Iterable[tuple[int, int]], at: datetime
) -> None:
    """Have the job of each (server id, subject id) run no later than `at`."""
    rows = [
        {"task": task, "server_id": server_id, "subject_id": subject_id, "at": at}
        for server_id, subject_id in subjects
    ]
    if rows:
        connection = await session.connection()
        await connection.execute(_ASK[connection.dialect.name], rows)


class Queue:
    """The rows of some shards that are due and free, or dated by a clock that has gone back."""

    def __init__(self, shards: Shards) -> None:
        free = or_(Due.leased_until.is_(None), Due.leased_until <= _NOW)
        is_due = or_(and_(Due.at <= _NOW, free), Due.seen_at > bindparam("soon"))
        # A jump of the clock does not free those in hand.
        in_hand = tuple_(Due.task, Due.subject_id).in_(bindparam("held", expanding=True))
        has_room = Due.server_id.not_in(bindparam("busy", expanding=True))
        ready = select(Due.__table__).where(is_due, ~in_hand, has_room, shards.hold(Due.server_id))
        self._any = ready.limit(1)
        self._first_two = ready.order_by(Due.at).limit(2).with_for_update(skip_locked=True)

    async def has_any(self, session: AsyncSession, now: datetime, in_hand: Collection[Job]) -> bool:
        return (await session.execute(self._any, _moment(now, in_hand))).first() is not None

    async def claim(
        self, connection: AsyncConnection, now: datetime, in_hand: Collection[Job], until: datetime
    ) -> tuple[Job | None, bool]:
        """Lease the row that has waited longest, and say whether another is waiting."""
        rows = (await connection.execute(self._first_two, _moment(now, in_hand))).all()
        if not rows:
            return None, False
        row = rows[0]
        job = Job(
            task=JobKind(row.task),
            subject_id=row.subject_id,
            server_id=row.server_id,
            asked=row.asked,
            attempts=row.attempts + 1,
            leased_until=until,
            due_at=min(row.at, now),
            from_the_future=row.seen_at is not None and row.seen_at > now + SKEW,
        )
        lease = {"at": job.due_at, "leased_until": until, "seen_at": now, "attempts": job.attempts}
        await connection.execute(_LEASE, {"kind": job.task, "subject": job.subject_id, **lease})
        return job, len(rows) > 1


async def release(
    connection: AsyncConnection,
    job: Job,
    now: datetime,
    again_at: datetime | None,
    *,
    failed: bool = False,
) -> None:
    """Give a row back, to be due at `again_at` or never, unless it was asked for meanwhile."""
    held = {"kind": job.task, "subject": job.subject_id, "lease": job.leased_until}
    held["requests"] = job.asked
    if again_at is None and (await connection.execute(_FINISH, held)).rowcount:
        return
    changes = {"now": now, "again_at": again_at, "attempts": job.attempts if failed else 0}
    await connection.execute(_RELEASE, held | changes)


def _moment(now: datetime, in_hand: Collection[Job]) -> dict[str, object]:
    held = [(job.task, job.subject_id) for job in in_hand]
    counts = Counter(job.server_id for job in in_hand)
    busy = [server_id for server_id, count in counts.items() if count >= _MOST_OF_ONE_SERVER]
    return {"now": now, "soon": now + SKEW, "held": held, "busy": busy}
