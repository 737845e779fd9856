"""Steps that the tests of a real process share."""

import pytest

from benchmarks.loopback.crowd import STARTER
from benchmarks.loopback.crowd import decide_now as button
from benchmarks.loopback.process import until

on_sqlite = pytest.mark.parametrize("rig", ["sqlite"], indirect=True)

SEND = "POST /channels/{channel}/messages"


def saying(rig, place, words):
    return [message for message in rig.world.messages(place) if words in message.text]


def polls(rig, place):
    return [message for message in rig.world.messages(place) if "poll" in message.body]


async def proposed(rig, place, crowd):
    decide_now(rig, place, await crowd.answered_round(place))
    await until(lambda: saying(rig, place, "Proposal:"))
    await rig.idle([place])
    return saying(rig, place, "Proposal:")[0]


def decide_now(rig, place, card):
    rig.world.press(place, STARTER, card, button(card))
