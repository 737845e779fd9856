"""Who is coming, what they own, and what that leaves to play."""

import re

from bot.services.rounds import ledgers
from tests.journeys.story import FILMS, LOVES_AMELIE, LOVES_HEAT, decide_now, saying, winner
from tests.journeys.uploads import exported

COLLECTIONS = {
    "Ana": {"Azul": (2, 4), "Splendor": (2, 4), "Patchwork": (2, 2), "Pandemic": (2, 4)},
    "Bo": {"Azul": (2, 4), "Catan": (3, 4), "Wingspan": (1, 5), "Carcassonne": (2, 5)},
    "Cy": {"Avalon": (5, 10), "Codenames": (4, 8)},
    "Di": {"7 Wonders": (3, 7), "Two Rooms": (6, 30)},
}
PLAYERS = {name: fit for games in COLLECTIONS.values() for name, fit in games.items()}
WEEKS = [
    "Ana Bo Ed",
    "Ana Bo Cy Di Ed Flo Gus",
    "Cy Ed Flo Gus",
    "Ana Di Ed Flo Gus Bo",
    "Bo Ed Flo Gus Ana",
]


def collection(games):
    rows = [
        f"{name},{list(PLAYERS).index(name) + 1},1,{fewest},{most}"
        for name, (fewest, most) in games.items()
    ]
    return "bgg.csv", "\n".join(["objectname,objectid,own,minplayers,maxplayers", *rows]).encode()


async def test_a_games_club_of_seven_has_a_game_for_whoever_comes(stage):
    club = {name: stage.join(name) for name in WEEKS[1].split()}
    ana = club["Ana"]
    founded = await ana.command("club create", name="Games", kind="board-game", time_zone="UTC")
    for name, person in club.items():
        if person is not ana:
            await person.press(founded, "Join")
        if games := COLLECTIONS.get(name):
            assert f"{len(games)} noted as yours" in await person.command(
                "backlog import", file=collection(games)
            )
    assert f"owned by <@{ana.id}> and <@{club['Bo'].id}>" in await ana.command("backlog list")

    topped_up = 0
    for week in WEEKS:
        card, coming = await ana.command("decide", when="in 2 days"), week.split()
        for name in coming:  # Each ticks the first thing on the card as they saw it.
            await club[name].choose(card, next(iter(card.choices)))
        for name in club.keys() - coming:
            await club[name].press(card, "Can't come")
        await stage.wait(seconds=3)
        card = stage.latest("two quiet minutes")
        topped_up += "added to suit who's coming" in card
        assert not saying(stage, "after you answered")
        await stage.wait(minutes=2)
        await stage.wait(hours=13)

        result = stage.latest("## Decided:")
        fewest, most = PLAYERS[game := winner(result)]
        assert fewest <= len(coming) <= most
        bringers = [name for name in sorted(coming) if game in COLLECTIONS.get(name, ())]
        assert f"{', '.join(bringers)} can bring **{game}**" in result
        assert f"**{len(coming)} coming:** {', '.join(sorted(coming))}" in result
        await stage.wait(days=6)
    assert topped_up
    assert len(saying(stage, "## Decided:")) == len(WEEKS)


async def test_cant_come_sets_a_veto_aside_until_it_is_taken_back(stage, ana, bo, cy):
    cards = [await ana.command("decide", options=FILMS, when="in 2 days") for _ in range(2)]
    assert cards[0].buttons == ["Rate", "Answer for me", "Add option", "More", "Can't come"]
    picked = []
    for card in cards:
        for person in (ana, bo):
            await person.rate(card, LOVES_HEAT)
        await cy.choose(await cy.press(card, "More", "Veto"), "Heat")
        reply = await cy.press(card, "Can't come")
        assert "set aside" in reply
        if picked:
            assert "count again" in await cy.press(reply, "I can come after all")
        picked.append(winner(await decide_now(stage, ana, card)))
    assert picked == ["Heat", "Alien"]
    assert "Can't come" not in (await ana.command("decide", options=FILMS)).buttons


