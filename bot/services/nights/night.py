"""What, when and who. A date and the pick that follows it are one night."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from bot.errors import Refusal
from bot.services.app import App, Work
from bot.services.parsing import zones
from bot.store import round_queries
from bot.store.rounds import Origin, Round, Rule, State

REMINDER = "night"
"""The slot of the reminder's post."""
CALLED_OFF = "called off"
"""The slot of the post that tells those who were coming not to."""

_NOTICE = timedelta(hours=1)
_POLLED = (Rule.SILENCE, Rule.PROTECTED, Rule.MAJORITY)
_MORNING = time(9)
_USUAL_LENGTH, _LONGEST = timedelta(hours=2), timedelta(hours=12)


@dataclass(frozen=True)
class Night:
    """The rounds about one time: the one that fixed it, and any pick that stands for it."""

    first: Round
    pick: Round | None

    @property
    def rounds(self) -> list[Round]:
        return [self.first, *([self.pick] if self.pick else [])]

    @property
    def settled(self) -> Round | None:
        """The round that says the most of the night. With none, the night is off."""
        return next((each for each in reversed(self.rounds) if has_night(each)), None)


async def of(work: Work, round_: Round) -> Night:
    first = round_
    if round_.follows_id:
        first = await round_queries.load(work.session, work.server.id, round_.follows_id) or round_
    pick_id = await round_queries.following(work.session, first.id)
    return Night(first, await work.round(pick_id) if pick_id else None)


def has_night(round_: Round) -> bool:
    is_held = round_.origin is not Origin.RECORDED
    return round_.state is State.SETTLED and round_.event_at is not None and is_held


def is_ahead(round_: Round, now: datetime) -> bool:
    """Whether it has a time, and that is still to come."""
    return round_.event_at is not None and now < round_.event_at


def require_night(round_: Round) -> Round:
    if not has_night(round_):
        raise Refusal("That has been called off, or has no time.")
    return round_


def span(round_: Round) -> tuple[datetime, datetime]:
    """When it starts and ends. It lasts as long as its picks, and at least a usual evening."""
    at = round_.event_at or round_.closes_at
    if round_.event_day:
        return zones.at(round_.event_day, time(), round_.time_zone), at
    minutes = sum(option.item.minutes or 0 for option in round_.winners)
    return at, at + min(max(timedelta(minutes=minutes), _USUAL_LENGTH), _LONGEST)


def reminder_time(round_: Round) -> datetime | None:
    """None if a result that pinged them came so late that it is the reminder.

    The end of a vote is only an edit, so a late one has its reminder at once. A pick that follows
    a date leaves the reminder to that date.
    """
    if round_.follows_id or not (has_night(round_) and round_.settled_at and round_.event_at):
        return None
    day = round_.event_day
    at = zones.at(day, _MORNING, round_.time_zone) if day else round_.event_at - _NOTICE
    if at > round_.settled_at:
        return at
    was_quiet = any(each.number > 1 or each.rule in _POLLED for each in round_.proposals)
    return round_.settled_at if was_quiet and round_.settled_at < round_.event_at else None


def is_called_off(round_: Round, now: datetime) -> bool:
    """Whether a night that is still to come is off. A date outlasts the undoing of its pick."""
    return is_ahead(round_, now) and round_.state is State.UNDONE and not round_.follows_id


async def as_it_stands(app: App, round_: Round) -> Round:
    """The round that says the most of this one's night. If the night is off, that is this one."""
    async with app.read(round_.server_id) as work:
        return (await of(work, round_)).settled or round_
