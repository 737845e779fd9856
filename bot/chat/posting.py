"""Making sure that the bot can post where a member asks it to, before anything is stored."""

import discord

from bot.chat.permissions import Abilities
from bot.chat.requests.request import Request
from bot.errors import NotAllowed, Refusal


async def require_posting(request: Request) -> None:
    channel = request.interaction.channel
    if not Abilities(request.interaction.app_permissions, channel).post:
        sending = "Send Messages" + " in Threads" * isinstance(channel, discord.Thread)
        raise NotAllowed(f"I need the View Channel and {sending} permissions here first.")
    # Commands arrive from a private thread whether or not the bot is in it.
    if isinstance(channel, discord.Thread) and channel.is_private():
        try:
            await channel.join()
        except (discord.Forbidden, discord.NotFound):
            raise Refusal(
                "I'm not in this private thread yet. Mention me here to let me in, then try again."
            ) from None
