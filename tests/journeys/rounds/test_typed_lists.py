"""Options, titles and tags as they are typed and pasted."""

import pytest

from tests.journeys.story import settle
from tests.journeys.uploads import upload
from tests.sources.stub import serving

MORE = "What else could we pick?"
HEAT = "https://www.imdb.com/title/tt0000901/"
IMDB = 'Const,Your Rating,Title,Title Type,Year\ntt0000077,9,"Paris, Texas",Movie,1984\n'


async def test_clear_lists_open_a_round_at_once(ana):
    for typed, meant in {
        "1,000 euros, 2,500 euros": ["1,000 euros", "2,500 euros"],
        '"I, Tonya", "Crazy, Stupid, Love"': ["I, Tonya", "Crazy, Stupid, Love"],
        "1. Heat 2. Alien 3. Up": ["Heat", "Alien", "Up"],
        "👍, 👍🏽": ["👍", "👍🏽"],
    }.items():
        assert list((await ana.command("decide", options=typed)).choices) == meant
    card = await ana.fill(await ana.command("decide"), {"Options": "I, Tonya"})
    assert list(card.choices) == ["I, Tonya"]


async def test_a_doubtful_list_is_asked_about_before_anything_is_posted(stage, ana):
    question = await ana.command("decide", options="Heat or Alien", topic="Friday")
    assert question.text.splitlines() == [
        "Two options or one?",
        "Two options: “Heat” · “Alien”",
        "One option: “Heat or Alien”",
    ]
    assert not stage.messages()
    await stage.restart()
    card = await ana.press(question, "Two options")
    assert list(card.choices) == ["Heat", "Alien"]

    question = await ana.fill(await ana.press(card, "Add option"), {MORE: "Paris, Texas"})
    form = await ana.press(question, "Edit what I typed")
    assert form.fields[MORE]["value"] == "Paris, Texas"
    assert "**Paris, Texas**" in await ana.press(await ana.fill(form, {}), "One option")


async def test_a_list_from_the_command_is_not_in_doubt_for_passing_through_the_form(ana):
    refusal = await ana.command("decide", options="Heat, Alien", closes="soonish")
    form = await ana.press(refusal, "Edit and try again")
    assert list((await ana.fill(form, {"When do answers close?": ""})).choices) == ["Heat", "Alien"]


async def test_a_title_that_i_know_is_kept_whole_and_found_by_its_link(ana, bo):
    await upload(ana, IMDB)
    typed = {"options": "Paris, Texas, Heat", "kind": "film"}
    link = "https://imdb.com/title/tt0000077"
    assert "can't tell which title" in await bo.command("decide", options=link, kind="film")
    assert list((await bo.command("decide", **typed)).choices) == ["Paris", "Texas", "Heat"]
    assert list((await ana.command("decide", **typed)).choices) == ["Paris, Texas", "Heat"]
    assert list((await ana.command("decide", options=link)).choices) == ["Paris, Texas (1984)"]


async def test_links_become_linked_titles(ana):
    game = "https://boardgamegeek.com/boardgame/9209"
    card = await ana.command("decide", options=f"{game}/ticket-to-ride Heat {HEAT}?ref_=a")
    assert list(card.choices) == ["Ticket to Ride", "Heat"]
    assert f"[**Ticket to Ride**](<{game}>)" in card
    assert f"[**Heat**](<{HEAT}>)" in card
    added = await ana.command("backlog add", title="https://letterboxd.com/film/solaris-2002/")
    assert "[**Solaris (2002)**](<https://letterboxd.com/film/solaris-2002/>)" in added
    question = await ana.command("decide", options="https://boxd.it/2bg8, Up")
    assert "https://boxd.it/2bg8" in (await ana.press(question, "Keep the address")).choices


async def test_a_link_with_no_name_in_it_is_looked_up_once(stage, ana):
    async with serving() as stub:
        host = stage.bot.app.host
        urls = {
            "look_ups": True,
            "look_up_urls": dict.fromkeys(("wikidata", "open-library"), stub.url),
        }
        stage.bot.app.host = host.model_copy(update=urls)
        question = await ana.command("decide", options=f"{HEAT}, https://imdb.com/title/tt0000001")
        assert "tt0000001" in question
        card = await ana.press(question, "Keep the address")
        assert next(iter(card.choices)) == "Heat (1995)"
        assert len(stub.requests) <= 3


