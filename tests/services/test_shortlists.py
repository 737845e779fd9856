from collections import Counter
from datetime import UTC, datetime

import pytest

from bot.services import startup
from bot.services.app import Actor, App
from bot.services.clubs import backlog, channels
from bot.services.rounds import answering, opening, steering
from bot.sources.titles import Title
from tests.services.driving import advance

ANA = Actor(server_id=1, id=2, name="Ana", channel_id=3, home_id=3)


@pytest.fixture
async def app(host):
    app = App(host, lambda: datetime(2030, 1, 1, tzinfo=UTC))
    await startup.prepare(app)
    yield app
    await app.close()


async def test_each_of_300_entries_gets_its_chance_and_those_turned_down_sink(app):
    club = await channels.find(app, ANA, "")
    titles = [Title(f"Film {number}") for number in range(300)]
    await backlog.take_in(app, ANA, club.id, titles, "film")

    offered, turned_down = Counter(), set()
    for _ in range(75):
        round_ = await opening.start(app, ANA, opening.Arguments())
        offered.update(option.label for option in round_.options)
        best, worst, *rest = round_.options
        if offered[worst.label] == 1:
            turned_down.add(worst.label)
        stars = {best.item_id: 5, worst.item_id: 1} | {each.item_id: 3 for each in rest}
        await answering.rate(app, ANA, round_.id, stars, secret=False)
        await steering.decide_now(app, ANA, round_.id)
        await advance(app, ANA.server_id, round_.id)

    assert len(offered) == 300
    assert {offered[label] for label in turned_down} == {1}
    assert max(offered.values()) > 1
