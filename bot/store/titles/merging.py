"""Making one item of two, in the tables that are not a round's own."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, delete, exists, insert, literal, select, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from bot.store import owners
from bot.store.backlog import BacklogEntry, PastOption
from bot.store.database import upsert
from bot.store.ledgers import LedgerLine
from bot.store.ratings import Rating
from bot.store.rounds import Option
from bot.store.titles.items import Item, ItemMark, KnownItem

_MOVED: dict[type[Rating | BacklogEntry | PastOption], tuple[str, ...]] = {
    Rating: ("member_id", "round_id"),
    BacklogEntry: ("club_id",),
    PastOption: ("round_id",),
}
"""Each table, with the columns that say whether a row for the other item is its twin."""


async def rounds_offering(session: AsyncSession, item_id: int) -> Sequence[int]:
    return (await session.scalars(select(Option.round_id).where(Option.item_id == item_id))).all()


async def ledger_lines(session: AsyncSession, round_id: int) -> Sequence[LedgerLine]:
    return (await session.scalars(select(LedgerLine).where(LedgerLine.round_id == round_id))).all()


async def merge(session: AsyncSession, old: int, new: int) -> None:
    """Move ratings, entries and wins. The old item stays, to point its title at the new one."""
    await _copy_titles(session, old, new)
    rival = aliased(Rating)
    same_rater = rival.member_id == Rating.member_id, rival.round_id == Rating.round_id
    newer = exists().where(rival.item_id == old, *same_rater, rival.at > Rating.at)
    await _run(session, delete(Rating).where(Rating.item_id == new, newer))
    wins = select(PastOption.round_id).where(PastOption.item_id == old, PastOption.won)
    await _run(
        session, delete(PastOption).where(PastOption.item_id == new, PastOption.round_id.in_(wins))
    )
    await owners.share(session, old, new)
    for model, keys in _MOVED.items():
        twin = aliased(model)
        same = (getattr(twin, key) == getattr(model, key) for key in keys)
        is_there = exists().where(twin.item_id == new, *same)
        await _run(session, delete(model).where(model.item_id == old, is_there))
        await _run(session, update(model).where(model.item_id == old).values(item_id=new))
    offering = select(Option.holder_id).where(Option.item_id == old)
    unused = KnownItem.id == old, KnownItem.holder_id.not_in(offering)
    await _run(session, delete(KnownItem).where(*unused))
    pointing = (Item.id == old) | (Item.merged_into == old)
    await _run(session, update(Item).where(pointing).values(merged_into=new))


async def _copy_titles(session: AsyncSession, old: int, new: int) -> None:
    """Whoever knew only the old item knows the new one, by the name that they had for it."""
    knowers = select(KnownItem.holder_id).where(KnownItem.id == new).correlate(None)
    columns = [column for column in KnownItem.__table__.c if column.name != "id"]
    rows = select(bindparam("id", new), *columns).where(KnownItem.id == old)
    rows = rows.where(KnownItem.holder_id.not_in(knowers))
    await session.execute(insert(KnownItem).from_select([KnownItem.id, *columns], rows))
    marks = select(literal(new), ItemMark.mark, ItemMark.server_id).where(ItemMark.item_id == old)
    copy = upsert(session, ItemMark).from_select(["item_id", "mark", "server_id"], marks)
    await session.execute(copy.on_conflict_do_nothing())


async def _run(session: AsyncSession, statement: Any) -> None:
    await session.execute(statement.execution_options(synchronize_session=False))
