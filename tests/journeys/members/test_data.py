"""Export, forgetting, retention and removal, checked against every table there is."""

import asyncio
import gzip
import json
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import BigInteger, select

from bot.services.jobs import retention
from bot.services.members import exporting, forgetting, proxies
from bot.services.rounds import cases, lifecycle
from bot.store import schema
from tests.journeys.story import FILMS, LOVES_AMELIE, LOVES_HEAT, propose, settle, standing
from tests.journeys.uploads import actor, exported, ratings_of, upload
from tests.sources import made_up

NAME = "Zuleika"
NOT_PEOPLE = {"server_id", "channel_id", "home_id", "message_id", "role_id", "subject_id"}
NOT_PEOPLE |= {"servers.id", "channels.id", "command_syncs.application_id", "options.holder_id"}
NOT_PEOPLE |= {"event_id", "voters_id"}
IN_JSON = {"ledger_lines.entry", "ledger_lines.ledger", "cases.agreed"}
IN_JSON |= {"proposals.facts", "proposals.entries", "proposals.briefs"}


async def dump(stage):
    async with stage.bot.app.database.read() as session:
        return {
            table: (await session.execute(select(*table.columns))).all()
            for table in schema().sorted_tables
        }


async def holding(stage, *words):
    """Every column in the database that has a cell with any of these in it."""
    return {
        str(column)
        for table, rows in (await dump(stage)).items()
        for row in rows
        for column, cell in zip(table.columns, row, strict=True)
        if any(str(word) in str(cell) for word in words)
    }


def can_name_a_member():
    columns = (column for table in schema().sorted_tables for column in table.columns)
    return IN_JSON | {
        str(column)
        for column in columns
        if isinstance(column.type, BigInteger) and NOT_PEOPLE.isdisjoint({column.name, str(column)})
    }


@pytest.fixture
async def regular(stage, ana, bo):
    """A member who has used everything."""
    her, app = stage.join(NAME), stage.bot.app
    await her.command("club create", name="Film club", kind="film")
    await her.command("backlog add", title="Stalker", own=True)
    await upload(her, made_up.LETTERBOXD)
    await upload(her, made_up.GOODREADS)
    await proxies.set_trust(app, actor(stage, her), [ana.id], 1.0)
    await proxies.set_trust(app, actor(stage, ana), [her.id], 0.0)
    card = await her.command("decide", options=FILMS, topic=f"For <@{her.id}>")
    await her.fill(await her.press(card, "Add option"), {"What else could we pick?": "Ronin"})
    [round_] = (await dump(stage))[schema().tables["rounds"]]
    heat = (await app.round(stage.guild.id, round_.id)).options[0].item_id
    await cases.make(app, actor(stage, her), round_.id, heat, "Far too long", supports=False)
    _, case = await cases.make(app, actor(stage, bo), round_.id, heat, "A classic", supports=True)
    for person in (her, ana):
        await cases.agree(app, actor(stage, person), round_.id, case.id)
    await stage.wait(seconds=1)
    for person, stars in {her: LOVES_AMELIE, ana: LOVES_HEAT, bo: LOVES_HEAT}.items():
        await person.rate(card, stars)
    await her.decide_now(card)
    await her.press(stage.latest("Proposal:"), "Lock in")
    await stage.wait(days=1)
    await her.react(stage.latest("How was"), "🙁")
    await settle(stage, {ana: {"Up": 5}, bo: {"Up": 4}}, "Up, Cars")
    await her.command("decide", options="A, B", closes="whenever")
    assert await holding(stage, her.id) >= can_name_a_member()
    return her


async def test_a_forgotten_member_is_in_no_cell_and_rounds_go_on(stage, regular, ana, bo):
    proposal = await propose(stage, {regular: LOVES_AMELIE, ana: LOVES_HEAT, bo: LOVES_HEAT})
    card = await regular.command("decide", options="Tea, Coffee", topic="Drinks")
    await regular.choose(card, "Tea")
    before = await standing(ana)

    asking = await regular.command("me forget")
    assert await holding(stage, NAME)
    assert "forgotten" in await regular.press(asking, "Yes, forget me")
    assert await holding(stage, regular.id, NAME, "Far too long", "Rashōmon") == set()
    assert await ana.complete("me rate", "title", "rash") == []
    app = stage.bot.app
    async with app.read(stage.guild.id) as work:
        assert not (await app.tastes.current(work.server, "film")).history(str(regular.id))
    assert "Nobody has answered" in stage.latest("Drinks")
    assert "Stalker" in await ana.command("backlog list")
    assert await standing(ana) == before
    assert "Your proxy argued for Heat" in await ana.press(proposal, "Why?")

    for person in (ana, bo):
        await person.vote(stage.latest("Go with"), yes=True)
    assert not [screen for screen in stage.messages() if "Proposal:" in screen]
    await ana.react(stage.latest("How was"), "😍")
    await stage.restart()
    await stage.wait(minutes=1)
    assert await holding(stage, regular.id, NAME) == set()
    assert "nothing of yours" in await regular.command("me export")


