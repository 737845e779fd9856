"""Who owns a backlog's entries, and so can bring them."""

from collections.abc import Collection

from bot.services.app import Actor, Work
from bot.store import owners, round_queries
from bot.store.rounds import Round


async def declare(
    work: Work, actor: Actor, club_id: int, item_ids: Collection[int], *, owns: bool
) -> None:
    if owns:
        await owners.add(work.session, club_id, item_ids, (actor.server_id, actor.id))
    else:
        await owners.remove(work.session, club_id, actor.id, item_ids)
    await changed(work, club_id)


async def changed(work: Work, club_id: int) -> None:
    """Tell the club's rounds that are going on, or whose night is to come."""
    for round_id in await round_queries.ahead(work.session, club_id, work.now):
        round_ = await work.round(round_id)
        if await copy_to_options(work, round_):
            round_.top_up_due = round_.drawn
            await work.changed(round_)


async def copy_to_options(work: Work, round_: Round) -> bool:
    """Say whether any option's owners have changed."""
    known = await owners.by_item(work.session, round_.club_id, [o.item_id for o in round_.options])
    stale = [option for option in round_.options if option.owners != known.get(option.item_id, [])]
    for option in stale:
        option.owners = known.get(option.item_id, [])
    return bool(stale)
