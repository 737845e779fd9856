"""A member's word on whether they are coming."""

from bot.errors import Refusal
from bot.services.app import Actor, App, Work
from bot.services.clubs import attendance
from bot.services.nights import night
from bot.services.rounds import lifecycle
from bot.services.rounds.shapes import PROCEDURES
from bot.store.rounds import LIVE, Round, State


async def say(app: App, actor: Actor, round_id: int, *, coming: bool) -> Round:
    """It holds for the whole night, whichever of its messages was pressed."""
    async with app.write(actor.server_id) as work:
        round_ = await work.round(round_id)
        if not _is_on(round_):
            raise Refusal("That has been called off, so there is nothing to come to.")
        if round_.event_at is None or work.now >= round_.event_at:
            raise Refusal("The time that this was for has come, so I'm no longer counting heads.")
        await work.member(actor)
        for each in filter(_is_on, (await night.of(work, round_)).rounds):
            await _note(work, each, actor.id, coming=coming)
        return round_


def _is_on(round_: Round) -> bool:
    return round_.state in LIVE or night.has_night(round_)


async def _note(work: Work, round_: Round, member_id: int, *, coming: bool) -> None:
    attendance.check_room(round_, member_id)
    await (attendance.expect if coming else attendance.mark_away)(work, round_, [member_id])
    if round_.state is State.SETTLED:
        await PROCEDURES[round_.shape].recount(work, round_)
    elif round_.state is not State.OPEN and not round_.participants:
        await lifecycle.end_undecided(work, round_, "Nobody who answered can come.")
    await work.changed(round_)
