"""Sending each of a round's messages exactly once, and keeping it up to date."""

import hashlib
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta

import discord

from bot.chat.parts import Panel
from bot.services.app import App
from bot.services.jobs import posts
from bot.store.rounds import Post, Round

UNKNOWN_MESSAGE = 10008
THREAD_ARCHIVED = 50083
CLOCK_SKEW = timedelta(minutes=2)
LAST_MARK = 2**31 - 1
"""The highest id that a component may have. Messages outside rounds are marked from here down."""

_TOO_MANY_OLD_EDITS = 30046


def is_final(error: discord.HTTPException) -> bool:
    """Whether asking again would get the same answer."""
    passes = error.status == 429 or error.code in (_TOO_MANY_OLD_EDITS, THREAD_ARCHIVED)
    return 400 <= error.status < 500 and not passes


def digest(panel: Panel) -> str:
    return hashlib.sha256(json.dumps(panel.frame.to_component_dict()).encode()).hexdigest()[:16]


def mark(panel: Panel, post: Post) -> Panel:
    """Write the post's id into the message, where it can be found after a lost reply."""
    panel.frame.id = post.id
    return panel


def has_mark(message: discord.Message, id_: int) -> bool:
    return any(getattr(part, "id", None) == id_ for part in message.components)


class Outbox:
    """One round's messages, each in a named slot."""

    def __init__(self, client: discord.Client, app: App, round_: Round) -> None:
        self.client = client
        self._app = app
        self._round = round_

    def message(self, post: Post) -> discord.PartialMessage:
        return self._channel(post.channel_id).get_partial_message(post.message_id or 0)

    def was_deleted(self, slot: str) -> bool:
        return (post := self._round.post(slot)) is not None and post.deleted

    async def note(self, post: Post, **facts: object) -> None:
        await posts.note(self._app, self._round.server_id, post, **facts)

    async def find(self, slot: str, poll_under: Post | None = None) -> Post | None:
        """The slot's post if its message is in Discord, even if the bot never heard back."""
        post = self._round.post(slot)
        if post is None or post.deleted:
            return None
        if post.message_id is None and (found := await self._search(post, poll_under)):
            await self.note(post, message_id=found)
        return post if post.message_id else None

    async def send(
        self,
        slot: str,
        deliver: Callable[[discord.PartialMessageable, Post], Awaitable[discord.Message]],
        channel_id: int | None = None,
        shows: str | None = None,
    ) -> Post:
        """Send what `find` did not find. `deliver` is to use the post's id as the nonce."""
        post = self._round.post(slot)
        channel_id = channel_id or self._round.channel_id
        if post is None or post.deleted:
            post = await posts.intend(self._app, self._round, slot, channel_id)
        else:
            await self.note(post, made_at=self._app.clock(), channel_id=channel_id)
        message = await deliver(self._channel(channel_id), post)
        await self.note(post, message_id=message.id, digest=shows)
        return post

    async def show(
        self,
        slot: str,
        panel: Panel,
        *,
        needed: bool = True,
        pings: discord.AllowedMentions | None = None,
        illustrated: Callable[[], Awaitable[Panel]] | None = None,
    ) -> Post | None:
        """Post a panel or bring it up to date. One that was deleted comes back if `needed`.

        `illustrated` gives the panel with its picture, and is called only when that is to be sent.
        """
        shows = digest(panel)

        async def whole() -> Panel:
            return await illustrated() if illustrated else panel

        post = await self.find(slot)
        if post and (post.digest == shows or await self._edit(post, await whole(), shows)):
            return post
        was_deleted = self.was_deleted(slot)
        if was_deleted and not needed:
            return None
        return await self.post(slot, await whole(), None if was_deleted else pings, shows)

    async def say_once(self, slot: str, panel: Panel, pings: discord.AllowedMentions) -> None:
        """Post news, which is neither edited afterwards nor brought back."""
        if not (self.was_deleted(slot) or await self.find(slot)):
            await self.post(slot, panel, pings)

    async def post(
        self,
        slot: str,
        panel: Panel,
        pings: discord.AllowedMentions | None = None,
        shows: str | None = None,
    ) -> Post:
        """Send a panel that is known not to be in the channel."""
        mentions = pings or discord.AllowedMentions.none()
        return await self.send(
            slot,
            lambda channel, post: channel.send(
                view=mark(panel, post), files=panel.files, nonce=post.id, allowed_mentions=mentions
            ),
            shows=shows or digest(panel),
        )

    async def unless_deleted(self, post: Post, request: Awaitable[object]) -> bool:
        """Make a request about a message, and say whether the message was still there."""
        try:
            await request
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            await self.note(post, deleted=True)
        return not post.deleted

    async def _edit(self, post: Post, panel: Panel, shows: str) -> bool:
        edit = self.message(post).edit(
            view=mark(panel, post),
            attachments=panel.files,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        try:
            if await self.unless_deleted(post, edit):
                await self.note(post, digest=shows, edited_at=self._app.clock())
        except discord.HTTPException as error:
            if not (is_final(error) and await self._withdraw_reply(post)):
                raise
        return not post.deleted

    async def _withdraw_reply(self, post: Post) -> bool:
        """A card stored in format 0001 is a command's reply, which Discord may not let us edit."""
        message = await self.message(post).fetch()
        if message.interaction_metadata:
            await self.note(post, deleted=True)
            with suppress(discord.Forbidden, discord.NotFound):
                await message.delete()
        return post.deleted

    async def _search(self, post: Post, poll_under: Post | None) -> int | None:
        def is_it(message: discord.Message) -> bool:
            if poll_under:  # A poll can bear no mark, so it is known by what it replies to.
                replies_to = message.reference and message.reference.message_id
                return message.poll is not None and replies_to == poll_under.message_id
            return has_mark(message, post.id)

        # However busy the channel, the message was sent within one lease of being noted.
        lease = timedelta(seconds=self._app.host.lease_seconds)
        history = self._channel(post.channel_id).history(
            after=post.made_at - CLOCK_SKEW, before=post.made_at + lease + CLOCK_SKEW, limit=None
        )
        try:
            found = [
                each.id async for each in history if each.author == self.client.user and is_it(each)
            ]
        except (discord.NotFound, discord.Forbidden):
            return None
        return max(await posts.unclaimed(self._app, found), default=None)

    def _channel(self, channel_id: int) -> discord.PartialMessageable:
        return self.client.get_partial_messageable(channel_id, guild_id=self._round.server_id)
