"""Teaching a proxy one's taste, and what comes of it."""

import pytest

from bot.services.members import proxies, rating
from bot.sources import unpack
from tests.journeys.story import propose, settle, winner
from tests.journeys.uploads import actor, allow_citing, exported, ratings_of, upload
from tests.sources import made_up

ENGLISH_IMDB = """\
Const,Your Rating,Title,Title Type,Runtime (mins),Year,Genres
tt0000021,10,Solaris,Movie,167,1972,Sci-Fi
"""


async def test_an_import_is_reported_and_twice_changes_nothing(stage, ana, bo):
    reply = await upload(ana, made_up.IMDB)
    assert reply.private
    assert "IMDb export" in reply
    assert "**2 ratings under Film and Video game:** 2 new" in reply
    assert "Skipped: 1 TV episode." in reply
    before = await exported(ana)
    await stage.wait(minutes=5)
    assert "2 as before" in await upload(ana, made_up.IMDB)
    assert await exported(ana) == before

    assert "What does this file rate?" in await upload(bo, made_up.TABLE)
    assert "none of them matches" in await upload(stage.join("Di"), made_up.TABLE, kind="film")
    reply = await upload(bo, made_up.TABLE, kind="film", scale=10.0)
    assert "5 by other members" in reply
    assert await ratings_of(bo) == {"Paris, Texas": 4, "1917": 2}


async def test_a_refused_file_changes_nothing(stage, ana, monkeypatch):
    monkeypatch.setattr(rating, "MOST_RATINGS", 4)
    assert "4 new" in await upload(ana, made_up.LETTERBOXD)
    before = await exported(ana)
    assert "4 as before" in await upload(ana, made_up.LETTERBOXD)
    assert "would make 6" in await upload(ana, made_up.IMDB)
    assert "would make 5" in await ana.command("me rate", title="Heat", stars=5)
    assert "/backlog import" in await upload(ana, made_up.WATCHLIST, name="watchlist.csv")
    assert "larger than 16 MB" in await upload(ana, "x" * (unpack.MAX_BYTES + 1))
    stage.bot.app.busy.add((stage.guild.id, ana.id))
    assert "still working" in await upload(ana, made_up.IMDB)
    stage.bot.app.busy.clear()
    assert (await exported(ana))["ratings"] == before["ratings"]


async def test_titles_complete_and_one_can_be_rated_and_taken_back(stage, ana, bo):
    await upload(ana, made_up.LETTERBOXD)
    await allow_citing(ana)
    await upload(bo, ENGLISH_IMDB)
    for typed, expected in {
        "sol": {"Solaris (1972)", "Solaris (2002)"},
        "RASHOMON": {"Rashōmon (1950)"},
        "rahsom": {"Rashōmon (1950)"},
        "texas": {"Paris, Texas (1984)"},
    }.items():
        assert set(await bo.complete("me rate", "title", typed, kind="Film")) == expected
    assert await bo.complete("me rate", "title", "sol", kind="Book") == []
    await allow_citing(bo)
    card = await ana.command("decide", options="Solaris (1972); Solaris (2002)", kind="film")
    assert "167 min" in card
    assert len(await bo.complete("me rate", "title", "sol")) == 2

    question = await bo.command("me rate", title="Rashomn", stars=4)
    assert question.buttons[:2] == ["Rashōmon (1950)", "Keep it as typed"]
    assert "**Rashomn**: Liked it" in await bo.press(question, "Keep it as typed")
    assert "is gone" in await bo.command("me rate", title="Rashomn", stars=0)
    assert "no rating" in await bo.command("me rate", title="Rashomn", stars=0)
    assert await bo.complete("me rate", "title", "rashomn") == ["Rashōmon (1950)"]
    form = await bo.command("me rate", title="rashomon")
    assert "**Rashōmon (1950)**: Liked it" in await bo.fill(
        form, {"How did you find it?": "Liked it"}
    )
    assert await ratings_of(bo) == {"Solaris": 5, "Rashōmon": 4}


