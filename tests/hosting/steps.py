"""Steps that the tests of a real process share."""

import pytest

from benchmarks.loopback.crowd import STARTER
from benchmarks.loopback.crowd import decide_now as button

on_sqlite = pytest.mark.parametrize("rig", ["sqlite"], indirect=True)

SEND = "POST /channels/{channel}/messages"


def saying(rig, place, words):
    return [message for message in rig.world.messages(place) if words in message.text]


def polls(rig, place):
    return [message for message in rig.world.messages(place) if "poll" in message.body]


def decide_now(rig, place, card):
    rig.world.press(place, STARTER, card, button(card))
