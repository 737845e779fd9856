"""Whether a night is to have an event in the server's list, and what is known of that event."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.nights import night
from bot.store import round_queries
from bot.store.due import JobKind
from bot.store.events import ServerEvent
from bot.store.rounds import Origin, Round
from bot.store.schedules import Schedule


@dataclass(frozen=True)
class Invitation:
    """A night as one member may take it away with them."""

    night_id: int
    round: Round
    has_event: bool
    steers: bool


async def invitation(app: App, actor: Actor, round_id: int) -> Invitation:
    async with app.read(actor.server_id) as work:
        return await _invitation(work, actor, await work.round(round_id))


async def want(app: App, actor: Actor, round_id: int, *, wanted: bool) -> None:
    async with app.write(actor.server_id) as work:
        round_ = await work.round(round_id)
        rights.require_steering(work, actor, round_)
        found = await _invitation(work, actor, round_)
        if wanted and round_.event_at and work.now >= round_.event_at:
            raise Refusal("That has begun already, and Discord lists only what is to come.")
        await work.session.merge(
            ServerEvent(round_id=found.night_id, server_id=actor.server_id, wanted=wanted)
        )
        await work.enqueue(JobKind.EVENT, found.night_id)


async def follow(app: App, round_: Round) -> None:
    """Have the night's event brought up to date. A schedule may ask for one by itself."""
    night_id = round_.follows_id or round_.id
    async with app.read(round_.server_id) as work:
        if not (await work.session.get(ServerEvent, night_id) or await _is_planned(work, round_)):
            return
    async with app.write(round_.server_id) as work:
        await work.session.merge(ServerEvent(round_id=night_id, server_id=round_.server_id))
        await work.enqueue(JobKind.EVENT, night_id)


async def load(app: App, server_id: int, night_id: int) -> tuple[ServerEvent | None, Round | None]:
    """The event's row, and the round that it is to show. With no round, it is to be taken down."""
    async with app.read(server_id) as work:
        event = await work.session.get(ServerEvent, night_id)
        first = await round_queries.load(work.session, server_id, night_id)
        if not (event and event.wanted and first):
            return event, None
        return event, (await night.of(work, first)).settled


async def note(app: App, event: ServerEvent, **facts: object) -> None:
    async with app.write(event.server_id) as work:
        for each in (event, await work.session.get_one(ServerEvent, event.round_id)):
            for name, value in facts.items():
                setattr(each, name, value)


async def _invitation(work: Work, actor: Actor, round_: Round) -> Invitation:
    whole = await night.of(work, night.require_night(round_))
    event = await work.session.get(ServerEvent, whole.first.id)
    steers = rights.steers(work, actor, round_)
    return Invitation(whole.first.id, whole.settled or round_, bool(event and event.wanted), steers)


async def _is_planned(work: Work, round_: Round) -> bool:
    if not (round_.origin is Origin.SCHEDULED and night.has_night(round_)):
        return False
    schedule = await work.session.get(Schedule, round_.club_id)
    return bool(schedule and schedule.makes_events) and work.now < night.span(round_)[0]
