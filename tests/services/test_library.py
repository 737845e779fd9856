"""What is in sight: after an upgrade, after any write, and on a large server."""

import gc
import sqlite3
import weakref
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import select, update

from bot.errors import Refusal
from bot.services import startup
from bot.services.app import Actor, App
from bot.services.knowledge import fit, views
from bot.services.knowledge.library import Holdings, Library, Shown
from bot.services.knowledge.sight import Sight
from bot.services.knowledge.view import Edition, View
from bot.services.members import forgetting, proxies, rating
from bot.services.titles import items
from bot.sources.search import TitleIndex, lookalikes
from bot.sources.titles import Title, parse_title
from bot.store.members import Member
from bot.store.ratings import Rating
from bot.store.titles import merging
from bot.store.titles.items import KnownItem
from bot.store.titles.library import Reader

SERVER, CHANNEL, CY = 1456074443980800010, 1456074443980800013, 1456074443980800017
DUMP = Path(__file__).parents[1] / "hosting" / "formats" / "0001.sql"
ANA, BO = (Actor(1, id_, name, 3, 3) for id_, name in ((10, "Ana"), (11, "Bo")))


@pytest.fixture
async def app(host):
    app = App(host, lambda: datetime(2026, 1, 2, tzinfo=UTC))
    yield app
    await app.close()


async def server_of(app, server_id=1):
    async with app.read(server_id) as work:
        return work.server


async def in_sight(app, server_id, sight):
    view = await app.tastes.views.of(await server_of(app, server_id), "film", sight)
    rated = {each.shown.title.name: each.stars for each in view.items.values()}
    return set(rated), set(filter(rated.get, rated))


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
    monkeypatch.setattr(fit, "MANY_RATINGS", 0)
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
    for item in (1, 2, 3):
        ratings = [(who, 3.0, place or who) for who, each, place in sorted(rows) if each == item]
        held = {holder: Shown(Title("A"), None) for *_, holder in ratings}
        parts = [{id_: held[id_] for id_ in held if (id_ < 100) == side} for side in (False, True)]
        seen = Holdings(*parts, tuple(ratings)).seen(Sight(1, frozenset({100}), is_member=True), ())
        fair = {member for member, each, place in rows if each == item and place != 101} - {1}
        shown = set(seen.stars if seen else ()) - {1}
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


async def test_a_fit_is_kept_until_something_in_its_sight_changes(app):
    async def learnt(actor):
        return await app.tastes.shown(await server_of(app), "film", actor.sight)

    await startup.prepare(app)
    await rating.rate(app, ANA, "film", "Heat", 5)
    first = await learnt(ANA)
    assert await learnt(BO) is await learnt(replace(BO, id=12)) is not first
    await rating.rate(app, BO, "film", "Up", 5)
    assert await learnt(ANA) is first
    assert await in_sight(app, 1, replace(BO, id=12).sight) == (set(), set())
    await forgetting.forget(app, replace(BO, id=12))
    assert await learnt(ANA) is first
    async with app.write(1) as work:
        await work.session.execute(update(KnownItem).values(tags=["crime"]))
    assert [each.tags for each in (await learnt(ANA)).items.values()] == [("crime",)]


async def test_an_earlier_fit_stands_in_only_for_one_that_adds_to_it(app, monkeypatch):
    async def rated(about=()):
        found = await app.tastes.shown(await server_of(app), "film", BO.sight, about)
        return {found.items[id_].name for each in found.ratings.values() for id_ in each}

    monkeypatch.setattr(fit, "MANY_RATINGS", 0)
    monkeypatch.setattr(app.tastes, "prepare", lambda *_: None)
    await startup.prepare(app)
    await proxies.set_privacy(app, ANA, secret=False, cites=True, learns_trust=False)
    await rating.rate(app, ANA, "film", "Heat", 5)
    assert await rated() == {"Heat"}
    await rating.rate(app, ANA, "film", "Ronin", 5)
    assert await rated() == {"Heat"}
    assert await rated(about=range(100)) == {"Heat", "Ronin"}
    await rating.rate(app, BO, "film", "Up", 5)
    assert await rated() == {"Heat", "Ronin", "Up"}
    await rating.take_back(app, ANA, "film", "Ronin")
    assert await rated() == {"Heat", "Up"}
    await proxies.set_privacy(app, ANA, secret=False, cites=False, learns_trust=False)
    assert await rated() == {"Up"}


