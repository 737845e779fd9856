"""`palaver run`, `doctor`, `backup` and `restore`, as real processes."""

import asyncio
import signal
import socket
import sqlite3
from contextlib import closing

import discord
import pytest

from benchmarks.loopback.payloads import BOT_ID, TOKEN
from benchmarks.loopback.process import until
from benchmarks.loopback.server import Fault
from bot.chat.permissions import WANTED
from bot.store import servers
from tests.hosting.steps import SEND, decide_now, on_sqlite, polls, saying

SYNC = "PUT /applications/{application}/commands"


async def output(process, status):
    assert await process.end() == status, process.log
    return process.log


async def test_each_mistake_in_the_set_up_gets_one_line_that_holds_no_secret(rig):
    (rig.folder / "notes.txt").write_text("These are notes, and not a database at all.\n" * 9)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        nobody = f"127.0.0.1:{deaf.getsockname()[1]}"
        mistakes = [
            ("No token", {"token": ""}),
            ("rejected the token", {"token": "hunter2"}),
            ("Paste the token alone", {"token": "Bot hunter2"}),
            ("not a database", {"database": "notes.txt"}),
            ("cannot be opened", {"database": "notes.txt/palaver.db"}),
            ("cannot be opened", {"database": f"postgres://me:hunter2@{nobody}/x?sslmode=require"}),
            ("percent-encoded", {"database": "postgresql://me:hunter2/3@127.0.0.1/x"}),
            ("PALAVER_SHARD_COUNT", {"shard_ids": "[2]", "shard_count": 2}),
        ]
        for words, settings in mistakes:
            (line,) = (await output(rig.start(**settings), 1)).splitlines()
            assert words in line
            assert "hunter2" not in line
    rig.discord.fault = lambda *_: Fault.DROPPED
    (line,) = (await output(rig.start(), 1)).splitlines()
    assert "Cannot reach Discord" in line


async def test_a_token_is_read_from_dot_env_and_its_reset_stops_the_bot(rig):
    (rig.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    bot = await rig.start(token="").ready()
    await rig.discord.gateway.cut(may_resume=False, code=4004)
    assert "rejected the token" in (await output(bot, 1)).splitlines()[-1]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_lets_the_work_in_hand_finish(rig, place, crowd, stop):
    bot = await rig.start().ready()
    card = await crowd.answered_round(place)
    signals = [stop]
    rig.discord.fault = lambda to, _: bot.send(signals.pop()) if signals and to == SEND else None
    decide_now(rig, place, card)
    lines = (await output(bot, 0)).splitlines()
    assert len(saying(rig, place, "Proposal:")) == len(polls(rig, place)) == 1
    assert [line.split(maxsplit=2)[2] for line in lines[1:]] == [
        "INFO Ready as Palaver in 4 servers",
        "INFO Stopped",
    ]


async def test_commands_are_synced_only_when_they_have_changed(rig):
    for _ in range(2):
        await (await rig.start().ready()).end(signal.SIGTERM)
    assert rig.discord.requests[SYNC] == 1
    async with rig.store.write() as session:
        await servers.note_sync(session, BOT_ID, "those of an older release")
    await rig.start().ready()
    assert rig.discord.requests[SYNC] == 2


async def test_the_doctor_names_what_each_server_lacks_and_prints_the_invite_link(rig):
    first, second, third, _ = rig.world.permissions
    rig.world.permissions[first] &= ~discord.Permissions(send_polls=True).value
    rig.world.permissions[second] = discord.Permissions(administrator=True).value
    rig.world.permissions[third] = 0
    report = await output(rig.start(["doctor"]), 0)
    assert "signed in as Palaver" in report
    assert "complete in 2 servers" in report
    assert f"“Server {first}” does not grant Create Polls. Rounds will finish another way" in report
    assert f"“Server {third}” does not grant View Channel, Send Messages" in report
    assert (
        f"client_id={BOT_ID}&scope=bot+applications.commands&permissions={WANTED.value}" in report
    )
    assert "board-game" in report
    assert "note    Set PALAVER_CONTACT" in report
    assert "note    Discord requires a privacy policy" in report


async def test_a_bot_that_has_signed_in_too_often_waits_before_it_does_again(rig):
    rig.discord.gateway.sign_ins["remaining"] = 400
    bot = rig.start()
    await until(lambda: "this one waits 288 seconds" in bot.log)
    assert await bot.end(signal.SIGTERM) == 0
    assert rig.discord.gateway.sign_ins["remaining"] == 400


async def test_the_doctor_reports_every_problem_at_once(rig):
    (rig.folder / "hats.toml").write_text("label = ")
    rig.discord.rest.application["interactions_endpoint_url"] = "https://example.org"
    report = await output(rig.start(["doctor"], kinds=".", database="."), 1)
    database, kinds, endpoint = [line for line in report.splitlines() if "PROBLEM" in line]
    assert "cannot be opened" in database
    assert "hats.toml" in kinds
    assert "Interactions Endpoint URL" in endpoint


@on_sqlite
async def test_a_backup_of_the_running_bot_can_be_restored_and_played_on(rig, place, crowd):
    file, copy = rig.store.file, rig.folder / "copy.db"
    bot = await rig.start().ready()
    card = await crowd.answered_round(place)
    others = asyncio.gather(*map(crowd.answered_round, rig.world.places[1:]))
    assert "Backed up" in await output(rig.start(["backup", "copy.db"]), 0)
    await others
    assert {each.stat().st_mode & 0o777 for each in (copy, *file.parent.glob("*.db*"))} == {0o600}

    saved = copy.read_bytes()
    assert "File exists" in await output(rig.start(["backup", "copy.db"]), 1)
    assert copy.read_bytes() == saved
    with closing(sqlite3.connect(copy)) as opened:
        assert opened.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

    assert "Stop the bot" in await output(rig.start(["restore", "copy.db"]), 1)
    await bot.end(signal.SIGKILL)
    await rig.store.close()
    assert "Restored" in await output(rig.start(["restore", "copy.db"]), 0)
    rig.world.jump(120)
    await rig.start().ready()
    decide_now(rig, place, card)
    await until(lambda: saying(rig, place, "Proposal:"))
    assert "3 answered" in card.text


async def test_a_backup_that_cannot_be_made_says_why_and_leaves_no_file(rig):
    (rig.folder / "notes.txt").write_text("These are notes, and not a database at all.\n" * 9)
    (rig.folder / "empty.db").touch()
    for words, database, target in [
        ("no Palaver database", "empty.db", "copy.db"),
        ("no database at", "missing.db", "copy.db"),
        ("not a database", "notes.txt", "copy.db"),
        ("No such file", "notes.txt", "nowhere/copy.db"),
        ("pg_dump", "postgresql:///palaver", "copy.db"),
    ]:
        assert words in await output(rig.start(["backup", target], database=database), 1)
    assert {each.name for each in rig.folder.iterdir()} == {"notes.txt", "empty.db"}
