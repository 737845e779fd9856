"""Who may see which title, and which title is meant."""

import pytest

from tests.journeys.story import settle, winner
from tests.journeys.uploads import allow_citing, exported, ratings_of, upload
from tests.journeys.worlds import private_channel, private_thread

IMDB = "Const,Your Rating,Title,Year,Runtime (mins),Genres,Date Rated\n"
DUNE = IMDB + "tt87182,2,Dune,1984,137,Sci-Fi,2020-01-01\n"
LIKED = "".join(f"{title} - 5\n" for title in ("Stalker", "Ronin", "Babe", "Brazil", "Amélie"))


async def offered(person, kind="film"):
    """All that suggestions, autocomplete and the quiz show."""
    seen = [(await person.command("suggest", kind=kind)).text]
    seen += await person.complete("me rate", "title", "a", kind=kind)
    if "Start" in (quiz := await person.command("me rate", kind=kind)).buttons:
        seen += (await person.press(quiz, "Start")).fields
    return "\n".join(seen)


async def test_nothing_comes_out_of_a_hidden_channel_however_many_rate_it(stage, ana, bo, cy):
    ed, staff = stage.join("Ed"), private_channel(stage, "staff", ana, bo, cy)
    inside = ana.within(staff)
    await inside.command("club create", name="Staff", kind="film")
    await inside.command("backlog add", title="Sack Ed")
    await settle(stage, {inside: {"Ban Ed": 5}}, "Ban Ed; Warn Ed")
    for member in (ana, bo, cy):
        await member.command("me rate", title="Ban Ed", stars=5, kind="film")

    assert "Ed" not in await offered(ed)
    assert "Warn Ed" in await offered(bo)
    await ana.command("club create", name="Films", kind="film")
    await ana.command("backlog add", title="Jaws")
    for_club = await ana.command("suggest", **{"for": "club"})
    assert "**Jaws**\n  It's in this club's backlog." in for_club
    assert "Ed" not in for_club
    assert await ratings_of(bo) == {"Ban Ed": 5}
    assert await ed.complete("backlog list", "club", "") == ["Films"]
    assert await bo.complete("backlog list", "club", "") == ["Films", "Staff"]
    assert "I know of no club" in await ed.command("backlog list", club="Staf")
    assert "its rounds stay there" in await bo.command("decide", club="Staff")
    assert "Join" in (await ed.command("club create", name="Staff")).buttons
    assert "Sack Ed" in await inside.command("backlog list", club="Staff")
    assert "its rounds stay there" not in await ed.command("decide", options="A, B", club="Staff")


async def test_a_private_thread_keeps_its_picks_from_its_channel(stage, ana, bo):
    inside = ana.within(await private_thread(stage, ana))
    await settle(stage, {inside: {"A cake for Bo": 5}}, "A cake for Bo; A card for Bo", kind="film")
    assert "A cake for Bo" in await inside.command("club history")
    assert "no picks yet" in await bo.command("club history")
    assert "for Bo" not in await offered(bo)
    await inside.command("club create", name="Surprise")
    assert "no club called" in await ana.command("decide", club="Surprise")


async def test_whoever_stands_in_a_channel_that_is_kept_from_the_bot_sees_it(stage, ana, bo):
    first, second = (private_channel(stage, name, ana) for name in ("first", "second"))
    await ana.within(first).command("club create", name="Plotters", kind="film")
    await ana.within(first).command("backlog add", title="Brazil")
    for channel in (first, second):  # Discord tells the bot only that nobody may see them.
        del stage.bot.get_channel(channel.id)._overwrites[1:]

    assert "Brazil" in await ana.within(first).command("backlog list", club="Plotters")
    assert "Brazil" in await offered(ana.within(first))
    assert "Brazil" not in await offered(bo)
    assert "no club called" in await ana.within(second).command("backlog list", club="Plotters")


async def test_imports_are_offered_once_three_others_have_rated_them(stage, ana, bo, cy):
    di = stage.join("Di")
    for member in (bo, cy):
        await upload(member, LIKED, kind="film")
        assert "Stalker" not in await offered(di)
    await upload(di, "Stalker - 3\n", kind="film")
    assert "Babe" not in await offered(di)
    await upload(ana, "Babe - 4\nCats - 5\n", kind="film")
    suggested = await di.command("suggest")
    assert "**Babe**\n  Liked by those here" in suggested
    assert "Cats" not in suggested


