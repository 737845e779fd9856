"""A new server's first sight of the bot."""

import signal

import discord

from benchmarks.loopback.process import until
from benchmarks.loopback.server import Fault
from bot.demo.stage import open_stage
from tests.hosting.steps import SEND, saying

HELLO = "I help a group decide"


async def test_a_server_joined_while_offline_is_greeted_once_despite_a_crash(rig):
    new, muted, old, _ = rig.world.places
    rig.world.joined = dict.fromkeys([new.server_id, muted.server_id], rig.world.now())
    rig.world.permissions[muted.server_id] &= ~discord.Permissions(send_messages=True).value
    rig.discord.fault = lambda route, _: Fault.DONE_BUT_HANGS if route == SEND else None
    bot = rig.start()
    await until(lambda: saying(rig, new, HELLO))
    await bot.end(signal.SIGKILL)

    rig.discord.fault = lambda *_: None
    rig.discord.requests.clear()
    rig.world.jump(600)  # Past the lease, and past Discord's memory of the nonce.
    bot = await rig.start().ready()
    await until(lambda: rig.discord.requests["GET /channels/{channel}/messages"])
    assert await bot.end(signal.SIGTERM) == 0
    assert [len(rig.world.messages(place)) for place in (new, muted, old)] == [1, 0, 0]


async def test_the_greeting_goes_where_all_may_talk_and_stays_deleted(host):
    async with open_stage(host, "Friends", "film-night") as stage:
        guild = stage.env.create_guild("Newcomers")
        hush = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
        hide = {guild.default_role: discord.PermissionOverwrite(view_channel=False)}
        rules = guild.create_text_channel("rules", overwrites=hush)
        staff = guild.create_text_channel("staff", overwrites=hide)
        general, other = map(guild.create_text_channel, ["general", "other"])
        await stage.wait(seconds=1)
        assert [len(stage.messages(each)) for each in (rules, staff, general, other)] == [
            0,
            0,
            1,
            0,
        ]
        hello = stage.latest(HELLO, general)
        assert "/decide" in hello
        assert len(hello.text) < 450

        await hello.shown.delete()
        await stage.restart()
        await stage.wait(seconds=1)
        assert not stage.messages(general)
