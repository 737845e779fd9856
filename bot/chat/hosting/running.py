"""The bot as a process, from its start to a clean stop."""

import asyncio
import logging
import signal
from contextlib import suppress

import discord

from bot.chat import internals, network
from bot.chat.client import Palaver
from bot.chat.hosting import logs
from bot.errors import SetupError
from bot.store.database import Unavailable
from config.host import HostSettings

log = logging.getLogger(__name__)

_SIGN_INS_IN_RESERVE = 0.1
"""The share of a day's sign-ins that is left for lost connections and other processes."""


async def serve(host: HostSettings) -> None:
    """Run until a signal comes, then finish the work in hand."""
    token = network.token(host)
    logs.start(token)
    bot = Palaver(host, discord.utils.utcnow)
    internals.limit_requests(bot)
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
            await bot.login(token)
            await _spare_sign_ins(bot)
            await bot.connect()
    except Unavailable as error:
        raise SetupError(f"The database cannot be used: {error}.") from None


async def _spare_sign_ins(bot: Palaver) -> None:
    """Slow a crash loop down, since Discord resets the token when a day's sign-ins run out."""
    limits = await bot.fetch_session_start_limits()
    if wait := sign_in_wait(limits, len(bot.shard_ids or ()) or bot.shard_count or 1):
        log.warning(
            "Only %d of the day's %d sign-ins are left, so this one waits %d seconds",
            *(limits.remaining, limits.total, wait),
        )
        await asyncio.sleep(wait)


def sign_in_wait(limits: discord.SessionStartLimits, shards: int) -> float:
    """Seconds to wait. Half of the day's sign-ins are free, and the rest are spread to its end."""
    if limits.remaining > limits.total / 2:
        return 0
    starts_left = (limits.remaining - _SIGN_INS_IN_RESERVE * limits.total) // shards
    return limits.reset_after / 1000 / max(1, starts_left)


def _signalled() -> asyncio.Task[object]:
    """A task that ends at the first Ctrl-C or SIGTERM. A second one ends the process at once."""
    loop, event = asyncio.get_running_loop(), asyncio.Event()

    def stop(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(event.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    return asyncio.create_task(event.wait())