async def test_anothers_import_leaves_a_title_as_it_was_typed(stage, ana, bo):
    await ana.command("backlog add", title="Dune", kind="film")
    await ana.command("me rate", title="Dune", stars=5)
    await upload(bo, DUNE)
    assert "- **Dune**" in (await ana.command("backlog list")).text.splitlines()
    assert [(each["title"], each["year"]) for each in (await exported(ana))["ratings"]] == [
        ("Dune", None)
    ]
    assert await ana.complete("me rate", "title", "dune") == ["Dune"]
    assert "137" not in await bo.command("decide", options="Dune; Up")


async def test_suggestions_leave_out_what_i_disliked_and_mark_repeats(ana, bo):
    await ana.command("me rate", title="Pizza Hut", stars=1, kind="restaurant")
    assert "nothing new" in await ana.command("suggest")
    await ana.command("me rate", title="Nobu", stars=5, kind="restaurant")
    only_old = await ana.command("suggest")
    assert "nothing new" in only_old
    assert "**Nobu** · again\n  You gave it 5 stars." in only_old
    await bo.command("backlog add", title="Wagamama", kind="restaurant")
    lines = (await ana.command("suggest")).text.splitlines()
    assert lines[1::2] == ["- **Wagamama**", "- **Nobu** · again"]
    assert all(reason.strip() for reason in lines[2::2])
    await bo.command("backlog add", title="Dishoom")
    both = (await ana.command("suggest")).text
    assert (both.count("backlog"), both.count("Likewise.")) == (1, 1)


async def test_a_title_is_suggested_once_though_it_is_known_with_and_without_a_year(stage, ana, bo):
    await ana.command("backlog add", title="Heat", kind="film")
    await upload(bo, "Heat (1995) - 5\n", kind="film")
    privacy = await bo.press(await bo.command("proxy"), "Privacy")
    await bo.fill(privacy, {"Tick what you want": ["Cite my history"]})
    lines = (await ana.command("suggest")).text.splitlines()
    assert [line for line in lines if line.startswith("- ")] == ["- **Heat (1995)**"]


async def test_rating_where_there_is_no_kind_corrects_the_import_for_good(stage, ana, bo):
    await upload(ana, "Cats - 4\nHeat - 5\n", kind="film")
    await stage.wait(minutes=1)
    assert "Kept under Film" in await ana.command("me rate", title="cats", stars=1)
    assert "your newer rating stands" in await upload(ana, "Cats - 4\nHeat - 5\n", kind="film")
    assert await ratings_of(ana) == {"Cats": 1, "Heat": 5}
    await upload(ana, "Cats - 2\nHeat - 5\n", kind="film")
    assert await ratings_of(ana) == {"Cats": 2, "Heat": 5}

    await ana.command("me rate", title="Picnic", stars=5)
    await bo.command("me rate", title="Dune (1984)", stars=5, kind="film")
    await upload(bo, DUNE)
    assert await ratings_of(bo) == {"Dune": 5}
    assert "under Film" in await bo.command("suggest")


async def test_a_near_miss_is_asked_about_before_anything_is_kept(ana, bo):
    await upload(ana, LIKED + "Solaris (1972) - 4\nSolaris (2002) - 2\n", kind="film")
    await allow_citing(ana)
    question = await bo.command("me rate", title="Amelei", stars=5)
    assert await ratings_of(bo) == {}
    assert "**Amélie**: Loved it" in await bo.press(question, "Amélie")
    question = await bo.command("me rate", title="Solaris", stars=4)
    assert question.buttons[:2] == ["Solaris (1972)", "Solaris (2002)"]


@pytest.mark.parametrize("pair", [("Heat", "Heat (1995)"), ("The Matrix", "Matrix")])
async def test_two_spellings_make_one_entry_unless_the_member_says_they_are_two(stage, ana, pair):
    question = await ana.fill(await ana.command("backlog import"), {"Titles": "\n".join(pair)})
    assert "Nothing is waiting" in await ana.command("backlog list")
    assert "Added 1 title " in await ana.press(question, question.buttons[0])

    other = ana.within(stage.guild.create_text_channel("sofa"))
    await other.command("backlog add", title="Dune")
    await other.press(await other.command("backlog add", title="Dune (1984)"), "Keep it as typed")
    assert "- **Dune**\n- **Dune (1984)**" in await other.command("backlog list")