async def test_a_proposals_description_is_kept_whole(stage, ana):
    typed = "Hall | Big, bright; near the tram | https://a.example/hall; Park | Free, if wet"
    card = await ana.command("decide", options=typed, kind="proposal")
    assert list(card.choices) == ["Hall", "Park"]
    fields = {"Title": "Pub, upstairs", "Description": "Warm | loud; small", "Link": "the pub"}
    refusal = await ana.fill(await ana.press(card, "Add option"), fields)
    await ana.fill(await ana.press(refusal, "Edit and try again"), {"Link": ""})
    await stage.wait(seconds=5)
    for words in ("Big, bright; near the tram", "Free, if wet", "Warm \\| loud; small"):
        assert words in stage.latest("Pub, upstairs")


async def test_a_servers_emoji_shows_as_itself_or_by_name(stage, ana, bo):
    emoji = f"<:party_cat:{stage.guild.create_emoji('party_cat').id}>"
    card = await ana.fill(await ana.command("decide"), {"Options": ":party_cat: night\n:nope:"})
    assert f"**{emoji} night**" in card
    assert list(card.choices) == [":party_cat: night", ":nope:"]
    for person in (ana, bo):
        await person.rate(card, {":party_cat: night": 5, ":nope:": 1})
    await ana.decide_now(card)
    assert stage.latest(f": {emoji} night")
    assert not [screen for screen in stage.messages() if "\\<" in screen]


@pytest.mark.parametrize("command", ["decide", "backlog add", "club record"])
async def test_a_near_title_is_asked_about(ana, command):
    await ana.command("backlog add", title="Amélie", kind="film")
    question = await ana.command(
        command, **{"options" if command == "decide" else "title": "Amelei"}
    )
    assert "**Amélie**" in await ana.press(question, "Amélie")


async def test_one_film_pasted_twice_is_one(ana):
    form = await ana.command("backlog import", kind="film")
    question = await ana.fill(form, {"Titles": "Heat\nHeat (1995)\nUp"})
    done = await ana.press(question, "Heat (1995)")
    assert "Added 2 titles" in done
    assert "1 named twice" in done


async def test_more_picks_than_options_are_refused(stage, ana):
    refusal = await ana.command("decide", options="Heat, Alien, heat", picks=3)
    assert "can't pick 3 out of 2" in refusal
    assert not stage.messages()
    card = await ana.fill(
        await ana.press(refusal, "Edit and try again"), {"How many to pick?": "2"}
    )
    assert "too few" in await ana.choose(await ana.press(card, "More", "Remove an option"), "Heat")


async def test_the_backlogs_counts_agree_with_its_list(stage, ana):
    async def paste(titles):
        return await ana.fill(await ana.command("backlog import", kind="film"), {"Titles": titles})

    await paste("Heat\nAlien\nUp")
    await ana.command("club record", title="Heat")
    again = await paste("Heat\nAlien\nJaws")
    for words in ("Added 1 title", "lists 3", "1 there already", "1 picked before"):
        assert words in again
    assert "3 titles" in await ana.command("backlog list")
    assert "Removed 3" in await ana.press(
        await ana.command("backlog remove"), "Remove all that I added"
    )


async def test_history_goes_by_the_date_shown_and_names_the_question(stage, ana):
    await settle(stage, {ana: {"Hall": 5}}, "Hall, Park", topic="Where to meet?", when="9 days")
    await settle(stage, {ana: {"Tea": 5}}, "Tea, Coffee", when="2 days")
    await ana.command("club record", title="Chess", days_ago=3)
    lines = (await ana.command("club history")).text.splitlines()[2:]
    assert [line.split(" · ")[0][2:] for line in lines] == [
        "Where to meet? → **Hall**",
        "**Tea**",
        "**Chess**",
    ]


async def test_chat_around_a_title_is_not_taken_for_the_title(ana):
    await upload(ana, IMDB.replace('"Paris, Texas"', "How About You"))
    card = await ana.command("decide", options="Heat, What About Bob?, Maybe Baby", kind="film")
    assert list(card.choices) == ["Heat", "What About Bob?", "Maybe Baby"]
    question = await ana.fill(await ana.press(card, "Add option"), {MORE: "what about Brazil?"})
    assert question.buttons[:2] == ["Brazil", "what about Brazil?"]
    assert "Added **Brazil**." in await ana.press(question, "Brazil")
    known = await ana.fill(await ana.press(card, "Add option"), {MORE: "how about you"})
    assert "added **how about you" in known.text.lower()
