"""Polls as Discord runs them: with its own ids, its own count and its own last word."""

import signal

from benchmarks.loopback.crowd import MEMBERS, STARTER
from benchmarks.loopback.payloads import NO, POLL_RESULT, YES
from benchmarks.loopback.process import until
from tests.hosting.steps import polls, proposed, saying

ONLOOKERS = range(100, 110)


def notices(rig, place):
    return [each for each in rig.world.messages(place) if each.body["type"] == POLL_RESULT]


async def test_discord_never_has_the_last_word_on_a_vote(rig, crowd):
    agreed, gatecrashed, unwatched, _ = rig.world.places
    bot = await rig.start().ready()
    for place in (agreed, gatecrashed, unwatched):
        await proposed(rig, place, crowd)
        for member_id in ONLOOKERS if place != agreed else ():
            rig.world.vote(place, member_id, polls(rig, place)[0], NO)
    for place in (agreed, gatecrashed):
        for member_id in MEMBERS[:3]:
            rig.world.vote(place, member_id, polls(rig, place)[0], YES)
        await until(lambda place=place: saying(rig, place, "## Decided"))
    await until(lambda: not notices(rig, agreed))
    assert polls(rig, agreed)[0].ended
    assert polls(rig, gatecrashed) == notices(rig, gatecrashed) == []

    await bot.end(signal.SIGKILL)
    rig.world.jump(5 * 3600)
    assert notices(rig, unwatched)
    await rig.start().ready()
    await until(lambda: saying(rig, unwatched, "## Decided"))
    assert polls(rig, unwatched) == notices(rig, unwatched) == []


async def test_where_a_poll_is_refused_members_vote_by_button(rig, place, crowd):
    rig.world.without_polls.add(place.channel_id)
    bot = await rig.start().ready()
    proposal = await proposed(rig, place, crowd)
    voted = rig.world.press(place, STARTER, proposal, proposal.control("Yes"))
    await until(lambda: voted.original)
    rig.world.press(place, STARTER, proposal, proposal.control("Lock in"))
    await until(lambda: "## Decided" in proposal.text)
    assert "You voted yes" in voted.original.text
    assert bot.log.count("520002") == 1