async def test_answer_for_me_is_there_for_whoever_imports_after_the_round_opened(ana):
    card = await ana.command("decide", options="Heat, Alien", kind="film")
    await upload(ana, LIKED)
    assert "rated before" in await ana.press(card, "Answer for me")


@pytest.fixture
async def split(stage, ana, bo):
    """One film under two years, each in the backlog and rated, and one of them picked before."""
    await ana.command("club create", name="Films", kind="film")
    for year in (2014, 2015):
        rows = f"{IMDB}tt{year},,Ex Machina,{year},108,Sci-Fi,\n".replace("Date Rated", "Position")
        await ana.command("backlog import", file=("list.csv", rows.encode()))
    await bo.command("me rate", title="Ex Machina (2014)", stars=2)
    await stage.wait(minutes=1)
    await bo.command("me rate", title="Ex Machina (2015)", stars=5)
    return {"title": "Ex Machina (2015)", "into": "Ex Machina (2014)"}


async def test_merging_joins_ratings_backlog_and_an_open_round(stage, split, ana, bo, cy):
    await ana.command("backlog add", title="Up")
    card = await ana.command("decide", topic="Tonight")
    for member, title in ((ana, "Ex Machina (2014)"), (bo, "Ex Machina (2015)"), (cy, "Up")):
        await member.choose(card, title)
    assert "Only the member who created" in await bo.command("club merge", **split)
    question = await ana.command("club merge", **split)
    assert "2015" in await ana.command("backlog list")
    assert "is now **Ex Machina (2014)**" in await ana.press(question, "Yes, merge them")

    assert "2 titles" in await ana.command("backlog list")
    assert [each["stars"] for each in (await exported(bo))["ratings"]] == [5]
    assert await cy.complete("backlog add", "title", "ex m") == ["Ex Machina (2014)"]
    card = stage.latest("Tonight")
    assert list(card.choices) == ["Ex Machina (2014)", "Up"]
    await ana.decide_now(card)
    assert winner(stage.latest("## ")) == "Ex Machina (2014)"
    await upload(cy, "Ex Machina (2015) - 5\n", scale=5.0)
    await cy.command("me rate", title="Ex Machina (2014)", stars=3)
    assert [each["stars"] for each in (await exported(cy))["ratings"]] == [3]


@pytest.mark.parametrize("rival", ["Up", "Ex Machina (2014)"])
async def test_a_past_pick_follows_a_merge_and_can_still_be_explained(stage, split, ana, bo, rival):
    if rival == "Up":
        await ana.command("backlog remove", title="Ex Machina (2014)")
        await ana.command("backlog add", title="Up")
    stars = {"Ex Machina (2015)": 5, rival: 2}
    decided = await settle(stage, {ana: stars, bo: stars}, "")
    await stage.wait(days=1)
    for member in (ana, bo):
        await member.react(stage.latest("How was"), "🙂")
    why = (await bo.press(decided, "Why?")).text
    await ana.press(await ana.command("club merge", **split), "Yes, merge them")

    history = await bo.command("club history")
    assert "**Ex Machina (2014)**" in history
    assert "a hit" in history
    assert "Ex Machina" not in await bo.command("backlog list")
    assert (await bo.press(decided, "Why?")).text.count("\n") == why.count("\n")
    await ana.press(await ana.command("club undo"), "Yes, undo it")
    assert "**Ex Machina (2014)**" in await bo.command("backlog list")


async def test_only_a_manager_merges_unlike_titles_that_others_use(stage, ana, bo, admin):
    await ana.command("club create", name="Films", kind="film")
    await bo.within(stage.guild.create_text_channel("sofa")).command(
        "decide", options="Jaws; Der weiße Hai", kind="film"
    )
    pair = {"title": "Der weiße Hai", "into": "Jaws"}
    assert "Only a manager" in await ana.command("club merge", **pair)
    assert "don't know one title" in await ana.command("club merge", title="Jaws", into="Tiburón")
    assert "is now" in await admin.press(
        await admin.command("club merge", **pair), "Yes, merge them"
    )
