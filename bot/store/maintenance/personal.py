"""Queries for the places where a member stands inside another row's JSON."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import select, tuple_, union, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.store.base import Json
from bot.store.clubs import Club
from bot.store.ledgers import LedgerLine
from bot.store.maintenance.traces import holds
from bot.store.ratings import Rating
from bot.store.rounds import Case, Participant, Post, Proposal, Round
from bot.store.titles.items import KnownItem, in_turns

_DOCUMENTS_PER_TURN = 10


async def proposals(
    session: AsyncSession, server_id: int, member_id: int
) -> AsyncIterator[Proposal]:
    """The proposals of the rounds in which the member answered or argued."""
    rounds = union(
        *(
            select(said.round_id).where(said.server_id == server_id, said.member_id == member_id)
            for said in (Participant, Case)
        )
    )
    query = select(Proposal.round_id, Proposal.number).where(Proposal.round_id.in_(rounds))
    for key in (await session.execute(query.order_by(Proposal.round_id, Proposal.number))).all():
        yield await session.get_one(Proposal, tuple(key))


async def outdate_debates(session: AsyncSession, server_id: int, member_id: int) -> set[int]:
    """Mark the debates that may quote the member as out of date, and return their rounds."""
    quoting = (
        select(Proposal.round_id)
        .join(Round)
        .where(Round.server_id == server_id, holds(Proposal.facts, member_id))
    )
    debates = update(Post).where(Post.round_id.in_(quoting), Post.slot.startswith("debate"))
    await session.execute(debates.values(digest="").execution_options(synchronize_session=False))
    return set(await session.scalars(quoting))


async def nights(
    session: AsyncSession, server_id: int, member_id: int, after: datetime
) -> Sequence[int]:
    """The rounds for a time to come whose messages say whether the member will be there."""
    theirs = Participant.server_id == server_id, Participant.member_id == member_id
    query = select(Round.id).join(Participant, Participant.round_id == Round.id)
    return (await session.scalars(query.where(*theirs, Round.event_at > after))).all()


async def cases_judged(
    session: AsyncSession, server_id: int, member_id: int, how: str
) -> Sequence[Case]:
    query = select(Case).where(Case.server_id == server_id, holds(getattr(Case, how), member_id))
    return (await session.scalars(query.order_by(Case.id))).all()


async def rounds_needing(session: AsyncSession, server_id: int, member_id: int) -> Sequence[int]:
    query = select(Round.id).where(Round.server_id == server_id, holds(Round.needed, member_id))
    return (await session.scalars(query.order_by(Round.id))).all()


async def cleared_blocks(session: AsyncSession, server_id: int, member_id: int) -> list[Json]:
    """The member's blocks of wordings that have since been amended."""
    query = select(Round.id, Round.amendments).order_by(Round.id)
    query = query.where(Round.server_id == server_id, holds(Round.amendments, member_id))
    return [
        {"round_id": round_id, "question": old["question"], "reason": block["reason"]}
        for round_id, amendments in await session.execute(query)
        for old in amendments
        if (block := old.get("blocks", {}).get(str(member_id)))
    ]


async def ledger_lines(
    session: AsyncSession, server_id: int, member_id: int
) -> AsyncIterator[LedgerLine]:
    query = select(LedgerLine).join(Club).where(Club.server_id == server_id)
    query = query.where(holds(LedgerLine.ledger, member_id)).order_by(LedgerLine.id)
    async for some in in_turns(session, query, _DOCUMENTS_PER_TURN):
        for (line,) in some:
            yield line


async def rated_items(session: AsyncSession, server_id: int, member_id: int) -> list[Any]:
    """The id, kind, title, year and aliases of each item that the member has rated."""
    rated = select(Rating.item_id, Rating.holder_id).where(
        Rating.server_id == server_id, Rating.member_id == member_id
    )
    known = KnownItem
    query = select(known.id, known.kind, known.title, known.year, known.aliases, known.other_names)
    query = query.where(tuple_(known.id, known.holder_id).in_(rated))
    query = query.order_by(known.holder_id == member_id)  # Their own comes last, and so stands.
    return [row async for some in in_turns(session, query) for row in some]
