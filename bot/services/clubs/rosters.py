"""Keeping a club's roster true."""

from collections.abc import Collection

from bot.services.app import App, Work
from bot.store import clubs, round_queries
from bot.store.clubs import Seat
from bot.store.rounds import State


async def drop_departed(app: App, server_id: int, member_ids: Collection[int]) -> None:
    """Take members who have left the server off every roster. Their ratings wait for them."""
    async with app.write(server_id) as work:
        for member_id in member_ids:
            for club_id in await clubs.seats(work.session, server_id, member_id):
                await work.session.delete(await work.session.get_one(Seat, (club_id, member_id)))
                await changed(work, club_id)


async def changed(work: Work, club_id: int) -> None:
    """Have the club's open rounds look again at whom they are waiting for."""
    for round_ in await round_queries.live(work.session, work.server.id):
        if round_.club_id == club_id and round_.state is State.OPEN:
            round_.top_up_due = round_.drawn
            await work.changed(round_)
