"""The backlog, the shortlists drawn from it, and limits."""

from tests.journeys.story import result, saying, settle, winner
from tests.journeys.uploads import allow_citing

WATCHLIST = b"""Date,Name,Year,Letterboxd URI
2024-01-01,Dune,1984,https://boxd.it/1
2024-01-02,Dune,2021,https://boxd.it/2
2024-01-03,Heat,1995,https://boxd.it/3
"""


async def paste(person, titles, **arguments):
    form = await person.command("backlog import", **arguments)
    return await person.fill(form, {"Titles": "\n".join(titles)})


async def set_limits(person, answers):
    await person.fill(await person.press(await person.command("proxy"), "Limits"), answers)


async def test_members_fill_page_and_prune_a_backlog(stage, ana, bo, admin):
    assert "Options" in (await ana.command("decide")).fields
    assert "Added 3 titles" in await ana.command(
        "backlog import", file=("watchlist.csv", WATCHLIST)
    )
    again = await bo.command("backlog import", file=("watchlist.csv", WATCHLIST))
    assert "Added 0 titles" in again
    assert "3 there already" in again
    assert "film ledger" in await ana.command("decide")
    assert "Options" in (await ana.command("decide", kind="restaurant")).fields
    assert "for the kind Film" in await ana.command("backlog add", title="Azul", kind="board game")

    await paste(bo, ["@everyone **x**", *(f"Take {number:02}" for number in range(20))])
    first = await ana.command("backlog list")
    assert "24 titles · page 1 of 2" in first
    assert "@everyone" not in first
    assert "Take 19" in await ana.press(first, "Next")

    assert await ana.complete("backlog remove", "title", "dun") == ["Dune (1984)", "Dune (2021)"]
    assert "Which one?" in await ana.command("backlog remove", title="dune")
    assert "who added it" in await bo.command("backlog remove", title="Dune (1984)")
    assert "is off" in await ana.command("backlog remove", title="Dune (1984)")
    assert "isn't in the backlog" in await ana.command("backlog remove", title="Dune (1984)")
    assert "is off" in await admin.command("backlog remove", title="heat")
    many = await bo.command("backlog remove")
    assert "or a manager" in await bo.press(many, "Remove everything")
    assert "Removed 21 titles" in await bo.press(many, "Remove all that I added")

    too_many = "\n".join(f"Film {number}" for number in range(5001)).encode()
    assert "holds 5,000" in await ana.command("backlog import", file=("list.txt", too_many))
    assert "number of players" in await ana.command("backlog add", title="Up", players="5-2")
    assert "1 title" in await ana.command("backlog list")


async def test_a_backlog_follows_its_club_to_a_new_kind(stage, ana):
    added = await ana.command("backlog add", title="Azul", players="2-4")
    assert "nothing is ruled out by players" in added
    await ana.command("club create", name="Games", kind="board game")
    assert "**Azul** · 2–4 players" in await ana.command("decide")
    assert "is off" in await ana.command("backlog remove", title="Azul")


async def test_a_watched_film_stays_off_the_shortlist_until_someone_adds_it(stage, ana, bo, admin):
    await admin.command("config set", setting="retention", value="30 days")
    await ana.command("club create", name="Films", kind="film")
    await paste(ana, ["Heat", "Alien", "Up"])
    await settle(stage, {ana: {"Heat": 5, "Alien": 2, "Up": 2}}, options="")

    await allow_citing(ana)
    await ana.command("me rate", title="Alien", stars=4)
    await stage.wait(days=40)
    assert "no picks yet" in await ana.command("club history")
    await paste(bo, ["Heat", "Alien"])
    assert list((await ana.command("decide")).choices) == ["Up"]

    assert "Added to" in await bo.command("backlog add", title="Heat")
    await bo.command("backlog add", title="Alien")
    await settle(stage, {ana: {"Heat": 5, "Alien": 2, "Up": 2}}, options="")
    assert list((await ana.command("decide")).choices) == ["Alien", "Up"]


async def test_a_game_comes_back_after_it_has_won(stage, ana):
    await paste(ana, ["Azul", "Catan"], kind="board game")
    await settle(stage, {ana: {"Azul": 5, "Catan": 2}}, options="")
    assert "**Azul** · won last time" in await ana.command("decide")


async def test_a_game_for_fewer_players_or_longer_than_one_can_stay_is_ruled_out(stage, ana, bo):
    await ana.command("club create", name="Games", kind="board game")
    await ana.command("backlog add", title="Azul", players="2-4", minutes=40)
    await ana.command("backlog add", title="Dune", players="2 to 6", minutes=180)
    await ana.command("backlog add", title="Coup", players="3+", tags="Bluffing")
    await ana.command("backlog add", title="Homemade")
    await set_limits(bo, {"The longest you can stay": "2 hours"})
    five = [ana, bo, *map(stage.join, ["Cy", "Di", "Ed"])]
    stars = {"Azul": 5, "Dune": 5, "Coup": 4, "Homemade": 3}
    assert winner(await settle(stage, dict.fromkeys(five, stars), options="")) == "Coup"
    assert "Azul isn't for 5 players.\n-# Dune was ruled out." in result(stage)

    await ana.command("backlog remove", title="Homemade")  # It would come to the rescue.
    await set_limits(five[2], {"Tags to avoid": "bluffing"})
    card = await ana.command("decide", options="Azul, Dune, Coup")
    for person in five:
        await person.choose(card, "Azul")
    await ana.decide_now(card)
    (ending,) = saying(stage, "No pick this time")
    assert "Every option was ruled out" in ending
    assert not any(word in ending for word in ("Bo", "Cy", "luffing", "hours", "limit"))
    assert not ending.buttons


async def test_a_hand_made_list_brings_its_facts_and_says_what_it_left_out(ana):
    rows = "Game;Players;Mins;Tags;Shelf\nAzul;2-4;45 min;Tiles;top\nCoup;05-Feb;2;;low\n"
    added = await ana.command("backlog import", file=("g.csv", rows.encode()), kind="board-game")
    assert "Left out: “Shelf”" in added
    azul, coup = (await ana.command("backlog list")).text.splitlines()[-2:]
    assert ("2–4 players" in azul, "45 min" in azul, coup) == (True, True, "- **Coup**")
    asked = await ana.command("backlog import", file=("g.csv", b"Game,Players\nCoupp,3-4\n"))
    await ana.press(asked, "Coup")
    assert "**Coup** · 3–4 players" in await ana.command("backlog list")
