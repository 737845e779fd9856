"""Names, links, counts and tags that are typed nearly right."""

from tests.journeys.uploads import ratings_of, upload

GAMES = """https://boardgamegeek.com/boardgame/13/catan
Hive https://boardgamegeek.com/boardgame/2655
https://boardgamegeek.com/boardgame/822
Azull
"""


async def test_a_mistyped_name_of_any_sort_is_one_tap_from_the_right_one(admin):
    async def corrected(label, command, **arguments):
        question = await admin.command(command, **arguments)
        assert "Which did you mean" in question
        return await admin.press(question, label)

    assert "Board game" in await corrected(
        "Board game", "club create", name="Game Nite", kind="bord game"
    )
    assert "Game Nite" in await corrected("Game Nite", "backlog add", title="Wingspan", club="game")
    assert "is off the backlog" in await corrected("Wingspan", "backlog remove", title="wingspn")
    await admin.command("club record", title="Catan")
    assert "**Catan**" in await corrected("Catan", "club undo", title="catn")
    assert "**quorum:** 2" in await corrected("quorum", "config set", setting="quorom", value="2")
    assert "borda" in await corrected("borda", "config set", setting="method", value="bordas")
    assert "<@&" in await corrected("Admins", "config set", setting="manager-role", value="admin")
    for setting, value, said in (
        ("timezone", "Paris", "Europe/Paris"),
        ("confirm", "off", "never"),
        ("confirm", "only when contested", "contested"),
        ("secret", "yep", "**secret:** on"),
        ("retention", "never", "until deleted"),
        ("kind", "zzz", "I don't know the kind"),
    ):
        assert said in await admin.command("config set", setting=setting, value=value)


async def test_a_files_links_and_slips_are_read_as_typed_ones_are(ana):
    await ana.command("backlog add", title="Azul", kind="board-game")
    question = await ana.command("backlog import", file=("games.txt", GAMES.encode()))
    done = await ana.press(question, "Azul")
    for words in ("Added 2 titles", "1 there already", "1 left out"):
        assert words in done
    nameless = ("links.txt", b"https://boxd.it/2bg8")
    assert "can't tell which titles" in await ana.command("backlog import", file=nameless)
    listed = await ana.command("backlog list")
    assert "[**Catan**](<https://boardgamegeek.com/boardgame/13>)" in listed
    assert "[**Hive**]" in listed
    for typed, read in (("up to eight", "1–8"), ("two", "2 players"), ("3 or 4p", "3–4")):
        assert read in await ana.command("backlog add", title="Hive", players=typed)


async def test_a_sheet_is_asked_its_kind_and_a_link_or_bare_year_finds_its_title(ana):
    question = await upload(ana, "Title,Ana,Bo\nHeat (1995),1,2\nUp,2,1")
    reply = await ana.choose(await ana.press(question, "1 is the best"), "Film")
    assert "2 ratings under Film" in reply
    await ana.command("me rate", title="https://letterboxd.com/film/up/", stars=4)
    await ana.press(await ana.command("me rate", title="heat 1995", stars=2), "Heat (1995)")
    assert await ratings_of(ana) == {"Heat": 2, "Up": 4}


async def test_avoided_tags_are_taken_apart_corrected_or_said_to_be_idle(ana):
    async def avoid(tags):
        form = await ana.press(await ana.command("proxy"), "Limits")
        return await ana.fill(form, {"Tags to avoid": tags})

    await ana.command("backlog add", title="Alien", tags="horror, sci-fi", kind="film")
    panel = await avoid("I don't like science fiction or anything scary")
    assert "no science fiction, no scary" in panel
    assert "Nothing here is tagged **scary** so far" in panel
    panel = await ana.press(await avoid("horor, fish and chips"), "horror")
    assert "no horror, no fish and chips" in panel
    assert "**Limits:** None." in await avoid("none")
