"""Reading reactions from Discord, since events are lost while the bot is down."""

from statistics import fmean

import discord

from bot.chat.messages.feedback import FACES


async def read_reactions(message: discord.Message) -> dict[int, float]:
    """Stars by member. Someone who gave several faces gets their mean."""
    given: dict[int, list[int]] = {}
    for reaction in message.reactions:
        if (stars := FACES.get(str(reaction.emoji))) and reaction.count > reaction.me:
            # Discord lists those who gave a super reaction apart.
            for kind in (None, discord.ReactionType.burst) if reaction.burst_count else (None,):
                async for user in reaction.users(type=kind):
                    if not user.bot:
                        given.setdefault(user.id, []).append(stars)
    return {member_id: fmean(stars) for member_id, stars in given.items()}
