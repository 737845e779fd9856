"""What is shown with a pick, and where it comes from."""

import pytest
from sqlalchemy import select

from bot.store.titles.items import KnownItem
from tests.journeys.story import settle
from tests.sources.stub import TMDB_TOKEN, serving


@pytest.fixture
async def stub():
    async with serving() as stub:
        yield stub


@pytest.fixture
def host_options(stub, request):
    urls = dict.fromkeys(["wikidata", "open-library", "tmdb"], stub.url)
    token = getattr(request, "param", None)
    return {"look_ups": True, "look_up_urls": urls, "tmdb_token": token}


def sent(stage):
    return str([each.json for each in stage.env.http_requests])


async def test_a_pick_has_its_link_description_and_cover(stage, stub, ana):
    film = await settle(stage, {ana: {"Heat": 5}}, "Heat", kind="film")
    assert "1995 film by Michael Mann" in film
    assert "[Wikidata](<https://www.wikidata.org/wiki/Q901>)" in film
    assert "wiki/File:Heat_%281995%29_premiere.jpg" in film
    assert "Special:FilePath/Heat_%281995%29_premiere.jpg" in sent(stage)
    book = await settle(stage, {ana: {"Mort": 5}}, "Mort", kind="book")
    assert "By Terry Pratchett" in book
    assert "https://covers.openlibrary.org/b/id/77-M.jpg" in sent(stage)
    assert not any(request.path.startswith("/3/") for request in stub.requests)


@pytest.mark.parametrize("host_options", [TMDB_TOKEN, "revoked-token"], indirect=True)
async def test_tmdb_is_credited_kept_for_half_a_year_and_never_gives_the_key_away(
    stage, stub, host_options, ana, caplog
):
    await settle(stage, {ana: {"Heat": 5}}, "Heat", kind="film")
    await stage.wait(seconds=3)
    result, token = stage.latest("## Decided:"), host_options["tmdb_token"]
    assert token not in caplog.text + sent(stage) + str([each.url for each in stub.requests])
    if token != TMDB_TOKEN:
        assert "status 401" in caplog.text
        assert "Michael Mann" in result
        return
    assert r"A \*thief\* and a cop" in result
    assert "not endorsed or certified by TMDB" in result
    assert "https://image.tmdb.org/t/p/w342/h.jpg" in sent(stage)
    for days in (171, 8):
        await stage.wait(days=days)
    async with stage.bot.app.database.read() as session:
        assert list(await session.scalars(select(KnownItem.blurb))) == [None]
