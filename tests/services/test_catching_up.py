from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, select, update

from bot.services import startup
from bot.services.app import Actor, App
from bot.services.jobs import posts
from bot.services.rounds import opening
from bot.store.due import Due, Shards
from bot.store.rounds import Round, State

NOW = datetime(2030, 1, 1, tzinfo=UTC)


async def test_after_a_restart_live_rounds_do_not_queue_behind_finished_ones(host):
    app = App(host, lambda: NOW)
    await startup.prepare(app)
    for _ in range(22):
        live = await opening.start(app, Actor(1, 1, "Ana", 1, 1), opening.Arguments(options="A, B"))
    async with app.database.write() as session:
        await session.execute(delete(Due))
        finished = update(Round).where(Round.id != live.id)
        await session.execute(finished.values(state=State.SETTLED, feedback_at=NOW))

    await posts.catch_up(app, Shards())
    async with app.database.read() as session:
        due = dict((await session.execute(select(Due.subject_id, Due.at))).all())
    await app.close()
    assert due.pop(live.id) == NOW
    assert len(due) == 21
    assert max(due.values()) == NOW + timedelta(seconds=4)
