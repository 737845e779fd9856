"""A motion in the channel: its card, a ping for each amendment, and its result."""

import asyncio
import io

import discord

from bot.chat import pictures
from bot.chat.delivery import calls
from bot.chat.delivery.progress import Delivery
from bot.chat.messages import motion as messages
from bot.chat.messages.proposal import MOST_PINGS
from bot.chat.parts import Panel
from bot.chat.shapes.contract import Presenter
from bot.services.app import App
from bot.services.clubs.history import Past
from bot.services.motions.moving import amendments
from bot.services.motions.records import Record
from bot.services.rounds.shapes.motion import verdict_of
from bot.services.runtime.workers import compute
from bot.store.rounds import Round, State

_WORTH_A_MAP = 3


class Motion(Presenter):
    """A question that members' own votes decide."""

    def card(self, app: App, round_: Round) -> Panel:
        return messages.card(Record(round_), app.kind(round_.kind))

    async def publish(self, delivery: Delivery) -> None:
        # A ping whose reply was lost is in the channel, even if it is no longer called for.
        for post in delivery.round.posts:
            await delivery.side_step(delivery.outbox.find(post.slot))
        if delivery.round.state is State.OPEN:
            await delivery.side_step(_tell_of_amendments(delivery))
            await delivery.side_step(calls.tell_of_late_options(delivery.outbox, delivery.round))
        elif delivery.round.proposals:
            await _result(delivery)
        elif delivery.round.unanswered and delivery.round.participants:
            await _tell_of_lapse(delivery)

    def history(self, app: App, past: Past, most: int) -> list[str]:
        verdict = verdict_of(past.round, past.result) if past.result else None
        return [messages.history_line(past.round, verdict, most)]


async def _tell_of_amendments(delivery: Delivery) -> None:
    """All whose vote was cleared are pinged, in as many messages as that takes."""
    round_, outbox = delivery.round, delivery.outbox
    for number, old in enumerate(amendments(round_), 1):
        for start in range(0, len(old.voters), MOST_PINGS):
            slot, voters = f"amended {number} {start}", old.voters[start : start + MOST_PINGS]
            await outbox.say_once(slot, messages.amended(round_, voters), calls.pinging(voters))


async def _tell_of_lapse(delivery: Delivery) -> None:
    """Those who voted are waiting for a result, and would not notice an edit of the card."""
    round_ = delivery.round
    starter, slot = filter(None, [round_.starter_id]), f"lapsed {round_.closes_at.timestamp():.0f}"
    await delivery.outbox.say_once(slot, messages.lapsed(round_), calls.pinging(starter))


async def _result(delivery: Delivery) -> None:
    record = Record(delivery.round)
    motion, result, told = await asyncio.to_thread(
        lambda: (record.motion, record.result, record.report)
    )
    assert result is not None
    assert told is not None

    async def illustrated() -> Panel:
        if len(motion.cases) < _WORTH_A_MAP or not delivery.may.granted.attach_files:
            return messages.result(record, told)
        drawn = io.BytesIO(await compute(lambda: pictures.motion_map(motion, result.findings)))
        alt = pictures.describe_motion_map(motion, result.findings)
        return messages.result(record, told, discord.File(drawn, "map.png", description=alt))

    panel = messages.result(record, told)
    await delivery.outbox.show("result", panel, needed=False, illustrated=illustrated)
