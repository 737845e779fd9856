"""Named clubs, their rosters and their history."""

import discord

from tests.journeys.story import FILMS, LOVES_AMELIE, LOVES_HEAT, saying, settle, standing


async def test_a_named_club_keeps_the_channels_past_and_closes_on_a_whole_roster(
    stage, ana, bo, cy, admin
):
    assert "/club create" in await bo.command("club join")
    await settle(stage, {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE})
    await bo.command("backlog add", title="Ronin")

    founded = await ana.command("club create", name="Film Club", kind="film")
    assert not founded.private
    assert "Kind: Film" in founded
    assert "Heat" in await bo.command("club history")
    assert "Ronin" in await bo.command("backlog list")
    assert await standing(cy) == "owed"
    pasted = await bo.fill(await bo.command("backlog import"), {"Titles": "Heat"})
    assert "1 picked before" in pasted
    assert "already has a club" in await bo.command("club create", name="film club!")

    assert "You're in **Film Club**" in await bo.press(founded, "Join")
    assert "already" in await bo.command("club join")
    card = await ana.command("decide", options="Jaws, Up")
    await cy.choose(card, "Up")
    await ana.choose(card, "Up")
    assert not saying(stage, "Proposal:")
    await bo.choose(card, "Jaws")
    await stage.wait(minutes=2)
    assert "Ana, Bo, Cy" in stage.latest("Decided: **Up**")

    assert "created this club" in await bo.command("club edit", name="Bo's")
    assert "created this club" in await bo.command("club leave", member=ana.actor)
    assert "Cinema" in await ana.command("club edit", name="Cinema")
    assert "off the roster" in await bo.command("club leave", club="cinema")
    assert "**Cinema**" in await ana.command("club list")
    assert "1 member, with you" in await ana.command("club list")

    assert "only a manager" in await ana.command("club delete")
    await ana.command("decide", options="Tea, Coffee")
    assert "has a round going" in await admin.command("club delete")
    await stage.wait(hours=1)
    asking = await admin.command("club delete")
    assert "is deleted" in await admin.press(asking, "Yes, delete it")
    assert "no picks yet" in await ana.command("club history")
    assert await standing(cy) == "even"


async def test_a_film_club_and_a_game_club_keep_their_backlogs_and_ledgers_apart(
    stage, ana, bo, cy
):
    await ana.command("club create", name="Films", kind="film")
    await ana.command("backlog add", title="Ronin")
    await settle(stage, {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE})
    assert await standing(cy) == "owed"

    await bo.command("club create", name="Games", kind="board game")
    await bo.command("backlog add", title="Azul")
    assert await standing(cy) == "even"
    assert "no picks yet" in await cy.command("club history")
    assert list((await cy.command("decide")).choices) == ["Azul"]
    assert list((await cy.command("decide", club="Films")).choices) == ["Ronin"]
    assert await standing(cy) == "owed"
    assert await cy.complete("backlog remove", "title", "", club="Games") == ["Azul"]
    assert "no club called" in await cy.command("backlog list", club="Books")


async def test_a_club_in_a_hidden_channel_is_hidden_too(stage, ana):
    staff = stage.guild.create_role("Staff")
    overwrites = {
        stage.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        staff: discord.PermissionOverwrite(view_channel=True),
    }
    backroom = stage.guild.create_text_channel("backroom", overwrites=overwrites)
    await stage.join("Di", [staff]).within(backroom).command("club create", name="Staff night")
    assert "Staff night" not in await ana.command("club list")
    for command in ("club history", "club join", "backlog list", "decide"):
        assert "no club called" in await ana.command(command, club="Staff night")


async def test_undo_puts_ledger_backlog_and_chart_back_exactly(stage, ana, bo, cy):
    async def everything():
        commands = ("backlog list", "club history", "club fairness")
        return [(await cy.command(each)).text for each in commands], await standing(cy)

    await ana.fill(
        await ana.command("backlog import", kind="film"), {"Titles": FILMS.replace(", ", "\n")}
    )
    assert "nothing to undo" in await ana.command("club undo")
    before = await everything()
    await settle(stage, {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE}, options="")
    (backlog, history, _), owed = await everything()
    assert ("Heat" in backlog, "Heat" in history, owed) == (False, True, "owed")

    assert "Only the member who started" in await bo.command("club undo")
    assert await ana.complete("club undo", "title", "he") == ["Heat"]
    await ana.press(await ana.command("club undo", title="heat"), "Yes, undo it")
    assert await everything() == before
    assert "Heat" in (await ana.command("decide")).choices


async def test_history_and_the_chart_give_away_nothing_private(stage, ana, bo, cy):
    di = stage.join("Di")
    card = await ana.command("decide", options=FILMS, kind="film")
    for person, stars in {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE}.items():
        await person.rate(card, stars)
    await di.rate(card, LOVES_HEAT, secret=True)
    await ana.decide_now(card)
    await ana.press(stage.latest("Proposal:"), "Lock in")
    await bo.fill(
        await bo.press(await bo.command("proxy"), "Privacy"),
        {"Tick what you want": ["Keep all my answers secret"]},
    )
    chart = (await ana.command("club fairness")).shown.attachments[0]
    assert chart.description.endswith("Ana: 1, 0, 0. Cy: 0, 0, 1.")

    await stage.wait(days=1)
    asking, quiet = stage.latest("How was Heat?"), (await ana.command("club history")).text
    for person in (ana, bo, cy):
        await person.press(asking, "Answer in private", "🙁 Not for me")
    await stage.join("Ed").react(asking, "🙁")
    assert (await ana.command("club history")).text == quiet
    await di.press(asking, "Answer in private", "🙂 Liked it")
    assert "fell flat" in await ana.command("club history")


async def test_a_pick_made_without_the_bot_joins_the_history(stage, ana, bo):
    await ana.command("club create", name="Films", kind="film")
    await ana.fill(await ana.command("backlog import"), {"Titles": FILMS.replace(", ", "\n")})
    assert "in the history" in await bo.command("club record", title="heat")
    await bo.command("club record", title="Alien", days_ago=40)
    assert "Recorded for **Films**: **heat**" in stage.latest("heat")
    history = (await ana.command("club history")).text
    assert history.index("heat") < history.index("Alien")
    await stage.wait(days=1)
    assert [len(saying(stage, f"How was {title}")) for title in ("heat", "Alien")] == [1, 0]

    await ana.press(await ana.command("club undo", title="Alien"), "Yes, undo it")
    assert list((await ana.command("decide")).choices) == ["Alien", "Amélie"]
