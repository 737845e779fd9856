"""A server's own emoji, where Discord leaves them as they were typed."""

import re
from contextlib import suppress

from bot.chat.network import TROUBLE
from bot.chat.requests.request import Request

_BY_NAME = re.compile(r"(?<![<\w]):([A-Za-z_]\w{1,31}):(?!\d)", re.ASCII)


async def with_emoji(request: Request, text: str) -> str:
    """A form has no emoji picker, so `:name:` arrives as text."""
    if _BY_NAME.search(text):
        with suppress(*TROUBLE):
            own = {emoji.name: str(emoji) for emoji in await request.guild.fetch_emojis()}
            return _BY_NAME.sub(lambda name: own.get(name[1], name[0]), text)
    return text