async def test_whoever_stays_away_earns_no_credit_and_has_no_vote(stage, ana, bo, cy, polled):
    async def credit():
        async with stage.bot.app.read(stage.guild.id) as work:
            round_ = await work.round(1)
            return (await ledgers.current(work, round_.club_id, round_.kind)).credit.get(str(cy.id))

    card = await ana.command("decide", options="Heat, Amélie", when="in 2 days")
    for person, stars in {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE}.items():
        await person.rate(card, stars)
    await cy.press(await decide_now(stage, ana, card), "Can't come")
    for person, yes in {cy: False, ana: True, bo: True}.items():
        await person.vote(stage.latest("Go with"), yes=yes)
    result = stage.latest("## Decided:")
    assert "**2 coming:** Ana, Bo\n**Can't come:** Cy" in result
    assert await credit() is None
    await cy.press(result, "I'm coming")
    assert await credit() > 0
    await cy.press(result, "Can't come")
    assert await credit() is None
    await stage.wait(days=2)
    assert "no longer counting" in await cy.press(result, "I'm coming")


async def test_a_list_that_is_all_ruled_out_is_rescued_from_the_backlog(stage, ana, bo, cy):
    games = {"Hive": ("2", 20), "Gloomhaven": ("1-4", 200), "Skull": ("3-6", 30)}
    for title, (players, minutes) in games.items():
        await ana.command(
            "backlog add", title=title, players=players, minutes=minutes, kind="board-game"
        )
    await cy.command("backlog add", title="Coup", players="2-6", own=True)
    limits = await bo.press(await bo.command("proxy"), "Limits")
    await bo.fill(limits, {"The longest you can stay": "1 hour"})
    di = stage.join("Di")
    card = await ana.command("decide", options="Hive, Coup", when="in 2 days")
    for person in (ana, bo, di):
        await person.choose(card, "Hive")
    result = await decide_now(stage, ana, card)
    assert winner(result) == "Skull"
    for said in ("Hive isn't for 3 players", "Nobody who owns Coup is coming", "from the backlog"):
        assert said in result
    assert "Gloomhaven" not in stage.latest("Options:")
    await di.press(result, "Can't come")
    assert "⚠️ **Skull** isn't for 2 players" in stage.latest("Skull\n")


async def test_copies_are_given_up_merged_exported_and_forgotten(stage, ana, bo, admin):
    async def owners():
        lines = (await ana.command("backlog list")).text.splitlines()[2:]
        return {
            re.search(r"\*\*(.*)\*\*", it)[1]: set(map(int, re.findall(r"<@(\d+)", it)))
            for it in lines
        }

    form = await ana.command("backlog import", kind="board-game", own=True)
    await ana.fill(form, {"Titles": "Azul\nCatan\nSkull"})
    await bo.fill(await bo.command("backlog import", own=True), {"Titles": "Azul\nSiedler"})
    assert "Others own that" in await bo.command("backlog remove", title="Skull")
    await admin.press(
        await admin.command("club merge", title="Siedler", into="Catan"), "Yes, merge them"
    )
    assert "so it stays" in await ana.command("backlog remove", title="Azul")
    assert await owners() == {"Azul": {bo.id}, "Catan": {ana.id, bo.id}, "Skull": {ana.id}}
    await ana.press(await ana.command("backlog remove"), "Remove all that I added")
    assert await owners() == {"Azul": {bo.id}, "Catan": {bo.id}}
    assert {row["title"] for row in (await exported(bo))["copies"]} == {"Azul", "Catan"}

    assert f"owned by <@{bo.id}>" in await ana.command("decide")
    await bo.press(await bo.command("me forget"), "Yes, forget me")
    await stage.wait(seconds=3)
    assert await owners() == {"Azul": set(), "Catan": set()}
    assert "owned by" not in stage.latest("What shall we play")


async def test_a_card_names_who_suggested_an_option_unless_that_is_secret(stage, ana, bo, cy):
    privacy = await cy.press(await cy.command("proxy"), "Privacy")
    await cy.fill(privacy, {"Tick what you want": ["Keep all my answers secret"]})
    for person, title in {bo: "Heat", cy: "Alien"}.items():
        await person.command("backlog add", title=title, kind="film")
    assert f"- **Alien**\n- **Heat** · from <@{bo.id}>" in await ana.command("decide")
    assert f"<@{bo.id}>" not in await ana.command("decide", secret=True)
    await cy.command("backlog remove", title="Alien")
    assert f"- **Heat**\n-# Suggested by <@{bo.id}>" in await ana.command("decide")
