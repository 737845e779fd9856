"""What a rehearsal has made in a channel, and removing it. The bot's real messages stay."""

import asyncio
import random
from collections.abc import AsyncIterator, Awaitable
from contextlib import suppress

import discord

from bot.chat import network
from bot.chat.delivery.outbox import CLOCK_SKEW, LAST_MARK, has_mark
from bot.chat.hosting.doctor import Finding, Grade
from bot.chat.parts import Panel

Channel = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel

_NOTICE_LOOKS, _NOTICE_SECONDS = 4, 0.75


class Leftovers:
    """All bears a mark, or replies to what does, so it is found even if Discord's reply is lost."""

    def __init__(self, client: discord.Client, channel: Channel) -> None:
        self.mark = random.randrange(LAST_MARK // 2, LAST_MARK)
        self.thread_id: int | None = None
        """Set before the thread is asked for: it will have the id of its first message."""
        self.has_ended_a_poll = self.may_have_an_event = False
        self.reference = f"Ref. {self.mark}"
        self.events: dict[int, discord.ScheduledEvent] = {}
        self._client = client
        self._channel = channel
        self._since = discord.utils.utcnow() - CLOCK_SKEW
        self._messages: dict[int, discord.Message] = {}

    def marked(self, panel: Panel) -> Panel:
        panel.frame.id = self.mark
        return panel

    def keep(self, message: discord.Message) -> discord.Message:
        self._messages[message.id] = message
        return message

    async def search(self, channel: discord.abc.Messageable) -> list[discord.Message]:
        later = channel.history(after=self._since, limit=None)
        return [self.keep(message) async for message in later if self._is_ours(message)]

    async def search_events(self) -> list[discord.ScheduledEvent]:
        listed = await self._channel.guild.fetch_scheduled_events(with_counts=False)
        ours = (self._client.user and self._client.user.id, self.reference)
        found = [event for event in listed if (event.creator_id, event.description) == ours]
        self.events |= {event.id: event for event in found}
        return found

    async def remove(self) -> AsyncIterator[Finding]:
        """Whatever fails, the rest is still removed."""
        here = self._channel.jump_url
        server = here.rpartition("/")[0]
        left = [] if await _succeeds(self._look()) else [f"any message of the rehearsal in {here}"]
        left += [
            f"{server}/{message.channel.id}/{message.id}"
            for message in reversed(self._messages.values())
            if not await _succeeds(message.delete())
        ]
        if self.thread_id and not await _succeeds(self._close_thread(self.thread_id)):
            left.append(f"the thread {server}/{self.thread_id}")
        if self.may_have_an_event and not await _succeeds(self._delete_events()):
            left.append("the rehearsal's event, if the server has it")
        if left:
            yield Finding(Grade.PROBLEM, f"Clearing up: please delete {', '.join(left)}")
        elif self.thread_id:
            yield Finding(
                Grade.NOTE,
                "Clearing up: all is gone but an empty thread, which is archived. "
                "Deleting it takes Manage Threads, which the bot has no other use for.",
            )
        else:
            yield Finding(Grade.OK, "Clearing up: all that was made is gone")

    async def _look(self) -> None:
        """Discord announces the end of a poll a moment later, in the bot's name."""
        if self.thread_id:
            with suppress(discord.NotFound):
                await self.search(self._client.get_partial_messageable(self.thread_id))
        for _ in range(_NOTICE_LOOKS):
            kinds = {message.type for message in await self.search(self._channel)}
            if discord.MessageType.poll_result in kinds or not self.has_ended_a_poll:
                return
            await asyncio.sleep(_NOTICE_SECONDS)

    async def _delete_events(self) -> None:
        for event in list(self.events.values()) or await self.search_events():
            await event.delete()

    def _is_ours(self, message: discord.Message) -> bool:
        is_marked = has_mark(message, self.mark)
        # A thread begins with a pointer to its card, which cannot be deleted.
        is_pointer = message.type is discord.MessageType.thread_starter_message
        answers = None if is_pointer or not message.reference else message.reference.message_id
        return message.author == self._client.user and (is_marked or answers in self._messages)

    async def _close_thread(self, thread_id: int) -> None:
        with suppress(discord.NotFound):
            thread = await self._client.fetch_channel(thread_id)
            assert isinstance(thread, discord.Thread)
            try:
                await thread.delete()
            except discord.Forbidden:
                await thread.edit(archived=True)
                return
        self.thread_id = None


async def _succeeds(request: Awaitable[object]) -> bool:
    try:
        with suppress(discord.NotFound):
            await request
    except network.TROUBLE:
        return False
    return True
