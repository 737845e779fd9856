from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import aiohttp
import pytest
from aiohttp import web

from bot.sources.lookups import LookUpError, look_up
from bot.sources.lookups.service import MAX_REPLY, PAUSE
from bot.sources.titles import Facts, Title
from tests.sources.stub import TMDB_TOKEN, serving

HEAT = Title("heat", kind="film")
SOURCES = pytest.mark.parametrize("source", ["wikidata", "open-library"])


@pytest.fixture
async def stub():
    async with serving() as stub:
        yield stub


async def ask(stub, title, source="wikidata", **settings):
    async with aiohttp.ClientSession() as session:
        return await look_up(session, source, title, stub.url, **settings)


async def failure(stub, source, **settings):
    with pytest.raises(LookUpError) as caught:
        await ask(stub, HEAT, source, **settings)
    return caught.value


async def test_a_film_gets_its_first_year_best_length_genres_and_ids(stub):
    aliases = (("wikidata", "Q901"), ("imdb", "tt0000901"))
    facts = Facts(("crime",), 170, link="https://www.wikidata.org/wiki/Q901")
    assert await ask(stub, HEAT) == Title("Heat", 1995, aliases, facts=facts, kind="film")


async def test_a_board_game_gets_its_players_and_its_length_in_minutes(stub):
    game = await ask(stub, Title("Dune", kind="board-game"))
    assert (game.facts.players, game.facts.minutes) == ((2, 6), 180)


async def test_tmdb_gives_no_facts_and_nothing_for_a_name_that_two_films_share(stub):
    film = await ask(stub, Title("Heat", 1995), "tmdb", token=TMDB_TOKEN)
    assert (film.facts, film.blurb.page) == (Facts(), "https://www.themoviedb.org/movie/91")
    assert await ask(stub, Title("Dune"), "tmdb", token=TMDB_TOKEN) is None


async def test_genres_are_worded_as_in_imports(stub):
    assert (await ask(stub, Title("Dune", 1984, kind="film"))).facts.tags == ("sci-fi",)


@pytest.mark.parametrize(
    ("source", "title", "found"),
    [
        ("wikidata", Title("Dune", kind="film"), None),
        ("wikidata", Title("Dune", 2021, kind="film"), "Q905"),
        ("wikidata", Title("Dune", 1999, kind="film"), None),
        ("wikidata", Title("Hea", kind="film"), None),
        ("wikidata", Title("Heat", kind="video-game"), None),
        ("wikidata", Title("Fuego", aliases=(("imdb", "tt0000901"),), kind="film"), "Q901"),
        ("wikidata", Title("Heat", aliases=(("imdb", "tt0000002"),), kind="film"), None),
        ("wikidata", Title("Mushishi", kind="anime"), "Q907"),
        ("wikidata", Title("Myst", kind="video-game"), "Q908"),
        ("wikidata", Title("Unheard of", kind="film"), None),
        ("open-library", Title("Home"), None),
        ("open-library", Title("Home", 2012), "OL5W"),
        ("open-library", Title("Mort (Discworld, #4)", other_names=("Mort",)), "OL1W"),
        ("open-library", Title("Mortimer", aliases=(("isbn", "9780000000019"),)), "OL1W"),
        ("open-library", Title("Unheard of"), None),
    ],
)
async def test_only_an_unambiguous_match_is_returned(stub, source, title, found):
    match = await ask(stub, title, source)
    assert (match and dict(match.aliases)[source]) == found


async def test_a_book_gets_its_year_and_only_the_subjects_that_are_genres(stub):
    book = await ask(stub, Title("mort"), "open-library")
    assert (str(book), book.facts.tags) == ("Mort (1987)", ("fantasy", "comedy"))


@SOURCES
async def test_the_service_is_told_who_is_asking(stub, source):
    await ask(stub, HEAT, source, contact="host@example.org")
    [agent] = {request.headers["User-Agent"] for request in stub.requests}
    assert agent.startswith("PalaverBot/")
    assert "host@example.org" in agent


@SOURCES
@pytest.mark.parametrize(
    ("reply", "retry_after"),
    [
        ({"status": 429, "headers": {"Retry-After": "120"}}, 120),
        ({"status": 429, "headers": {"Retry-After": "soon"}}, PAUSE),
        ({"status": 429}, PAUSE),
        ({"status": 503}, PAUSE),
        ({"status": 401}, None),
        ({"status": 302, "headers": {"Location": "/elsewhere"}}, None),
        ({"text": ""}, PAUSE),
        ({"text": "{}"}, PAUSE),
        ({"text": "<html>Down for maintenance</html>"}, PAUSE),
        ({"text": '{"error": {"code": "maxlag"}}', "headers": {"Retry-After": "5"}}, 5),
        ({"body": b" " * (MAX_REPLY + 1)}, None),
    ],
)
async def test_a_failure_says_whether_and_when_to_ask_again(stub, source, reply, retry_after):
    stub.replies.append(web.Response(**reply))
    assert (await failure(stub, source)).retry_after == retry_after
    assert len(stub.requests) == 1


async def test_retry_after_may_be_a_date(stub):
    date = format_datetime(datetime.now(UTC) + timedelta(hours=2), usegmt=True)
    stub.replies.append(web.Response(status=429, headers={"Retry-After": date}))
    assert (await failure(stub, "wikidata")).retry_after == pytest.approx(7200, abs=120)


@SOURCES
async def test_a_slow_service_is_given_up_on(stub, source):
    stub.delay = 0.3
    error = await failure(stub, source, patience=0.05)
    assert (str(error), error.retry_after) == (f"{source} took too long to answer.", PAUSE)


async def test_a_dropped_connection_is_worth_another_try(stub):
    class Dropped(web.Response):
        async def prepare(self, request):
            request.transport.close()
            raise ConnectionResetError

    stub.replies += [Dropped(), Dropped()]
    error = await failure(stub, "wikidata")
    assert (str(error), error.retry_after) == ("wikidata cannot be reached.", PAUSE)
