"""Calling members to a round: its opening, one reminder, a late option, and word of a pause."""

from collections.abc import Iterable

import discord

from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.progress import Delivery
from bot.chat.messages import calls
from bot.chat.messages.frame import called_role
from bot.chat.messages.late import late_option
from bot.chat.messages.night import called_off, reminder
from bot.chat.messages.proposal import MOST_PINGS
from bot.chat.messages.removal import removed
from bot.services.app import App
from bot.services.jobs import timetable
from bot.services.nights import night
from bot.services.rounds import removals
from bot.store.rounds import Round, State


def opening_pings(guild: discord.Guild | None, round_: Round) -> discord.AllowedMentions:
    """The club's role, unless it has since been closed to the member who chose it."""
    pings = discord.AllowedMentions.none()
    role = guild.get_role(called_role(round_) or 0) if guild else None
    if role and (role.mentionable or round_.club.pings_any_role):
        pings.roles = [role]
    return pings


async def remind(app: App, outbox: Outbox, round_: Round) -> None:
    card = await outbox.find("card")
    if card is None or outbox.was_deleted("reminder") or await outbox.find("reminder"):
        return
    if absent := (await timetable.yet_to_answer(app, round_))[:MOST_PINGS]:
        panel = calls.reminder(round_, absent, outbox.message(card).jump_url)
        await outbox.show("reminder", panel, pings=pinging(absent))


async def tell_of_late_options(outbox: Outbox, round_: Round) -> None:
    told: dict[int | None, list[int]] = {}
    for each in round_.participants:
        told.setdefault(each.pinged_for, []).append(each.member_id)
    for option in round_.options if round_.state is State.OPEN else ():
        slot, earlier = f"late {option.item_id}", told.get(option.item_id)
        if earlier:
            earlier = earlier[:MOST_PINGS]
            await outbox.say_once(slot, late_option(option, earlier), pinging(earlier))


async def tell_of_removals(delivery: Delivery) -> None:
    for notice in list(removals.notices(delivery.round)):
        panel, pings = removed(delivery.round, notice), pinging(notice.authors)
        await delivery.side_step(delivery.outbox.say_once(notice.slot, panel, pings))


async def remind_of_night(delivery: Delivery) -> None:
    """Ping those who are coming, once. Afterwards only the words are kept true."""
    round_, outbox = delivery.round, delivery.outbox
    if await outbox.find(night.REMINDER) or (
        round_.coming
        and (at := night.reminder_time(round_))
        and not delivery.must_wait(at)
        and night.is_ahead(round_, delivery.app.clock())
    ):
        shown = await night.as_it_stands(delivery.app, round_)
        coming = [each.member_id for each in shown.coming][:MOST_PINGS]
        panel = reminder(shown, coming)
        await outbox.show(night.REMINDER, panel, needed=False, pings=pinging(coming))


async def tell_of_calling_off(delivery: Delivery) -> None:
    """An edit tells nobody, and they would turn up."""
    round_ = delivery.round
    coming = [each.member_id for each in round_.coming][:MOST_PINGS]
    if coming and night.is_called_off(round_, delivery.app.clock()):
        panel = called_off(round_, coming)
        await delivery.outbox.show(night.CALLED_OFF, panel, needed=False, pings=pinging(coming))


def pinging(member_ids: Iterable[int]) -> discord.AllowedMentions:
    pings = discord.AllowedMentions.none()
    pings.users = [discord.Object(member_id) for member_id in member_ids]
    return pings


async def tell_of_pause(outbox: Outbox, round_: Round) -> None:
    await outbox.show("paused", calls.paused(round_), needed=False)
