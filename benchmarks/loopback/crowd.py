"""Simulated members, who act on what they see and remember what they were told."""

import asyncio
import random
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from discord.utils import snowflake_time

from benchmarks.loopback.dates import Planners
from benchmarks.loopback.motions import Voters
from benchmarks.loopback.payloads import NO, YES, Json
from benchmarks.loopback.process import until
from benchmarks.loopback.world import Interaction, Message, Place, World, parts
from bot.chat.messages.feedback import FACES

MEMBERS = (11, 12, 13, 14, 15)
STARTER = MEMBERS[0]
MENU = "I'd be glad of…"
# Every round has the same options, so that two polls in a channel often ask the same question.
_OPTIONS = "Heat, Alien, Amélie"
_ROUNDS_PER_CHANNEL = 2


@dataclass(frozen=True)
class Answer:
    """What a member sent in a round."""

    round_id: int
    member_id: int
    ticks: list[int]
    stars: dict[int, int]
    interaction: Interaction

    @property
    def acknowledged(self) -> bool:
        reply = self.interaction.original
        return reply is not None and "Got it" in reply.text


class Crowd:
    """Plays rounds in every server. Each member answers a round once, so that it can be checked."""

    def __init__(self, world: World, seed: int) -> None:
        self._world = world
        self._chance = random.Random(seed)
        self._places = {place.channel_id: place for place in world.places}
        self._asked: dict[int, list[int]] = {}
        self._left: set[int] = set()
        """Cards on which *Decide now* was pressed. If that was lost, the timer closes them."""
        self._started: dict[Place, float] = {}
        self._forms: set[asyncio.Task[object]] = set()
        self._rounds = 0
        self.answers: list[Answer] = []
        self.voted_down: set[int] = set()
        """Polls on which everyone said no at once."""
        self.noes = 0.25
        self.nights = 0.0
        """The share of rounds that have a time. Their starter asks for an event."""
        self.events_asked: dict[int, Interaction] = {}
        self.dates = 0.0
        """The share of rounds that look for a date."""
        self.planners = Planners(world, MEMBERS, self._chance)
        self.motions = 0.0
        """The share of the rest that are motions."""
        self.voters = Voters(world, MEMBERS, self._chance)
        world.on_message = self._see

    async def play(self, pause: float) -> None:
        """Act at random until cancelled."""
        while True:
            self.act(self._chance.choice(self._world.places))
            await asyncio.sleep(pause)

    async def answered_round(self, place: Place, options: str = _OPTIONS) -> Message:
        """Start a round, let three members answer, and return its card."""
        self.start(place, options)
        heading = f"Round {self._rounds}\n"

        def cards() -> list[Message]:
            return [each for each in self._world.messages(place) if heading in each.text]

        await until(cards, 240)
        for member_id in MEMBERS[:3]:  # Each ticks another option, so that there is a poll.
            await self._insist(place, cards()[0], member_id)
        return cards()[0]

    async def argued_round(self, place: Place) -> None:
        """The same, and two more members give opposite ratings and reasons, for a debate."""
        card = await self.answered_round(place)
        for member_id, stars in zip(MEMBERS[3:], ([5, 3, 3], [1, 4, 4]), strict=True):
            if answer := await self._rate(place, card, member_id, stars):
                await answer.interaction.acknowledged.wait()
                reply = answer.interaction.original
                assert reply is not None
                reason = next(
                    it for it in parts(reply.body) if "reason:" in it.get("custom_id", "")
                )
                await self._world.press(place, member_id, reply, reason).acknowledged.wait()

    async def _insist(self, place: Place, card: Message, member_id: int, tries: int = 3) -> None:
        """On a busy machine a reply can miss Discord's deadline, and the member tries again."""
        answer = self.pick(place, card, member_id, MEMBERS.index(member_id))
        try:
            await until(lambda: answer.acknowledged, 10)
        except TimeoutError:
            if tries == 1:
                raise
            await self._insist(place, card, member_id, tries - 1)

    def start(self, place: Place, options: str = _OPTIONS) -> Interaction:
        self._rounds += 1
        self._started[place] = time.monotonic()
        if self._chance.random() < self.dates:
            return self.planners.start(place, f"Round {self._rounds}")
        if self._chance.random() < self.motions:
            return self.voters.start(place, f"Round {self._rounds}")
        typed = {"topic": f"Round {self._rounds}", "options": options, "closes": "20m"}
        if self._chance.random() < self.nights:
            typed["when"] = f"in {self._chance.choice([2, 30, 100])} hours"
        return self._world.command(place, STARTER, "decide", **typed)

    def pick(self, place: Place, card: Message, member_id: int, nth: int | None = None) -> Answer:
        menu = card.control(MENU) or {}
        options = menu["options"]
        item = (self._chance.choice(options) if nth is None else options[nth % len(options)])[
            "value"
        ]
        pressed = self._world.press(place, member_id, card, menu, item)
        self.answers.append(Answer(_round_id(menu), member_id, [int(item)], {}, pressed))
        return self.answers[-1]

    def act(self, place: Place) -> None:
        recent = self._world.messages(place)[-12:]
        for result in (each for each in recent if each.control("Add to calendar")):
            if (round_id := _round_id(button := server_event(result))) not in self.events_asked:
                self.events_asked[round_id] = self._world.press(place, STARTER, result, button)
        for message in recent:
            self.planners.act(place, message)
            self.voters.act(place, message)
        cards = [each for each in recent if each.control(MENU) and each.id not in self._left]
        polls = [each for each in recent if "poll" in each.body and not each.ended]
        askings = [each for each in recent if each.control("Answer in private")]
        has_room = len(cards) + len(polls) < _ROUNDS_PER_CHANNEL
        if has_room and time.monotonic() > self._started.get(place, 0) + 1.5:
            self.start(place)
        elif cards or polls or askings:
            message = self._chance.choice([*cards, *cards, *polls, *askings[-1:]])
            step = self._answer if message in cards else self._vote
            (self._react if message in askings else step)(place, message)

    def _answer(self, place: Place, card: Message) -> None:
        waiting = self._asked.setdefault(_round_id(decide_now(card)), list(MEMBERS))
        if len(waiting) < self._chance.choice([1, 3, 4]):
            self._world.press(place, STARTER, card, decide_now(card))
            self._left.add(card.id)
        elif self._chance.random() < 0.6:
            self.pick(place, card, waiting.pop())
        else:
            form = asyncio.create_task(self._rate(place, card, waiting.pop()))
            self._forms.add(form)
            form.add_done_callback(self._forms.discard)

    async def _rate(
        self, place: Place, card: Message, member_id: int, given: Sequence[int] = ()
    ) -> Answer | None:
        if (button := card.control("Rate")) is None:
            return None
        pressed = self._world.press(place, member_id, card, button)
        with suppress(TimeoutError):
            await asyncio.wait_for(pressed.acknowledged.wait(), 3)
        if form := pressed.form:
            items = [int(part["custom_id"]) for part in parts(form) if "options" in part]
            stars = {item: self._chance.randint(1, 5) for item in items}
            stars |= dict(zip(items, given, strict=False))
            values = {str(item): str(value) for item, value in stars.items()}
            sent = self._world.submit(place, member_id, form, values)
            self.answers.append(Answer(_round_id(button), member_id, [], stars, sent))
            return self.answers[-1]
        return None

    def _vote(self, place: Place, poll: Message) -> None:
        above = int(poll.body["message_reference"]["message_id"])
        proposal = self._world.channels[place.channel_id][above]
        if (lock_in := proposal.control("Lock in")) and self._chance.random() < 0.3:
            self._world.press(place, STARTER, proposal, lock_in)
        elif silent := [each for each in MEMBERS if each not in poll.votes]:
            self._world.vote(place, silent[-1], poll, YES)

    def _react(self, place: Place, asking: Message) -> None:
        silent = sorted(set(MEMBERS).difference(*asking.reactions.values()))
        if silent and (self._world.now() - snowflake_time(asking.id)).days < 2:
            self._world.react(place, silent[-1], asking, self._chance.choice(list(FACES)))

    def _see(self, message: Message) -> None:
        if "poll" in message.body and self._chance.random() < self.noes:
            self.voted_down.add(message.id)
            for member_id in MEMBERS:
                place = self._places[int(message.body["channel_id"])]
                self._world.vote(place, member_id, message, NO)


def decide_now(card: Message) -> Json:
    """The button that the starter finds under *More*."""
    more = card.control("More") or {}
    return more | {"custom_id": f"decide-now:{_round_id(more)}"}


def server_event(result: Message) -> Json:
    """The button that the starter finds under *Add to calendar*."""
    calendar = result.control("Add to calendar") or {}
    return calendar | {"custom_id": f"server-event:{_round_id(calendar)}:1"}


def _round_id(control: Json) -> int:
    return int(control["custom_id"].split(":")[1])