async def test_a_view_that_was_kept_up_is_the_one_that_is_read_afresh(app, monkeypatch):
    chance, names = Random(0), ["Heat", "Up", "Ronin", "Alien", "Cars", "Emma"]
    people = [replace(ANA, id=id_) for id_ in range(10, 15)]
    readers = []
    monkeypatch.setattr(views, "Reader", lambda *what: readers.append(what) or Reader(*what))

    async def write(actor, name, channel):
        match chance.randrange(12):
            case 0:
                await forgetting.forget(app, actor)
            case 1 | 2:
                cites = chance.random() < 0.6
                await proxies.set_privacy(app, actor, secret=False, cites=cites, learns_trust=False)
            case 3:
                await rating.take_back(app, actor, "film", name)
            case 4 | 5:
                async with app.write(1) as work:
                    await items.resolve(work, "film", [Title(name)], Sight.of_channel(channel))
            case 6:
                async with app.write(1) as work:
                    ids = await work.session.scalars(select(KnownItem.id).distinct())
                    if len(ids := sorted(ids)) > 4:
                        await merging.merge(work.session, *chance.sample(ids, 2))
            case _:
                await rating.rate(app, actor, "film", name, chance.randint(1, 5))

    await startup.prepare(app)
    await in_sight(app, 1, ANA.sight)
    for _ in range(60):
        actor, channel = chance.choice(people), chance.choice([3, 4])
        with suppress(Refusal):
            await write(replace(actor, home_id=channel), chance.choice(names), channel)
        sight = chance.choice([chance.choice(people).sight] * 3 + [Sight.of_channel(channel)])
        kept = await app.tastes.views.of(await server_of(app), "film", sight)
        async with app.read(1) as work:
            library = await Library.read(Reader(work.session, 1, "film"))
        fresh = View.blank(sight).moved(Edition(0, library, ()), sight)
        assert kept.items == fresh.items
        for letter in "aeu":
            assert kept.index().hits(letter, 25) == fresh.index().hits(letter, 25)
    assert [ids for *_, ids in readers].count(None) == 1  # Only the first read was of everything.


async def test_a_view_takes_in_what_another_process_wrote(app, host):
    await startup.prepare(app)
    assert await in_sight(app, 1, ANA.sight) == (set(), set())
    other = App(host, app.clock)
    await rating.rate(other, ANA, "film", "Heat", 5)
    await other.close()
    await rating.rate(app, ANA, "film", "Up", 5)
    assert await in_sight(app, 1, ANA.sight) == ({"Heat", "Up"}, {"Heat", "Up"})


async def test_a_forgotten_members_title_is_kept_in_no_view(app):
    await startup.prepare(app)
    await rating.rate(app, ANA, "film", "Heat", 5)
    await proxies.set_privacy(app, ANA, secret=False, cites=True, learns_trust=False)
    knowledge = await app.tastes.shown(await server_of(app), "film", BO.sight)
    [title] = map(weakref.ref, knowledge.items.values())
    del knowledge
    await forgetting.forget(app, ANA)
    assert await in_sight(app, 1, BO.sight) == (set(), set())
    gc.collect()
    assert title() is None


async def test_a_fit_that_lacks_much_stands_in_only_until_the_next_is_made(app, monkeypatch):
    async def count():
        found = await app.tastes.shown(await server_of(app), "film", BO.sight, about=())
        await app.tastes.close()  # It waits for whatever is being made.
        return len(found.items)

    monkeypatch.setattr(fit, "MANY_RATINGS", 0)
    await startup.prepare(app)
    await rating.rate(app, ANA, "film", "Heat", 5)
    await proxies.set_privacy(app, ANA, secret=False, cites=True, learns_trust=False)
    assert await count() == 1
    await rating.rate(app, ANA, "film", "Ronin", 5)
    assert [await count(), await count()] == [1, 2]
