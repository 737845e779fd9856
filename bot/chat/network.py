"""What can go wrong between the bot and Discord."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.errors import SetupError
from config.host import HostSettings

TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError)
"""All that a failed request raises. discord.py passes on the last two as they are."""

_TOKEN_PAGE = "the Bot page of https://discord.com/developers/applications"
_REJECTED = f"Discord rejected the token. Reset it on {_TOKEN_PAGE}, and update DISCORD_TOKEN."
_CLOSINGS = {
    4004: _REJECTED,
    4010: "Discord refused the shards. Check PALAVER_SHARD_COUNT and PALAVER_SHARD_IDS.",
    4011: "Discord needs more shards for this many servers. Raise PALAVER_SHARD_COUNT.",
}

# The bot has no voice, so the libraries for it are not missed.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def token(host: HostSettings) -> str:
    text = host.token.get_secret_value().strip() if host.token else ""
    if not text:
        raise SetupError(
            f"No token. Copy one from {_TOKEN_PAGE}, and set DISCORD_TOKEN "
            "in the environment or in a file called .env."
        )
    if not (text.isascii() and text.isprintable()) or " " in text:
        raise SetupError("DISCORD_TOKEN holds more than a token. Paste the token alone.")
    return text


@contextmanager
def explaining_failure() -> Iterator[None]:
    """Turn a failure to sign in, or to stay signed in, into what the host should do."""
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}."
        raise SetupError(_CLOSINGS.get(error.code, closed)) from None
    except (*TROUBLE, discord.GatewayNotFound) as error:
        status = f"HTTP {error.status}" if isinstance(error, discord.HTTPException) else ""
        cause = status or str(error) or "no answer in time"
        raise SetupError(f"Cannot reach Discord ({cause}). Check the network.") from None
