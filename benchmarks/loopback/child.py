"""What runs in the bot's process: the real `palaver` command, pointed at the stand-in."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from ctypes import c_double
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partialmethod
from multiprocessing.connection import Connection
from pathlib import Path

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL


def palaver() -> None:
    from bot.cli import app

    app()


def bare_bot() -> None:
    """The least that a discord.py bot can be."""
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)

    @client.event
    async def on_ready() -> None:
        os.write(2, b"Ready\n")

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


@dataclass(frozen=True)
class Launch:
    """How to start one process."""

    port: int
    ahead: c_double
    folder: Path
    environment: Mapping[str, str]
    arguments: Sequence[str]
    program: Callable[[], None]
    hurried: bool
    """Whether to cut short discord.py's waits: 2 s for more servers, and 5 s between shards."""


def main(launch: Launch, log: Connection) -> None:
    for stream in (1, 2):
        os.dup2(log.fileno(), stream)
    os.chdir(launch.folder)
    for name in [name for name in os.environ if name.startswith(("PALAVER_", "DISCORD_"))]:
        del os.environ[name]
    os.environ.update(launch.environment)
    sys.argv = ["palaver", *launch.arguments]

    Route.BASE = f"http://127.0.0.1:{launch.port}"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{launch.port}/gateway")
    discord.utils.utcnow = lambda: datetime.now(UTC) + timedelta(seconds=launch.ahead.value)
    if launch.hurried:
        start = partialmethod(discord.Client.__init__, guild_ready_timeout=0.05)
        discord.Client.__init__ = start  # type: ignore[assignment]
        discord.Client.before_identify_hook = _at_once  # type: ignore[method-assign]
    launch.program()


async def _at_once(*_args: object, **_kwargs: object) -> None:
    pass
