"""Motions in the storm: members who vote and amend, and what must hold of them afterwards."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from benchmarks.loopback.world import Interaction, Message, Place, World
from bot.store.rounds import Round, State


@dataclass(frozen=True)
class Vote:
    """What a member sent, on the motion as it read after so many amendments."""

    round_id: int
    wording: int
    member_id: int
    position: str
    interaction: Interaction


class Voters:
    """The first member puts each motion. Each member votes once on each wording."""

    def __init__(self, world: World, members: tuple[int, ...], chance: random.Random) -> None:
        self._world, self._members, self._chance = world, members, chance
        self._waiting: dict[tuple[int, int], list[int]] = {}
        self._votes: list[Vote] = []

    def start(self, place: Place, topic: str) -> Interaction:
        return self._world.command(place, self._members[0], "motion", question=topic, closes="20m")

    def act(self, place: Place, card: Message) -> None:
        """Take a step, if the message is an open motion."""
        label = self._chance.choice(["Agree", "Disagree", "Abstain"])
        if (button := card.control(label)) is None:
            return
        round_id, wording = map(int, button["custom_id"].split(":")[1:3])
        waiting = self._waiting.setdefault((round_id, wording), list(self._members))
        if len(waiting) == 3 and not wording and self._chance.random() < 0.4:
            topic = card.text.strip().partition("\n")[0].partition("⚖️ ")[2]
            form = {"custom_id": f"amended:{round_id}:0"}
            self._world.submit(place, self._members[0], form, {"question": topic, "details": "New"})
        elif waiting:
            pressed = self._world.press(place, member_id := waiting.pop(), card, button)
            self._votes.append(Vote(round_id, wording, member_id, label.lower(), pressed))
        elif self._chance.random() < 0.3:
            close = button | {"custom_id": f"decide-now:{round_id}"}
            self._world.press(place, self._members[0], card, close)

    def lost(self, rounds: Mapping[int, Round]) -> Iterator[str]:
        """The acknowledged votes that are neither counted, nor on record as cleared."""
        for sent in self._votes:
            if (reply := sent.interaction.original) and "You voted" in reply.text:
                round_ = rounds[sent.round_id]
                if sent.wording < len(round_.amendments):
                    is_kept = sent.member_id in round_.amendments[sent.wording]["voters"]
                else:
                    mine = round_.participant(sent.member_id)
                    is_kept = mine is not None and mine.position == sent.position
                if not is_kept:
                    yield f"round {sent.round_id}: member {sent.member_id}"


def messages(round_: Round) -> dict[str, str]:
    """What the messages of a finished motion must say, by slot."""
    if round_.state is not State.SETTLED:
        return {}
    votes = Counter(each.position for each in round_.participants)
    numbers = f"{votes['agree']} agree, {votes['disagree']} disagree, {votes['abstain']} abstain"
    verdict = "Carried" if votes["agree"] > votes["disagree"] else "Not carried"
    return {"card": numbers, "result": f"## {verdict}\n**{numbers}**"}
