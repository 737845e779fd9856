"""The bot as a process, from its start to a clean stop."""

import asyncio
import logging
import signal
from contextlib import suppress

import discord

from bot.chat import logs, network
from bot.chat.client import Palaver
from bot.errors import SetupError
from bot.store.database import Unavailable
from config.host import HostSettings

log = logging.getLogger(__name__)


async def serve(host: HostSettings) -> None:
    """Run until a signal comes, then finish the work in hand."""
    token = network.token(host)
    logs.start(token)
    bot = Palaver(host, discord.utils.utcnow)
    network.limit_requests(bot)
    signalled = _signalled()
    async with bot:
        running = asyncio.create_task(_run(bot, token))
        await asyncio.wait([running, signalled], return_when=asyncio.FIRST_COMPLETED)
        running.cancel()
    with suppress(asyncio.CancelledError):
        await running
    log.info("Stopped")


async def _run(bot: Palaver, token: str) -> None:
    try:
        with network.explaining_failure():
            await bot.start(token)
    except Unavailable as error:
        raise SetupError(f"The database cannot be used: {error}.") from None


def _signalled() -> asyncio.Task[object]:
    """A task that ends at the first Ctrl-C or SIGTERM. A second one ends the process at once."""
    loop, event = asyncio.get_running_loop(), asyncio.Event()

    def stop(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(event.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    return asyncio.create_task(event.wait())
