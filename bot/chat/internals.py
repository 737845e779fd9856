"""Every use of discord.py's private or undocumented names. Check each before raising its pin."""

import asyncio
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import aiohttp
import discord
from discord import app_commands

_REQUEST_SECONDS = 30
_VOTERS_PAGE = 100
_SERVERS_PAGE = 200


def limit_requests(client: discord.Client) -> None:
    """Give up on a request that hangs, and let any request be cancelled without harm.

    Call it before signing in.
    """
    http, request = client.http, client.http.request
    reopening: asyncio.TimerHandle | None = None

    async def limited(*args: Any, **kwargs: Any) -> Any:
        async with asyncio.timeout(_REQUEST_SECONDS):
            try:
                return await request(*args, **kwargs)
            except asyncio.CancelledError:
                _free_routes(client)
                raise

    # discord.py 2.7 shuts a gate on all requests while one waits out a global rate limit, and
    # never opens it again if that one is cancelled. So a timer opens it, when the limit is over.
    async def watch(_session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
        nonlocal reopening
        reply, loop = end.response, asyncio.get_running_loop()
        if reply.status != HTTPStatus.TOO_MANY_REQUESTS or reply.content_type != "application/json":
            return
        if (limit := await reply.json()).get("global"):
            over_at = loop.time() + limit["retry_after"]
            if reopening:
                over_at = max(over_at, reopening.when())
                reopening.cancel()
            reopening = loop.call_at(over_at, http._global_over.set)

    http.http_trace = aiohttp.TraceConfig()
    http.http_trace.on_request_end.append(watch)
    http.request = limited  # type: ignore[method-assign]


def _free_routes(client: discord.Client) -> None:
    """A request that is cancelled just as it ends leaves its route shut, with no time to reopen."""
    for route in client.http._buckets.values():
        is_unattended = not (route.outgoing or route.expires or route._sleeping.locked())
        if route.remaining <= 0 and is_unattended:
            route.reset()  # type: ignore[no-untyped-call]
            route._wake(route.remaining)


def forget_server(client: discord.Client, guild: discord.Guild) -> None:
    client._connection._remove_guild(guild)


async def command_arguments(
    command: app_commands.Command[Any, ..., Any],
    interaction: discord.Interaction,
    given: app_commands.Namespace,
) -> dict[str, Any]:
    """What a command's callback would be called with, defaults included."""
    return await command._transform_arguments(interaction, given)


async def servers(client: discord.Client) -> list[Mapping[str, Any]]:
    """As Discord sends them, since `fetch_guilds` drops the bot's permissions."""
    found: list[Mapping[str, Any]] = []
    while page := await client.http.get_guilds(
        _SERVERS_PAGE, after=found[-1]["id"] if found else None, with_counts=False
    ):
        found += page
    return found


async def voters(client: discord.Client, poll: discord.Message, answer: int) -> set[int]:
    """`PollAnswer.voters` would stop at the poll's count, which is approximate until it ends."""
    found: set[int] = set()
    while True:
        reply = await client.http.get_poll_answer_voters(
            poll.channel.id, poll.id, answer, after=max(found, default=None), limit=_VOTERS_PAGE
        )
        new = {int(user["id"]) for user in reply["users"]} - found
        found |= new
        if len(new) < _VOTERS_PAGE:
            return found
