"""What a scheduled round says besides its card."""

from collections.abc import Sequence

from discord import ButtonStyle
from discord.utils import format_dt

from bot.chat.messages.card import club_name
from bot.chat.parts import GREY, Panel, action, button
from bot.chat.text import mentions
from bot.services.clubs.schedules import UNANSWERED_TO_PAUSE
from bot.store.rounds import Round


def reminder(round_: Round, member_ids: Sequence[int], card_url: str) -> Panel:
    who = club_name(round_.club) if round_.club.name else "The group"
    return Panel(
        f"{mentions(member_ids)}\n{who} would love your say in [this round]({card_url}). "
        f"Deadline: {format_dt(round_.closes_at, 'R')}."
    )


def paused(round_: Round) -> Panel:
    return Panel(
        f"{club_name(round_.club)} has gone {UNANSWERED_TO_PAUSE} rounds without an answer, "
        "so I've paused its schedule. Everything is kept for when you're back.",
        [button("Resume", action("schedule-pause", round_.club_id, False), ButtonStyle.primary)],
        colour=GREY,
    )
