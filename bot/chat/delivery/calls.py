"""Calling a club to a scheduled round: one ping, one reminder, and word of a pause."""

import discord

from bot.chat.delivery.outbox import Outbox
from bot.chat.messages import calls
from bot.chat.messages.card import called_role
from bot.chat.messages.proposal import MOST_PINGS
from bot.services import timetable
from bot.services.app import App
from bot.store.rounds import Round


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
        pings = discord.AllowedMentions.none()
        pings.users = [discord.Object(member_id) for member_id in absent]
        panel = calls.reminder(round_, absent, outbox.message(card).jump_url)
        await outbox.show("reminder", panel, pings=pings)


async def tell_of_pause(outbox: Outbox, round_: Round) -> None:
    await outbox.show("paused", calls.paused(round_), needed=False)
