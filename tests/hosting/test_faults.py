"""The real process through kills and faults. `python -m benchmarks faults` is the long run."""

import asyncio
import signal

import discord
import pytest

from benchmarks.loopback import child, sabotage
from benchmarks.loopback.crowd import MEMBERS, STARTER
from benchmarks.loopback.payloads import NO
from benchmarks.loopback.process import until
from benchmarks.loopback.server import Fault
from benchmarks.loopback.storm import Storm
from bot.store.due import Shards
from bot.store.maintenance import expiry
from tests.hosting.steps import SEND, decide_now, on_sqlite, polls, proposed, saying


async def test_nothing_breaks_in_a_short_storm(rig):
    outcome = await Storm(rig, seed=0).rage(kills=5, outages=0)
    assert outcome.breaches == []
    assert outcome.answers > 0


@pytest.mark.parametrize(
    ("program", "copies"), [(child.palaver, 1), (sabotage.never_look_before_posting, 2)]
)
async def test_only_looking_first_keeps_a_proposal_from_being_posted_again(
    rig, place, crowd, program, copies
):
    bot = await rig.start().ready()
    card = await crowd.answered_round(place)
    rig.discord.fault = lambda route, _: Fault.DONE_BUT_HANGS if route == SEND else None
    decide_now(rig, place, card)
    await until(lambda: saying(rig, place, "Proposal:"))
    await bot.end(signal.SIGKILL)
    rig.discord.fault = lambda *_: None
    rig.world.jump(600)
    await rig.start(program=program).ready()
    await until(lambda: polls(rig, place))
    assert len(saying(rig, place, "Proposal:")) == copies


async def test_rounds_that_ask_the_same_question_each_find_their_own_poll(rig, place, crowd):
    bot = await rig.start().ready()
    rig.world.rights[STARTER] = discord.Permissions(manage_guild=True).value
    changed = rig.world.command(place, STARTER, "config set", setting="confirm", value="always")
    await until(lambda: changed.original)
    cards = [await crowd.answered_round(place, "Heat") for _ in range(2)]
    rig.discord.fault = lambda _, call: Fault.DONE_BUT_HANGS if "poll" in call.body else None
    for posted, card in enumerate(cards, 1):
        decide_now(rig, place, card)
        await until(lambda posted=posted: len(polls(rig, place)) == posted)
    for member_id in MEMBERS:
        rig.world.vote(place, member_id, polls(rig, place)[0], NO)
    proposal = saying(rig, place, "Proposal:")[0]
    pressed = rig.world.press(place, STARTER, proposal, proposal.control("Lock in"))
    await until(lambda: pressed.original)
    assert "can't read the poll" in pressed.original.text

    await bot.end(signal.SIGKILL)
    rig.discord.fault = lambda *_: None
    rig.world.jump(600)
    await rig.start().ready()
    await until(lambda: saying(rig, place, "Voted down"))
    assert saying(rig, place, "Voted down") == [proposal]


async def test_a_global_rate_limit_is_kept_to_its_end_and_no_longer(rig, place, crowd):
    bot = await rig.start(lease_seconds=1).ready()
    card = await crowd.answered_round(place)
    rig.discord.retry_after, faults = 3, [Fault.LIMITED_GLOBALLY]
    rig.discord.fault = lambda route, _: faults.pop() if faults and route == SEND else None
    decide_now(rig, place, card)
    await until(lambda: saying(rig, place, "Proposal:"), 30)
    assert "Global rate limit" in bot.log
    assert rig.discord.too_soon == 0


@on_sqlite
async def test_a_full_disk_costs_no_card_and_no_vote(rig, place, crowd):
    bot = await rig.start(lease_seconds=2).ready()
    await proposed(rig, place, crowd)
    rig.discord.fault = lambda route, _: Fault.LIMITED if route == SEND else None
    sent = rig.discord.requests[SEND]
    crowd.start(place)
    await until(lambda: rig.discord.requests[SEND] > sent)

    with bot.disk_full():
        rig.discord.fault = lambda *_: None
        await until(lambda: saying(rig, place, "Closes"))
        refused = crowd.pick(place, saying(rig, place, "Closes")[0], STARTER)
        await until(lambda: refused.interaction.original)
        for member_id in MEMBERS:
            rig.world.vote(place, member_id, polls(rig, place)[0], NO)
        await asyncio.sleep(0.3)
    assert "try again" in refused.interaction.original.text
    await until(lambda: saying(rig, place, "Voted down"))
    assert len(saying(rig, place, "Closes")) == 1
    assert "disk I/O error" in bot.log
    assert 'File "' not in bot.log


async def test_a_removal_and_a_return_that_the_bot_never_heard_of_are_noticed(rig, place, crowd):
    async def removed():
        async with rig.store.read() as session:
            marks = await expiry.removal_marks(session, Shards())
        return [server_id for server_id, marked in marks.items() if marked]

    bot = await rig.start().ready()
    card, _ = [await crowd.answered_round(each) for each in rig.world.places[:2]]
    permissions = rig.world.permissions.pop(place.server_id)
    await rig.discord.gateway.cut(may_resume=False)
    await until(lambda: "in 3 servers" in bot.log)
    async with asyncio.timeout(30):
        while not await removed():
            await rig.idle()
    assert await removed() == [place.server_id]

    await bot.end(signal.SIGTERM)
    rig.world.permissions[place.server_id] = permissions
    rig.world.jump(31 * 86400)
    await rig.start().ready()
    await until(lambda: "Proposed" in card.text)
    assert await removed() == []
