"""A database of each format opens whole. The dumps in `formats/` never change once released."""

import sqlite3
from contextlib import closing as closed_after
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.services import settings, startup
from bot.services.app import Actor, App
from bot.services.clubs import backlog, history, schedules
from bot.services.members import forgetting, proxies
from bot.services.rounds import proposals, steering
from engine.public.explain import as_text
from tests.services.driving import advance

DUMPS = sorted((Path(__file__).parent / "formats").glob("*.sql"))
SERVER, CHANNEL = 1456074443980800010, 1456074443980800013
ANA = Actor(SERVER, 1456074443980800015, "Ana", CHANNEL, CHANNEL, admin=True)
BO = Actor(SERVER, 1456074443980800016, "Bo", CHANNEL, CHANNEL)
CY = Actor(SERVER, 1456074443980800017, "Cy", CHANNEL, CHANNEL)
CLUB, SETTLED, PROPOSED, OPEN = 1, 1, 2, 3


@pytest.fixture(params=DUMPS, ids=lambda dump: dump.stem)
async def app(request, host, tmp_path):
    file = tmp_path / "old.db"
    with closed_after(sqlite3.connect(file)) as old:
        old.executescript(request.param.read_text(encoding="utf-8"))
    app = App(
        host.model_copy(update={"database": str(file)}), lambda: datetime(2026, 1, 2, tzinfo=UTC)
    )
    await startup.prepare(app)
    yield app
    await app.close()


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
    picks = (await history.page(app, ANA, CLUB, 0)).picks
    assert {pick.option.label for pick in picks} == {"Heat", "Up", "Emma"}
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
    assert "didn't answer" in " ".join(await proposals.why(app, ANA, SETTLED, 1))
