"""Rounds of dates in the storm: members who play them, and what must hold of them afterwards."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from benchmarks.loopback.world import Interaction, Message, Place, World
from bot.chat.messages.dates import MENUS
from bot.services.rounds.shapes.date import Facts
from bot.store.rounds import Availability, Round, State


@dataclass(frozen=True)
class Ticks:
    """What a member sent."""

    round_id: int
    member_id: int
    how: Availability
    numbers: list[int]
    interaction: Interaction


class Planners:
    """The first member starts each round. Where the last is needed, they answer last or never."""

    def __init__(self, world: World, members: tuple[int, ...], chance: random.Random) -> None:
        self._world, self._members, self._chance = world, members, chance
        self._waiting: dict[int, list[int]] = {}
        self._ticks: list[Ticks] = []

    def start(self, place: Place, topic: str) -> Interaction:
        needed = self._chance.choice(["", f"<@{self._members[-1]}>"])
        typed = {
            "topic": topic,
            "dates": "next 4 days 19:00 UTC",
            "needed": needed,
            "closes": "20m",
        }
        return self._world.command(place, self._members[0], "when", **typed)

    def act(self, place: Place, message: Message) -> None:
        """Perhaps take a step, if the message is a round of dates or its choice."""
        if self._chance.random() < 0.5:
            return
        starter, how = self._members[0], self._chance.choice(list(Availability))
        if (menu := message.control("Go ahead on…")) and self._chance.random() < 0.5:
            self._world.press(place, starter, message, menu, menu["options"][-1]["value"])
        if (menu := message.control(MENUS[how])) is None:
            return
        round_id = int(menu["custom_id"].split(":")[1])
        waiting = self._waiting.setdefault(round_id, list(self._members))
        if len(waiting) < 3 and (more := message.control("More")):
            self._world.press(
                place, starter, message, more | {"custom_id": f"decide-now:{round_id}"}
            )
        elif waiting:
            member_id, numbers = waiting.pop(0), sorted(self._chance.sample(range(1, 5), 2))
            pressed = self._world.press(place, member_id, message, menu, *map(str, numbers))
            self._ticks.append(Ticks(round_id, member_id, how, numbers, pressed))

    def lost(self, rounds: Mapping[int, Round]) -> Iterator[str]:
        """The acknowledged answers that the database does not hold."""
        for sent in self._ticks:
            if (reply := sent.interaction.original) and "Got it" in reply.text:
                round_ = rounds[sent.round_id]
                mine = round_.place_of(sent.member_id)
                meant = {round_.slots[number - 1]: sent.how for number in sent.numbers}
                if mine is None or mine.dates != meant:
                    yield f"round {sent.round_id}: member {sent.member_id}"


def messages(round_: Round) -> dict[str, str]:
    """What the messages of a finished round must say besides its card, by slot."""
    if round_.state is State.SETTLED:
        return {"result": "It's a date"}
    if round_.proposals and not Facts.of(round_).ranking:
        return {"result": "No date this time"}
    return {}
