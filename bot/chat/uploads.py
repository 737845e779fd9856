"""Reading a file that a member attached to a command."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import discord

from bot.errors import Refusal
from bot.sources.files import read_file
from bot.sources.reading import Reading
from bot.sources.unpack import MAX_BYTES, check_size

# Files wait for each other, and never take the threads that debates need.
_READER = ThreadPoolExecutor(1, thread_name_prefix="palaver-uploads")


async def read_upload(attachment: discord.Attachment, scale: float | None = None) -> Reading:
    """What the file holds. One that is too large is refused before it is fetched."""
    check_size(MAX_BYTES, attachment.size)
    try:
        data = await attachment.read()
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError):
        raise Refusal("Discord didn't hand me that file. Please send it again.") from None
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_READER, read_file, attachment.filename, data, scale)
