"""What is in sight: after an upgrade, after any write, and on a large server."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import update

from bot.services import startup
from bot.services.app import Actor, App
from bot.services.knowledge import tastes
from bot.services.knowledge.library import Library, Own, Shown
from bot.services.knowledge.sight import Sight
from bot.services.members import proxies, rating
from bot.services.runtime import cache
from bot.sources.search import TitleIndex, lookalikes
from bot.sources.titles import Title, parse_title
from bot.store.members import Member
from bot.store.ratings import Rating
from bot.store.titles.items import KnownItem

SERVER, CHANNEL, CY = 1456074443980800010, 1456074443980800013, 1456074443980800017
DUMP = Path(__file__).parents[1] / "hosting" / "formats" / "0001.sql"
ANA, BO = (Actor(1, id_, name, 3, 3) for id_, name in ((10, "Ana"), (11, "Bo")))


@pytest.fixture
async def app(host):
    app = App(host, lambda: datetime(2026, 1, 2, tzinfo=UTC))
    yield app
    await app.close()


async def in_sight(app, server_id, sight):
    async with app.read(server_id) as work:
        server = work.server
    visible = (await app.tastes.view(server, "film", sight)).visible
    names = {id_: shown.title.name for id_, shown in visible.titles.items()}
    return set(names.values()), {names[id_] for each in visible.ratings.values() for id_ in each}


async def test_an_upgrade_gives_each_stored_title_to_its_channel_or_its_rater(host, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(DUMP.read_text(encoding="utf-8") + "UPDATE members SET cites = 0;")
    app = App(host.model_copy(update={"database": str(tmp_path / "old.db")}), datetime.now)
    await startup.prepare(app)
    try:
        outside, inside, cy = [
            await in_sight(app, SERVER, Sight(member, frozenset(channels), is_member=True))
            for member, channels in ((1, [2]), (1, [CHANNEL]), (CY, [2]))
        ]
    finally:
        await app.close()
    assert outside == (set(), set())
    assert inside == ({"Stalker", "Heat", "Alien", "Amélie", "Up", "Cars", "Kim", "Emma"}, set())
    assert cy == ({"Ronin", "Heat"}, {"Ronin", "Heat"})


async def test_only_a_write_that_the_caches_read_puts_them_out_of_date(app):
    await startup.prepare(app)
    await rating.rate(app, ANA, "film", "Heat", 5)

    async def is_noticed(statement):
        async with app.write(1) as work:
            before = work.server.taste_version
            await work.session.execute(statement)
        return work.server.taste_version > before

    assert await is_noticed(update(Rating).values(stars=1))
    assert await is_noticed(update(Member).values(cites=True))
    assert not await is_noticed(update(Member).values(name="Anna"))


async def test_a_large_server_is_never_behind_on_ones_own_ratings_or_on_citing(app, monkeypatch):
    monkeypatch.setattr(tastes, "_MANY_RATINGS", 0)
    await startup.prepare(app)
    await rating.rate(app, ANA, "film", "Heat", 5)
    await proxies.set_privacy(app, ANA, secret=False, cites=True, learns_trust=False)
    app.drop_caches(1)
    assert await in_sight(app, 1, BO.sight) == ({"Heat"}, {"Heat"})
    await rating.rate(app, BO, "film", "Up", 5)
    await proxies.set_privacy(app, ANA, secret=False, cites=False, learns_trust=False)
    assert await in_sight(app, 1, BO.sight) == ({"Up"}, {"Up"})


@given(st.sets(st.tuples(st.integers(1, 5), st.integers(1, 3), st.sampled_from([0, 100, 101]))))
def test_anothers_rating_is_in_sight_only_with_two_more_that_are(rows):
    ratings = [(member, item, 3.0, place or member) for member, item, place in sorted(rows)]
    held = {holder: dict.fromkeys((1, 2, 3), Shown(Title("A"), None)) for *_, holder in ratings}
    library = Library(held, frozenset({100, 101}) & held.keys(), ratings, frozenset())
    visible = library.visible(Sight(1, frozenset({100}), is_member=True), Own())
    for item in (1, 2, 3):
        fair = {member for member, each, place in rows if each == item and place != 101} - {1}
        shown = {member for member, rated in visible.ratings.items() if item in rated}
        assert shown == (fair if len(fair) >= 3 else set())


@pytest.mark.parametrize(
    ("typed", "known", "asks"),
    [
        ("Amelei", "Amélie (2001)", True),
        ("Matrix", "The Matrix (1999)", True),
        ("The Big Lebowsky", "Big Lebowski", True),
        ("Shawshenk Redemtion", "The Shawshank Redemption", True),
        ("Ex Machina (2015)", "Ex Machina (2014)", True),
        ("Heat (1995)", "Heat", True),
        ("amelie", "Amélie", False),
        ("Dune (2021)", "Dune (1984)", False),
        ("Rocky II", "Rocky III", False),
        ("Toy Story 2", "Toy Story 3", False),
        ("Option A", "Option B", False),
        ("Team 🔴", "Team 🔵", False),
        ("Dinner on Monday", "Dinner on Sunday", False),
        ("Cats", "Cars", False),
    ],
)
def test_a_slip_is_asked_about_and_another_title_is_not(typed, known, asks):
    index = TitleIndex([(known, [parse_title(known).name])])
    assert lookalikes([index], parse_title(typed)) == [known] * asks


async def test_a_view_is_kept_until_its_members_own_titles_or_ratings_change(app, monkeypatch):
    async def view(actor):
        async with app.read(1) as work:
            return await app.tastes.view(work.server, "film", actor.sight)

    monkeypatch.setattr(tastes, "_MANY_RATINGS", 0)
    monkeypatch.setattr(cache, "_REST", 10**9)
    await startup.prepare(app)
    await rating.rate(app, ANA, "film", "Heat", 5)
    app.drop_caches(1)
    first = await view(ANA)
    assert await view(BO) is await view(replace(BO, id=12)) is not first
    await rating.rate(app, BO, "film", "Up", 5)
    assert await view(ANA) is first
    assert await in_sight(app, 1, replace(BO, id=12).sight) == (set(), set())
    async with app.write(1) as work:
        await work.session.execute(update(KnownItem).values(tags=["crime"]))
    assert [each.title.facts.tags for each in (await view(ANA)).visible.titles.values()] == [
        ("crime",)
    ]
