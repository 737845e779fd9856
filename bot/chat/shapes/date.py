"""A round of dates in the channel: its card, one ping, any choice for the starter, its result."""

import io

import discord

from bot.chat.delivery.calls import pinging
from bot.chat.delivery.progress import Delivery
from bot.chat.messages import dates
from bot.chat.messages.proposal import MOST_PINGS
from bot.chat.parts import Panel
from bot.chat.pictures.availability import availability_chart, describe_availability
from bot.chat.shapes.contract import Presenter
from bot.chat.text import clip
from bot.services.app import App
from bot.services.clubs.history import Past
from bot.services.dates.answering import ping_time
from bot.services.rounds.shapes.date import Facts, silent
from bot.services.runtime.workers import compute
from bot.store.rounds import LIVE, Round, State


class Date(Presenter):
    """A choice among dates."""

    def card(self, app: App, round_: Round) -> Panel:
        return dates.card(round_)

    async def publish(self, delivery: Delivery) -> None:
        round_, outbox = delivery.round, delivery.outbox
        if round_.state in LIVE and silent(round_):
            await delivery.side_step(_ping(delivery))
        if not round_.proposals or round_.state is State.DECIDING:
            return
        is_waiting = round_.state is State.PROPOSED
        if is_waiting or await outbox.find("choice"):
            starter = pinging(filter(None, [round_.starter_id]))
            await outbox.show("choice", dates.choice(round_), needed=is_waiting, pings=starter)
        is_over = round_.settled_at or round_.state is State.UNDONE or not Facts.of(round_).ranking
        if is_over:
            await _result(delivery)

    def history(self, app: App, past: Past, most: int) -> list[str]:
        return [dates.history_line(past.round, most)]


async def _ping(delivery: Delivery) -> None:
    round_, outbox = delivery.round, delivery.outbox
    if round_.state is State.OPEN and delivery.must_wait(ping_time(round_)):
        return
    await outbox.say_once("needed", dates.ping(round_, silent(round_)), pinging(silent(round_)))


async def _result(delivery: Delivery) -> None:
    round_ = delivery.round

    async def illustrated() -> Panel:
        chart = dates.chart(round_)
        if not (chart.names and delivery.may.granted.attach_files) or round_.state is State.UNDONE:
            return dates.result(round_)
        drawn = io.BytesIO(await compute(lambda: availability_chart(chart)))
        alt = clip(describe_availability(chart), 1024)
        return dates.result(round_, discord.File(drawn, "who-can-come.png", description=alt))

    coming = pinging(each.member_id for each in round_.coming[:MOST_PINGS])
    await delivery.outbox.show(
        "result", dates.result(round_), needed=False, pings=coming, illustrated=illustrated
    )
