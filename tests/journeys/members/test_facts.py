"""Facts from catalogue packs and from look-ups."""

import asyncio
import sys
from unittest.mock import Mock

import pytest
from aiohttp import web
from typer.testing import CliRunner

from bot.cli import app as palaver
from bot.services.knowledge.sight import Sight
from tests.journeys.uploads import ratings_of, upload
from tests.sources.stub import serving

MOVIES = """\
movieId,title,genres
1,"Silence, The (Tystnaden) (1963)",Drama
2,Dune (1984),Sci-Fi
3,Dune (2021),Sci-Fi
4,Ran (1985),War
"""


@pytest.fixture
async def stub():
    async with serving() as stub:
        yield stub


@pytest.fixture
def host_options(stub, request):
    urls = {"wikidata": stub.url, "open-library": stub.url}
    on = getattr(request, "param", True)
    return {"look_ups": on, "look_up_urls": urls, "contact": "host@example.org"}


@pytest.fixture
def catalogue(stage, host, monkeypatch):
    """Runs `palaver catalogue` beside the bot, on the simulated clock."""
    monkeypatch.setenv("PALAVER_DATABASE", host.database)
    clock = Mock(now=lambda _zone: stage.env.now())
    monkeypatch.setattr(sys.modules["bot.cli.catalogue"], "datetime", clock)

    async def run(*arguments):
        result = await asyncio.to_thread(CliRunner().invoke, palaver, ["catalogue", *arguments])
        return result.output

    return run


@pytest.mark.parametrize("host_options", [False], indirect=True)
async def test_a_pack_is_installed_and_removed_while_the_bot_runs(
    stage, stub, ana, bo, catalogue, tmp_path
):
    (tmp_path / "movies.csv").write_text(MOVIES)
    stars = "".join(f"{user},4,5,0\n{user},2,{user % 4 + 1},0\n" for user in range(12))
    (tmp_path / "ratings.csv").write_text(f"userId,movieId,rating,timestamp\n{stars}")
    await upload(ana, "Tystnaden - 5\nHome video - 4\n", kind="film")
    assert "Ran" not in await bo.command("suggest")

    assert "Installed movielens (film): 4 titles" in await catalogue("install", str(tmp_path))
    assert "Already installed" in await catalogue("install", str(tmp_path))
    assert await catalogue("list") == "movielens (film): 4 titles, 24 ratings\n"
    await stage.wait(seconds=1)
    assert "**Ran (1985)**\n  Widely liked" in await bo.command("suggest")
    question = await bo.command("decide", options="Tystnaden, Dune, Ran", kind="film")
    card = await bo.press(question, "Keep it as typed")
    assert "**Tystnaden** · 1963 · drama" in card
    assert "**Dune**\n" in card
    assert "Dune (2021)" in await bo.complete("me rate", "title", "dune")
    await bo.fill(await bo.press(await bo.command("me rate"), "Start"), {"Dune (1984)": "Liked it"})
    assert await ratings_of(bo) == {"Dune": 4}
    finder = stage.bot.app.autocomplete
    assert await finder.titles(1, "film", Sight.of_channel(1), "home", 5) == []
    assert await finder.titles(1, "film", Sight.of_channel(1), "silence", 5) == [
        "The Silence (1963)"
    ]

    assert "Installed: movielens" in await catalogue("remove", "imdb")
    assert "Removed" in await catalogue("remove", "movielens")
    await stage.wait(seconds=1)
    assert "Dune (2021)" not in await bo.complete("me rate", "title", "dune")
    assert "2021" not in await bo.command("suggest")
    assert not stub.requests


async def test_facts_arrive_after_the_card_and_are_asked_for_once(stage, stub, ana, admin):
    await upload(ana, "Heathers - 5\nMyst - 4\n", kind="film")
    assert not stub.requests
    stub.delay = 0.1
    await ana.command("decide", options="Nothing known, Dune, Heat", kind="film", topic="Friday")
    first = next(r.json for r in stage.env.http_requests if "Friday" in str(r.json))
    assert "170 min" not in str(first)
    assert "**Heat** · 1995 · 170 min · crime" in stage.latest("Friday")
    assert "host@example.org" in stub.requests[0].headers["User-Agent"]
    assert "Dune" not in str([request.query for request in stub.requests])
    for _ in range(2):
        await stage.wait(seconds=3)
    assert "**Nothing known**\n- **Dune**\n" in stage.latest("Friday")

    stub.requests.clear()
    await ana.command("decide", options="Nothing known, Dune, Heat")
    await stage.wait(seconds=3)
    await admin.command("config set", setting="look_ups", value="no")
    await ana.command("decide", options="Heathers, Myst")
    await stage.wait(seconds=3)
    assert not stub.requests


@pytest.mark.parametrize(
    ("contact", "allowed"), [(None, 10), ("Max", 10), ("max@example.org", 200)]
)
async def test_wikidata_is_asked_no_faster_than_it_allows(stage, stub, ana, contact, allowed):
    stage.bot.app.host = stage.bot.app.host.model_copy(update={"contact": contact})
    options = "; ".join(["Heat", *(f"Unknown {word}" for word in "abcdefghijklm")])
    await ana.command("decide", options=options, kind="film")
    for _ in range(15):
        await stage.wait(seconds=4)
    assert allowed // 20 < len(stub.requests) <= allowed


async def test_a_refusing_service_is_left_alone_and_options_stay_as_typed(stage, stub, ana):
    stub.replies = [
        web.Response(status=401),
        web.Response(status=429, headers={"Retry-After": "600"}),
    ]
    assert "**Heathers**" in await ana.command("decide", options="Heat, Heathers", kind="film")
    await stage.wait(seconds=30)
    assert len(stub.requests) == 1
    await stage.wait(seconds=40)
    await stage.wait(seconds=500)
    assert len(stub.requests) == 2
    await stage.wait(seconds=110)
    assert "170 min" in stage.latest("What shall we watch")


@pytest.mark.parametrize("host_options", [False], indirect=True)
async def test_a_catalogue_names_links_and_keeps_titles_whole(ana, catalogue, tmp_path):
    (tmp_path / "movies.csv").write_text(f'{MOVIES}5,"Crazy, Stupid, Love. (2011)",Comedy\n')
    (tmp_path / "links.csv").write_text("movieId,imdbId\n4,0000444\n")
    await catalogue("install", str(tmp_path))
    typed = "Crazy, Stupid, Love, https://www.imdb.com/title/tt0000444/"
    card = await ana.command("decide", options=typed, kind="film")
    assert list(card.choices) == ["Crazy, Stupid, Love", "Ran (1985)"]
