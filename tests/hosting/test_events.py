"""A night's event and reminder through lost replies and kills."""

import signal

from benchmarks.loopback.crowd import MEMBERS, STARTER, server_event
from benchmarks.loopback.process import until
from benchmarks.loopback.server import Fault
from tests.hosting.steps import SEND, decide_now, on_sqlite, saying

CREATE = "POST /guilds/{guild}/scheduled-events"


@on_sqlite
async def test_an_event_and_a_reminder_are_neither_lost_nor_doubled(rig, place, crowd):
    async def kill_and_start(bot, down_seconds):
        await bot.end(signal.SIGKILL)
        rig.discord.fault = lambda *_: None
        rig.world.jump(down_seconds)
        return await rig.start().ready()

    events, bot = rig.world.events[place.server_id], await rig.start().ready()
    rig.world.command(place, STARTER, "decide", options="Heat", when="in 3 hours")
    await until(lambda: saying(rig, place, "Closes"))
    [card] = saying(rig, place, "Closes")
    answer = crowd.pick(place, card, MEMBERS[0])
    await until(lambda: answer.acknowledged)
    decide_now(rig, place, card)
    await until(lambda: saying(rig, place, "1 coming"))
    [result] = saying(rig, place, "1 coming")

    # discord.py repeats a request after a 502, which makes a twin, and then the bot dies.
    fates = [Fault.DONE_BUT_HANGS, Fault.DONE_BUT_BROKEN]
    rig.discord.fault = lambda route, _: fates.pop() if route == CREATE else None
    rig.world.press(place, STARTER, result, server_event(result))
    await until(lambda: len(events) == 2)
    first = min(events)
    bot = await kill_and_start(bot, 600)
    await until(lambda: list(events) == [first])

    rig.discord.fault = lambda route, _: Fault.DONE_BUT_HANGS if route == SEND else None
    rig.world.jump(2 * 3600)
    await until(lambda: saying(rig, place, "Reminder:"))
    await kill_and_start(bot, 600)
    await rig.idle()
    assert len(saying(rig, place, "Reminder:")) == 1
    assert list(events) == [first]
