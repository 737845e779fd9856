"""Deleting all that is held on a member."""

from bot.services.app import Actor, App, Work
from bot.services.members import importing
from bot.services.rounds import lifecycle
from bot.store import round_queries
from bot.store.due import JobKind
from bot.store.maintenance import personal, traces
from bot.store.rounds import State
from bot.store.titles import items


async def forget(app: App, actor: Actor) -> None:
    with importing.alone(app, actor), app.database.background.work():
        async with app.write(actor.server_id) as work:
            whose = work.session, actor.server_id, actor.id
            for round_id in await personal.outdate_debates(*whose):
                await work.enqueue(JobKind.ROUND, round_id)
            for round_id in await personal.nights(*whose, work.now):
                await work.enqueue(JobKind.ROUND, round_id)
            rated = [item.id for item in await personal.rated_items(*whose)]
            await traces.erase(*whose)
            await items.delete_unused(work.session, actor.id, rated)
            for live in await round_queries.live(work.session, actor.server_id):
                await _carry_on(work, live.id)
        app.tastes.forget(work.server, actor.id)


async def _carry_on(work: Work, round_id: int) -> None:
    """Any verdict being worked out may hold the member, if only through the ledger."""
    round_ = await work.round(round_id)
    if round_.state is not State.OPEN and not round_.participants:
        await lifecycle.end_undecided(work, round_, "No answers are left to decide from.")
    else:
        round_.top_up_due = round_.drawn
        await work.changed(round_)