async def test_a_newcomer_takes_the_quiz(ana, bo):
    assert "no titles to ask" in await bo.command("me rate")
    await upload(
        ana, "".join(f"Film {c} - {n % 5 + 1}\n" for n, c in enumerate("ABCDEFGH")), kind="film"
    )
    assert "no titles to ask" in await bo.command("me rate")
    await allow_citing(ana)
    form = await bo.press(await bo.command("me rate"), "Start")
    first, *blank = form.fields
    reply = await bo.fill(form, {first: "Loved it"})
    assert "kept 1 rating" in reply
    assert await ratings_of(bo) == {first: 5}
    again = await bo.press(reply, "Ask me more")
    assert len(again.fields) == 3
    assert first not in again.fields
    assert len(blank) == 4


async def test_suggestions_quote_only_those_who_allow_it(stage, ana, bo):
    assert "nothing new" in await bo.command("suggest")
    await upload(ana, "Stalker - 5\nHeat - 4\nCats - 1\n", kind="film")
    await upload(bo, "Heat - 5\nRonin - 2\n", kind="film")
    await proxies.set_trust(stage.bot.app, actor(stage, bo), [ana.id], 1.0)
    await settle(stage, {ana: {"Alien": 5}, bo: {"Alien": 5}}, "Alien, Up", kind="film")
    mine, ours = await bo.command("suggest"), await bo.command("suggest", **{"for": "club"})
    assert mine.private
    assert "Up" in mine
    assert "Heat" not in mine
    assert "Stalker" not in mine.text + ours.text
    assert "Alien" not in mine.text + ours.text
    assert "Ana" not in mine.text + ours.text

    await proxies.set_privacy(
        stage.bot.app, actor(stage, ana), secret=False, cites=True, learns_trust=False
    )
    assert "Ana, whom you trust, gave it 5 stars" in await bo.command("suggest")
    ours = await bo.command("suggest", **{"for": "club"})
    assert "Stalker" in ours
    assert "trust" not in ours
    assert "Bo" not in ours


@pytest.mark.parametrize(("loves", "hates"), [("Horror", "Comedy"), ("Comedy", "Horror")])
async def test_a_proxy_answers_from_an_import(stage, ana, bo, loves, hates):
    header = "Const,Your Rating,Title,Year,Genres\n"
    rows = [f"tt1{n},{10 - n % 2},Liked {n},2000,{loves}\n" for n in range(12)]
    rows += [f"tt2{n},{2 + n % 2},Loathed {n},2000,{hates}\n" for n in range(12)]
    await upload(ana, header + "".join(rows))
    await upload(bo, header + "tt31,6,Horror,2000,Horror\ntt32,6,Comedy,2000,Comedy\n")
    card = await ana.command("decide", options="Horror, Comedy", kind="film")
    assert "rated before" in await ana.press(card, "Answer for me")
    await ana.decide_now(card)
    assert winner(stage.latest("## Decided:")) == loves


async def test_fifteen_options_ask_five_and_answers_are_not_ratings(stage, ana, bo, cy):
    titles = [f"Film {letter}" for letter in "ABCDEFGHIJKLMNO"]
    card = await ana.command("decide", options=", ".join(titles), kind="film")
    best, *poor = (await ana.press(card, "Rate")).fields
    assert len(poor) == 4
    await ana.rate(card, {best: 5} | dict.fromkeys(poor, 1))
    asked = set((await bo.press(card, "Rate")).fields)
    assert len(asked) == 5
    assert best in asked
    assert asked.isdisjoint(poor)
    assert await ratings_of(ana) == {}


async def test_what_was_seen_or_has_just_won_is_not_wished_for_again(stage, ana, bo):
    await upload(ana, "Heat - 5\nRonin - 4\nCats - 2\n", kind="film")
    proposal = await propose(stage, {ana: {}}, "Heat, Alien", kind="film")
    assert winner(proposal) == "Alien"
    await settle(stage, {bo: {"Pizza": 5}}, "Pizza, Sushi", kind="restaurant")
    card = await bo.command("decide", options="Pizza, Sushi")
    assert "won last time" in card
    await bo.rate(card, {})
    await bo.decide_now(card)
    assert winner(stage.latest("## Decided:")) == "Sushi"
