"""Which item a title means."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import event

from bot.services import startup
from bot.services.app import App
from bot.services.knowledge import tastes
from bot.services.knowledge.sight import Sight
from bot.services.titles import items
from bot.sources.search import TitleIndex, search
from bot.sources.titles import Facts, Title, normalise
from bot.store.titles import merging


@pytest.fixture
async def app(host):
    app = App(host, lambda: datetime.now(UTC))
    await startup.prepare(app)
    yield app
    await app.close()


async def resolve(app, *titles, server=1):
    async with app.write(server) as work:
        return await items.resolve(work, "film", titles, Sight.alone(3))


def imdb(name, year, id_, **more):
    return Title(name, year, (("imdb", id_),), **more)


def edition(name, id_, **more):
    return Title(name, 1987, (("goodreads", id_), ("isbn", id_)), **more)


STORIES = [
    ([imdb("Der weiße Hai", 1975, "1", other_names=("Jaws",)), Title("JAWS", 1975)], "aa"),
    ([imdb("Se7en", 1995, "2"), imdb("Seven", 1996, "2")], "aa"),
    ([imdb("Twin", 2000, "3"), imdb("Twin", 2000, "4"), Title("Twin", 2000)], "abc"),
    ([Title("Dune", 1984), Title("Dune", 2021), Title("Dune")], "abc"),
    ([Title("Heat"), imdb("Heat", 1995, "5"), Title("Heat", 1986)], "aab"),
    ([edition("Mort (Discworld, #4)", "6", other_names=("Mort",)), edition("Mort", "7")], "aa"),
    ([Title("Alien", 1979), Title("Alein", 1979)], "ab"),
]


async def test_titles_meet_or_stay_apart_and_asking_again_adds_nothing(app):
    for titles, pattern in STORIES:
        ids = [(await resolve(app, title))[0].id for title in titles]
        assert [ids.index(id_) for id_ in ids] == [pattern.index(each) for each in pattern], titles
        assert (await resolve(app, titles[-1]))[0].id == ids[-1]
        assert (await resolve(app, titles[-1], server=2))[0].id not in ids
    assert len({item.id for item in await resolve(app, Title("Up"), Title("Up", 2009))}) == 2


async def test_facts_fill_in_and_only_safe_links_are_kept(app):
    for link in ("javascript:alert(1)", "https://a.org/>)[x](<y", "https://a.org@b.org/"):
        [item] = await resolve(app, Title("Heat", facts=Facts(minutes=170, link=link)))
        assert item.link is None
    [item] = await resolve(
        app, Title("heat", 1995, facts=Facts(("crime",), 1, link="https://a.org/1"))
    )
    assert item.as_title() == Title(
        "Heat", 1995, facts=Facts(("crime",), 170, link="https://a.org/1")
    )


async def test_a_batch_takes_no_more_queries_than_a_pair(app):
    counts = []

    @event.listens_for(app.database.engine.sync_engine, "before_cursor_execute")
    def count(*_):
        counts[-1] += 1

    for server, size in ((1, 2), (2, items.BATCH)):
        counts.append(0)
        await resolve(app, *(Title(f"Film {n}") for n in range(size)), server=server)
        fuller = (Title(f"Film {n}", 2000, facts=Facts(minutes=n % 2)) for n in range(size))
        await resolve(app, *fuller, server=server)
    assert counts[0] == counts[1] > 0


async def test_the_hosts_model_is_part_of_every_servers_knowledge(app, host, monkeypatch):
    monkeypatch.setattr(tastes, "load_model", lambda path: f"the model in {path}")
    learnt = tastes.Tastes(app.database, host.model_copy(update={"model": "votes.npz"}))
    async with app.read(1) as work:
        assert (await learnt.current(work.server, "film")).model == "the model in votes.npz"


@given(st.lists(st.text("abcé XY", min_size=1).filter(str.strip), min_size=1, unique_by=normalise))
def test_a_title_typed_in_full_comes_first(names):
    index = TitleIndex((name, [name]) for name in names)
    assert normalise(names[0]) in {
        normalise(label)[-len(normalise(names[0])) :]
        for label in search([index], names[0].upper(), 1)
    }


async def test_a_late_look_up_and_a_new_pack_pass_over_a_title_that_was_merged(app):
    old, new = await resolve(app, Title("Se7en"), Title("Seven"))
    async with app.write(1) as work:
        await merging.merge(work.session, old.id, new.id)
        await items.enrich(work, old, imdb("Se7en", 1995, "2"))
        await items.relink(work, [old])
    assert [item.id for item in await resolve(app, Title("Se7en"))] == [new.id]
