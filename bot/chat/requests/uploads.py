"""Reading a file that a member attached to a command."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import aiohttp
import discord

from bot.asking import ask
from bot.errors import Refusal
from bot.sources.files import read_file, read_titles
from bot.sources.reading import NO_HINTS, Ambiguity, Hints, Reading
from bot.sources.unpack import MAX_BYTES, check_size

Read = TypeVar("Read")

# Files wait for each other, and never take the threads that debates need.
_READER = ThreadPoolExecutor(1, thread_name_prefix="palaver-uploads")


async def read_ratings(attachment: discord.Attachment, hints: Hints) -> tuple[Reading, Reading]:
    """All that the file holds, and the sender's own part."""
    return await _read(_whole_and_own, attachment, hints)


async def read_candidates(attachment: discord.Attachment) -> Reading:
    """What the file offers a backlog."""
    return await _read(read_titles, attachment, NO_HINTS)


def _whole_and_own(name: str, data: bytes, hints: Hints) -> tuple[Reading, Reading]:
    whole = read_file(name, data, hints)
    return whole, whole.only(*([hints.member] if hints.member else hints.names))


async def _read(
    read: Callable[[str, bytes, Hints], Read], attachment: discord.Attachment, hints: Hints
) -> Read:
    """Read a file, and put each doubt about it to its sender."""
    data, loop = await _fetch(attachment), asyncio.get_running_loop()
    while True:
        try:
            return await loop.run_in_executor(_READER, read, attachment.filename, data, hints)
        except Ambiguity as doubt:
            choice = ask(str(doubt), {choice.label: choice for choice in doubt.choices})
            if hints.answered(choice) == hints:
                raise
            hints = hints.answered(choice)


async def _fetch(attachment: discord.Attachment) -> bytes:
    """A file that is too large is refused before it is fetched."""
    check_size(MAX_BYTES, attachment.size)
    try:
        return await attachment.read()
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError):
        raise Refusal("Discord didn't hand me that file. Please send it again.") from None
