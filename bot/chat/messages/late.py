"""The one ping for those who answered before an option was added."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.parts import Panel, action, button
from bot.chat.text import bold, mentions
from bot.store.rounds import Option


def late_option(option: Option, member_ids: Sequence[int]) -> Panel:
    return Panel(
        f"{mentions(member_ids)}\n{bold(option.label)} was added after you answered. "
        "It can win only if half of those taking part say how they feel about it.",
        [
            button(
                "Have your say", action("ask", option.round_id, option.item_id), ButtonStyle.primary
            )
        ],
    )
