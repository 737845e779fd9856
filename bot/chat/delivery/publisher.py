"""Which messages a round should have in its state, in order."""

from datetime import datetime, timedelta

from bot.chat.delivery import calls
from bot.chat.delivery.outbox import digest
from bot.chat.delivery.progress import Delivery
from bot.chat.shapes import PRESENTERS
from bot.services.jobs import timetable
from bot.services.nights import events
from bot.services.rounds import lifecycle, opening
from bot.store.rounds import LIVE, Post, State


async def publish(delivery: Delivery) -> datetime | None:
    """Return when the round next needs looking at."""
    round_, outbox = delivery.round, delivery.outbox
    await delivery.side_step(_card(delivery))
    if (remind_at := timetable.reminder_time(round_)) and not delivery.must_wait(remind_at):
        await delivery.side_step(calls.remind(delivery.app, outbox, round_))
    await calls.tell_of_removals(delivery)
    await PRESENTERS[round_.shape].publish(delivery)
    if round_.event_at:
        await delivery.side_step(calls.remind_of_night(delivery))
        await delivery.side_step(calls.tell_of_calling_off(delivery))
        await events.follow(delivery.app, round_)
    if round_.paused_schedule:
        await calls.tell_of_pause(outbox, round_)
    return min(filter(None, [*delivery.wakes, lifecycle.due_at(round_)]), default=None)


async def _card(delivery: Delivery) -> None:
    round_, outbox = delivery.round, delivery.outbox
    panel = PRESENTERS[round_.shape].card(delivery.app, round_)
    await outbox.find("card")
    if (post := round_.post("card")) and not post.deleted and post.digest != digest(panel):
        not_before = _card_not_before(delivery, post)
        if not_before and delivery.must_wait(not_before):
            return
    pings = calls.opening_pings(getattr(delivery.may.channel, "guild", None), round_)
    await outbox.show("card", panel, needed=round_.state in LIVE, pings=pings)


def _card_not_before(delivery: Delivery, post: Post) -> datetime | None:
    if post.message_id is None:  # The command that opened the round may be posting it.
        return delivery.round.opened_at + opening.REPLY_GRACE
    if post.edited_at and delivery.round.state is State.OPEN:  # Merge a burst of answers.
        return post.edited_at + timedelta(seconds=delivery.app.host.edit_seconds)
    return None
