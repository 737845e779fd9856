"""A database of each format opens whole. The dumps in `formats/` never change once released."""

import sqlite3
from contextlib import asynccontextmanager
from contextlib import closing as closed_after
from datetime import UTC, datetime
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command

from bot.services import settings, startup
from bot.services.app import Actor, App
from bot.services.clubs import backlog, history, schedules
from bot.services.members import forgetting, proxies
from bot.services.motions import records
from bot.services.rounds import proposals, steering
from bot.store.maintenance.upgrades import alembic_config
from engine.public.explain import as_text
from tests.services.driving import advance

DUMPS = sorted((Path(__file__).parent / "formats").glob("*.sql"))
SERVER, CHANNEL = 1456074443980800010, 1456074443980800013
ANA = Actor(SERVER, 1456074443980800015, "Ana", CHANNEL, CHANNEL, admin=True)
BO = Actor(SERVER, 1456074443980800016, "Bo", CHANNEL, CHANNEL)
CY = Actor(SERVER, 1456074443980800017, "Cy", CHANNEL, CHANNEL)
CLUB, SETTLED, PROPOSED, OPEN = 1, 1, 2, 3
MOTIONS, DATES = (4, 6), (5, 7)
"""From format 0012 on: one that is settled, and one that is open."""


@pytest.fixture(params=DUMPS, ids=lambda dump: dump.stem)
def old(request, tmp_path):
    """A SQLite database of that format."""
    with closed_after(sqlite3.connect(tmp_path / "old.db", isolation_level=None)) as old:
        old.executescript(request.param.read_text(encoding="utf-8"))
        yield old


@pytest.fixture
async def app(old, host, tmp_path):
    async with opened(host, tmp_path / "old.db") as app:
        yield app


@asynccontextmanager
async def opened(host, file):
    """The bot on that database or, where the tests run on PostgreSQL, on a copy of it there."""
    if host.sqlite_file:
        host = host.model_copy(update={"database": str(file)})
    app = App(host, lambda: datetime(2026, 1, 2, tzinfo=UTC))
    try:
        if not host.sqlite_file:
            async with app.database.writer.begin() as connection:
                await connection.run_sync(copy_to_postgresql, file)
        await startup.prepare(app)
        yield app
    finally:
        await app.close()


def copy_to_postgresql(target, file):
    with sa.create_engine(f"sqlite:///{file}", poolclass=sa.NullPool).connect() as source:
        revision = source.scalar(sa.text("SELECT version_num FROM alembic_version"))
        command.upgrade(alembic_config(target), revision)
        theirs, ours = sa.MetaData(), sa.MetaData()
        theirs.reflect(source)
        ours.reflect(target)
        for table in ours.sorted_tables:
            rows = source.execute(theirs.tables[table.name].select()).mappings()
            for row in rows if table.name != "alembic_version" else ():
                values = {name: value for name, value in row.items() if value is not None}
                target.execute(table.insert(), values)
        for name, last in source.execute(sa.text("SELECT name, seq FROM sqlite_sequence")):
            sequence = sa.func.pg_get_serial_sequence(name, "id")
            target.execute(sa.select(sa.func.setval(sequence, max(last, 1))))


async def test_a_club_goes_on_from_where_it_was(app):
    assert (await settings.current(app, SERVER)).round_length.total_seconds() == 7200
    assert (await schedules.outlook(app, ANA, CLUB)).schedule.words == "every Monday at 19:00"
    assert (await backlog.page(app, ANA, CLUB, 0)).items[0].minutes == 161
    profile = await proxies.profile(app, CY)
    assert (profile.standing, *profile.trusts.values()) == ("owed", 0.75)
    assert "Amélie" in " ".join(await proposals.why(app, CY, SETTLED, 1))

    await advance(app, SERVER, PROPOSED, {ANA.id: True, ANA.id + 1: True})
    await steering.decide_now(app, ANA, OPEN)
    await advance(app, SERVER, OPEN)
    rounds = (await history.page(app, ANA, CLUB, 0)).rounds
    assert {past.round.winners[0].label for past in rounds} == {"Heat", "Up", "Emma"}
    await steering.undo(app, ANA, SETTLED)
    assert (await proxies.profile(app, CY)).standing == "even"


async def test_an_old_proposal_is_readable_mid_poll_and_a_member_can_be_taken_out(app):
    async def shown():
        return as_text(proposals.view((await app.round(SERVER, PROPOSED)).proposals[0]))

    assert "Up: 1 love it, 1 like it\nCars: 1 fine, 1 rather not" in await shown()
    await forgetting.forget(app, ANA)
    assert "Up: 1 like it\nCars: 1 fine" in await shown()
    assert "Your proxy argued for Up." in await proposals.why(app, BO, PROPOSED, 1)
    told = " ".join(await proposals.why(app, CY, SETTLED, 1))
    assert "Your proxy argued for Amélie, and against Heat and Alien." in told
    assert "No answer of yours" in " ".join(await proposals.why(app, ANA, SETTLED, 1))


@pytest.mark.parametrize("old", DUMPS[:1], indirect=True)
async def test_a_favourite_in_an_open_round_becomes_a_tick(old, host, tmp_path):
    old.execute("UPDATE participants SET favourite = 8, answers = '{}' WHERE round_id = ?", [OPEN])
    async with opened(host, tmp_path / "old.db") as app:
        await steering.decide_now(app, ANA, OPEN)
        await advance(app, SERVER, OPEN)
        round_ = await app.round(SERVER, OPEN)
        assert [(each.ticks, each.shown) for each in round_.participants] == [([8], [8, 9])]
        assert [option.item_id for option in round_.winners] == [8]


async def test_a_proposal_that_was_open_finishes_as_the_pick_that_it_began_as(old, host, tmp_path):
    old.execute("UPDATE rounds SET kind = 'proposal' WHERE id = ?", [OPEN])
    async with opened(host, tmp_path / "old.db") as app:
        await steering.decide_now(app, ANA, OPEN)
        await advance(app, SERVER, OPEN)
        assert [each.label for each in (await app.round(SERVER, OPEN)).winners] == ["Emma"]


@pytest.mark.parametrize("old", DUMPS[1:], indirect=True, ids=lambda dump: dump.stem)
async def test_motions_and_dates_keep_their_results_and_open_ones_finish(app):
    for round_id in (MOTIONS[1], DATES[1]):
        await steering.decide_now(app, ANA, round_id)
        await advance(app, SERVER, round_id)
    for round_id in MOTIONS:
        record = records.Record(await app.round(SERVER, round_id))
        assert record.result.findings.carried
        assert [record.result.findings.tally[side] for side in ("agree", "disagree")] == [2, 1]
        assert [case.agreed for case in record.round.cases] == [[CY.id]]
    assert [(await app.round(SERVER, each)).event_at.day for each in DATES] == [11, 18]
