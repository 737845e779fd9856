"""The requests that members are making: how many each, and which are still being served."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol, cast

import discord
from discord import app_commands

from bot.errors import NotAllowed
from bot.services.app import App


class Traffic:
    """One process's requests."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._minute = 0
        self._counts: Counter[tuple[int, int]] = Counter()
        self._in_hand: set[asyncio.Future[None]] = set()

    def check_pace(self, server_id: int, member_id: int) -> None:
        """Count an action, and refuse it if the member has made too many this minute."""
        if (minute := int(self._app.clock().timestamp() // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[server_id, member_id] += 1
        if self._counts[server_id, member_id] > self._app.host.actions_per_minute:
            raise NotAllowed("That's a lot at once. Give it a minute, then try again.")

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Mark a request that a shutdown should wait for."""
        done = asyncio.get_running_loop().create_future()
        self._in_hand.add(done)
        try:
            with self._app.replying():
                yield
        finally:
            self._in_hand.remove(done)
            done.set_result(None)

    async def finish(self, patience: float = 10) -> None:
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=patience)


class Bot(Protocol):
    """What serving a request needs of the client."""

    app: App
    traffic: Traffic
    tree: app_commands.CommandTree


def bot_of(interaction: discord.Interaction) -> Bot:
    return cast("Bot", interaction.client)