async def test_a_verdict_in_flight_is_dropped_when_a_member_is_forgotten(stage, ana, monkeypatch):
    her, compute, done = stage.join(NAME), lifecycle.compute, asyncio.Event()

    async def forget_meanwhile(work):
        if not done.is_set():
            done.set()
            await forgetting.forget(stage.bot.app, actor(stage, her))
        return await compute(work)

    monkeypatch.setattr(lifecycle, "compute", forget_meanwhile)
    card = await ana.command("decide", options=FILMS)
    await ana.rate(card, {"Alien": 4, "Amélie": 3})
    await her.rate(card, {"Alien": 1, "Amélie": 5})
    await ana.decide_now(card)
    assert stage.latest("Decided: Alien")
    assert await holding(stage, her.id, NAME) == set()


async def test_an_export_covers_every_table_and_can_be_imported(stage, regular, ana, bo, cy):
    data = await exported(regular)
    others = {"trusts.other_id", "rounds.topic", "known_items.holder_id"}
    for column in await holding(stage, regular.id) - others:
        table, name = column.split(".")
        if column in IN_JSON:
            assert data["cases_agreed_with" if table == "cases" else table]
        elif table != "ratings":
            assert regular.id in [row.get(name) for row in data[table]]
    assert [trust["level"] for trust in data["trusts"]] == [1.0]
    assert list(data["participants"][0]["answers"].values()) == list(LOVES_AMELIE.values())
    assert json.dumps(data).count(str(bo.id)) == 0
    assert {each["kind"] for each in data["ratings"]} == {"film", "book"}

    assert "Palaver export" in await upload(cy, json.dumps(data), name="palaver.json")
    assert await ratings_of(cy) == await ratings_of(regular)
    assert "new" not in await upload(regular, json.dumps(data), name="palaver.json")


async def test_an_export_has_names_and_titles_for_its_ids(stage, regular):
    stranger = stage.join("Never Seen")
    await proxies.set_trust(stage.bot.app, actor(stage, regular), [stranger.id], 0.25)
    data = await exported(regular)
    assert {each["other"]: each["level"] for each in data["trusts"]} == {
        "Ana": 1.0,
        "Never Seen": 0.25,
    }
    assert [(each["club"], each["title"]) for each in data["nominations"]] == [
        ("Film club", "Stalker")
    ]
    assert data["rounds"][0]["options"] == [*LOVES_AMELIE, "Ronin"]
    assert data["participants"][0]["answers"] == LOVES_AMELIE
    assert [(each["title"], each["text"]) for each in data["cases"]] == [("Heat", "Far too long")]
    assert data["drafts"][0]["request"] == {"options": "A, B", "closes": "whenever"}
    assert "item_id" not in json.dumps(data)


async def test_an_export_of_the_first_release_is_still_read(ana):
    rating = {"id": 7, "kind": "film", "title": "Heat", "year": 1995, "aliases": []}
    rating |= {"stars": 4.0, "at": "2026-01-01T00:00:00Z", "round_id": 0, "by_reaction": False}
    old = {"palaver": 1, "round_titles": {}, "ratings": [rating]}
    await upload(ana, json.dumps(old), name="palaver.json")
    assert await ratings_of(ana) == {"Heat": 4}


async def test_a_large_export_comes_in_parts_that_fit(stage, ana, bo):
    await upload(ana, "".join(f"Film {n**7:x} - 4\n" for n in range(300)), kind="film")
    files = await exporting.export(
        stage.bot.app, actor(stage, ana), 3000, AsyncMock(return_value={})
    )
    assert len(files) > 1
    for name, data in files.items():
        assert len(data) <= 3000
        assert json.loads(gzip.decompress(data))["palaver"] == 1
        await upload(bo, data, name=name)
    assert await ratings_of(bo) == await ratings_of(ana)


async def test_a_server_goes_thirty_days_after_removal_unless_the_bot_returns(stage, regular):
    await retention.removed(stage.bot.app, stage.guild.id)
    await stage.wait(days=29)
    await stage.bot.on_guild_join(stage.bot.get_guild(stage.guild.id))
    await stage.wait(days=2)
    assert await holding(stage, NAME)

    stage.env.backend.remove_guild(stage.guild.id)
    await stage.env.settle()
    await stage.wait(days=29)
    assert await holding(stage, NAME)
    await stage.wait(days=1)
    assert [table.name for table, rows in (await dump(stage)).items() if rows] == ["command_syncs"]


async def test_retention_deletes_old_rounds_and_keeps_the_ledger(stage, admin, ana, bo, cy):
    await settle(stage, {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE}, topic="Long ago")
    await admin.command("config set", setting="retention", value="30 days")
    await stage.wait(days=29)
    assert await holding(stage, "Long ago")
    await stage.wait(days=3)
    assert not await holding(stage, "Long ago")
    assert await standing(cy) == "owed"
