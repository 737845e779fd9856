"""A new server's first sight of the bot: one short message, exactly once."""

from datetime import datetime, timedelta

import discord

from bot.chat.delivery.outbox import LAST_MARK, has_mark, is_final
from bot.chat.parts import Panel
from bot.chat.permissions import Abilities
from bot.services.app import App
from bot.services.jobs import greeting

_NEW_FOR = timedelta(days=7)
"""The invite often comes before the bot's first start, so that it never hears of it."""
_OUTAGE = timedelta(minutes=5)
_MOST_SEARCHED = 1000
_WORDS = """\
### Hello! I help a group decide.
Try `/decide options: Pizza, Sushi, Curry`. Everyone ticks what they'd be glad of, and I propose \
a pick. I remember who gave way, so everyone gets a turn.
`/when` finds a date, and `/motion` holds a vote.
-# `/help` has the rest. I don't read your chat."""


async def greet_if_new(app: App, guild: discord.Guild) -> None:
    if (joined_at := guild.me.joined_at) and app.clock() < joined_at + _NEW_FOR:
        channels = [guild.system_channel, *guild.text_channels]
        fit = (each.id for each in channels if each and _may_greet_in(each))
        await greeting.arrived(app, guild.id, next(fit, None))


async def handle_greeting(
    client: discord.Client, app: App, server_id: int, channel_id: int
) -> datetime | None:
    guild = client.get_guild(server_id)
    if guild and guild.unavailable:
        return app.clock() + _OUTAGE
    channel = guild.get_channel(channel_id) if guild else None
    if not isinstance(channel, discord.TextChannel) or not _may_greet_in(channel):
        return None
    panel = Panel(_WORDS)
    panel.frame.id = LAST_MARK
    try:
        if not await _was_sent(channel):
            await channel.send(view=panel, nonce=server_id)
    except discord.HTTPException as error:
        if not is_final(error):
            raise
    return None


def _may_greet_in(channel: discord.TextChannel) -> bool:
    """Where everyone may talk, which leaves out rules and announcements.

    The bot must be able to read there too, or it could not tell whether a lost message arrived.
    """
    everyone = channel.permissions_for(channel.guild.default_role)
    may = Abilities(channel.permissions_for(channel.guild.me), channel)
    return everyone.send_messages and may.post and may.read


async def _was_sent(channel: discord.TextChannel) -> bool:
    me = channel.guild.me
    since = channel.history(after=me.joined_at, oldest_first=False, limit=_MOST_SEARCHED)
    async for message in since:
        if message.author == me and has_mark(message, LAST_MARK):
            return True
    return False
