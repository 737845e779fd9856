"""Each club's ledgers, one a kind, as entries in settling order."""

from collections.abc import Sequence

from sqlalchemy import ForeignKey, Index, UniqueConstraint, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.base import NEVER_REUSE_IDS, Base, Json, goes_with


class LedgerLine(Base):
    """One settled pick."""

    __tablename__ = "ledger_lines"
    __table_args__ = (
        Index(None, "club_id", "kind", "id"),
        UniqueConstraint("round_id", "item_id"),
        NEVER_REUSE_IDS,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    club_id: Mapped[int] = mapped_column(goes_with("clubs"))
    kind: Mapped[str]
    round_id: Mapped[int | None] = mapped_column(ForeignKey("rounds.id", ondelete="SET NULL"))
    item_id: Mapped[int]
    entry: Mapped[Json]
    ledger: Mapped[Json]
    """The fold of all entries up to this one, so that nobody waits for a long history."""


_BALANCE = (
    select(LedgerLine.ledger)
    .where(LedgerLine.club_id == bindparam("club"), LedgerLine.kind == bindparam("kind"))
    .order_by(LedgerLine.id.desc())
    .limit(1)
)


async def balance(
    session: AsyncSession, club_id: int, kind: str, before: int | None = None
) -> Json:
    """The ledger as it stands, or as it stood before a line."""
    query = _BALANCE if before is None else _BALANCE.where(LedgerLine.id < before)
    return await session.scalar(query, {"club": club_id, "kind": kind}) or {}


async def since_round(
    session: AsyncSession, club_id: int, kind: str, round_id: int
) -> Sequence[LedgerLine]:
    """A round's lines and all that follow them."""
    first = select(func.min(LedgerLine.id)).where(LedgerLine.round_id == round_id)
    query = select(LedgerLine).where(
        LedgerLine.club_id == club_id,
        LedgerLine.kind == kind,
        LedgerLine.id >= first.correlate(None).scalar_subquery(),
    )
    return (await session.scalars(query.order_by(LedgerLine.id))).all()
