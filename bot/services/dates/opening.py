"""Opening a round of dates."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.errors import Incomplete
from bot.services import rights
from bot.services.app import Actor, App
from bot.services.clubs import channels
from bot.services.parsing import times, zones
from bot.services.parsing.slots import read_slots
from bot.services.rounds import opening
from bot.services.rounds.opening import Plan
from bot.services.rounds.shapes.date import KIND, key_of
from bot.store.rounds import Round, Shape

TOPIC = "When shall we meet?"

_USUAL_LENGTH = timedelta(days=2)
"""People have to look at their calendars, which takes longer than liking a film."""


class NoDates(Incomplete):
    """There is nothing to choose among yet."""

    remedy = "Give the dates"


@dataclass(frozen=True)
class Arguments:
    """What a member typed to find a date."""

    dates: str
    topic: str = ""
    needed: Sequence[int] = ()
    closes: str = ""
    time_zone: str = ""


async def start(app: App, actor: Actor, arguments: Arguments) -> Round:
    """Open a round at a member's request. The caller is to show its card."""
    async with app.read(actor.server_id) as work:
        rights.require_starting(work, actor)
        known_zone = await channels.zone_here(work, actor)
    if not arguments.dates.strip():
        raise NoDates("Give me the dates to choose from.")
    zone, now = known_zone or await zones.read(arguments.time_zone), work.now
    slots = await asyncio.to_thread(read_slots, arguments.dates, now, zone, actor.locale)
    if arguments.closes.strip():
        closes_at = await asyncio.to_thread(
            times.parse_moment, arguments.closes, now, slots.zone, None, actor.locale
        )
        opening.check_closing(now, closes_at, max(moment.at for moment in slots.moments))
    else:
        starts = (moment.start for moment in slots.moments)
        first = min((at for at in starts if at > now), default=slots.moments[0].at)
        closes_at = opening.closing_time(now, max(work.settings.round_length, _USUAL_LENGTH), first)

    async with app.write(actor.server_id) as work:
        club = await channels.club_here(work, actor, zone)
        plan = Plan(
            club,
            KIND,
            actor.channel_id,
            closes_at,
            topic=arguments.topic.strip() or TOPIC,
            starter_id=actor.id,
            secret=False,
            shape=Shape.DATE,
            time_zone=slots.zone,
        )
        round_ = await opening.open_round(app, work, plan, [])
        round_.slots = [key_of(moment, slots.zone) for moment in slots.moments]
        round_.needed = list(arguments.needed)
        await opening.expect_card(work, round_)
    return round_
