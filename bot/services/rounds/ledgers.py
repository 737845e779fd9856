"""Writing a club's ledger, and rewriting it when the past changes."""

import asyncio
from collections.abc import Callable, Iterable, Sequence

import engine
from bot.services.app import Work
from bot.store import ledgers, round_queries
from bot.store.base import Json
from bot.store.ledgers import LedgerLine
from bot.store.rounds import Round
from engine.social.ledger import Standing


async def current(work: Work, club_id: int, kind: str) -> engine.Ledger:
    return engine.Ledger.model_validate(await ledgers.balance(work.session, club_id, kind))


async def standing(work: Work, club_id: int, kind: str, member_id: int) -> Standing:
    """Where a member stands, as far as they may know."""
    return (await current(work, club_id, kind)).apparent_standing(str(member_id))


async def append(work: Work, round_: Round, entries: Iterable[engine.Entry]) -> None:
    ledger = await current(work, round_.club_id, round_.kind)
    for entry in entries:
        ledger = engine.fold([entry], ledger)
        line = LedgerLine(club_id=round_.club_id, kind=round_.kind, round_id=round_.id)
        line.entry, line.ledger = entry.model_dump(mode="json"), ledger.model_dump(mode="json")
        line.item_id = int(entry.winner)
        work.session.add(line)


async def revise(
    work: Work, round_: Round, change: Callable[[engine.Entry], engine.Entry | None]
) -> None:
    """Change each of a round's entries, or delete it with None, and fold again from there."""
    lines = await ledgers.since_round(work.session, round_.club_id, round_.kind, round_.id)
    if not lines:
        return
    start = await ledgers.balance(work.session, round_.club_id, round_.kind, before=lines[0].id)
    kept = []
    for line in lines:
        if line.round_id != round_.id:
            kept.append(line)
        elif entry := change(engine.Entry.model_validate(line.entry)):
            line.entry = entry.model_dump(mode="json")
            kept.append(line)
        else:
            await work.session.delete(line)
    balances = await asyncio.to_thread(_balances, start, [line.entry for line in kept])
    for line, balance in zip(kept, balances, strict=True):
        line.ledger = balance


async def excuse_absent(work: Work, round_: Round) -> None:
    """Nobody earns credit for a pick that they miss, nor sheds a debt by staying away."""
    if not round_.winners:
        return
    away = {str(each.member_id) for each in round_.bystanders if each.away}
    proposed = await round_queries.entries(work.session, round_.proposals[-1])

    def without_them(entry: engine.Entry) -> engine.Entry:
        whole = engine.Entry.model_validate(proposed[entry.winner])

        def kept(id_: str, owed: float | None) -> bool:
            return id_ not in away or (owed or 0) < 0

        shares = {
            id_: it for id_, it in (whole.shares | entry.shares).items() if kept(id_, it.owed)
        }
        apparent = {id_: gave for id_, gave in whole.apparent.items() if kept(id_, gave)}
        return entry.model_copy(update={"shares": shares, "apparent": apparent})

    await revise(work, round_, without_them)


def _balances(start: Json, entries: Sequence[Json]) -> list[Json]:
    ledger, balances = engine.Ledger.model_validate(start), []
    for entry in entries:
        ledger = engine.fold([engine.Entry.model_validate(entry)], ledger)
        balances.append(ledger.model_dump(mode="json"))
    return balances
