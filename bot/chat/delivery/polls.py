"""A proposal's poll in Discord: putting it up, reading it, and ending it."""

import logging
from contextlib import suppress
from datetime import timedelta

import discord

from bot.chat import internals
from bot.chat.delivery.outbox import CLOCK_SKEW, Outbox, is_final
from bot.chat.messages import proposal as proposals
from bot.chat.permissions import Abilities
from bot.services.rounds.polls import Votes
from bot.store.rounds import Post, Proposal, Round

log = logging.getLogger(__name__)

# A poll cannot be edited, so its post's digest says what has become of it.
_ENDED, _REFUSED = "ended", "refused"
_NOTICE_WITHIN = timedelta(minutes=30)


class Poll:
    """The poll on one of a round's proposals."""

    def __init__(self, outbox: Outbox, round_: Round, number: int, may: Abilities) -> None:
        self._outbox = outbox
        self._round = round_
        self._number = number
        self._slot = f"poll {number}"
        self._may = may

    @property
    def by_button(self) -> bool:
        """Whether the proposal has buttons in its place."""
        post = self._round.post(self._slot)
        return not self._may.poll or (post is not None and post.digest == _REFUSED)

    async def post(self, proposal: Proposal, under: Post, length: timedelta) -> bool:
        """See that members can vote, and say whether the way to do so is new."""
        if self.by_button or await self._outbox.find(self._slot, poll_under=under):
            return False
        poll = proposals.poll(proposals.poll_question(self._round, proposal), length)
        above = self._outbox.message(under).to_reference(fail_if_not_exists=False)
        try:
            await self._outbox.send(
                self._slot,
                lambda channel, post: channel.send(poll=poll, nonce=post.id, reference=above),
            )
        except discord.HTTPException as error:  # Some channels take no polls, whoever asks.
            if not is_final(error) or (post := self._round.post(self._slot)) is None:
                raise
            log.info("Round %d votes by button, after error %d", self._round.id, error.code)
            await self._outbox.note(post, deleted=True, digest=_REFUSED)
        return True

    async def votes(self) -> Votes | None:
        """Everyone's votes: none where there are buttons, and None if the poll is not up."""
        if self.by_button:
            return {}
        post = self._round.post(self._slot)
        if post is None or post.message_id is None or post.deleted:
            return None
        votes: dict[int, bool] = {}

        async def read() -> None:
            votes.update(await self._read(await self._outbox.message(post).fetch()))

        return votes if await self._outbox.unless_deleted(post, read()) else None

    async def end(self, *, passed: bool) -> None:
        """End it, or delete it if Discord's count, which takes in anyone, names the wrong side."""
        under = self._round.post(f"proposal {self._number}")
        post = await self._outbox.find(self._slot, poll_under=under)
        if post is None or post.digest == _ENDED:
            return
        message = self._outbox.message(post)
        try:
            misleads = self._may.read and await self._review(await message.fetch(), passed=passed)
            await (message.delete() if misleads else message.end_poll())
        except discord.HTTPException as error:
            if not is_final(error):  # It may have run out, or been deleted.
                raise
        await self._outbox.note(post, digest=_ENDED)

    async def _review(self, message: discord.Message, *, passed: bool) -> bool:
        """Clear up after a poll that ran out unwatched, and say whether its count misleads."""
        ends_at = message.poll and message.poll.expires_at
        if ends_at and ends_at <= discord.utils.utcnow() + CLOCK_SKEW:
            async for later in message.channel.history(
                after=ends_at - CLOCK_SKEW, before=ends_at + _NOTICE_WITHIN, limit=None
            ):
                await remove_if_notice(self._outbox.client, later)
        said = list((await self._read(message)).values())
        return said.count(not passed) > said.count(passed)

    async def _read(self, message: discord.Message) -> Votes:
        """Events are lost while the bot is down, and the answers' ids follow no promised order."""
        votes: dict[int, bool] = {}
        for answer in message.poll.answers if message.poll else ():
            voters = await internals.voters(self._outbox.client, message, answer.id)
            votes |= dict.fromkeys(voters, answer.text.startswith("Yes"))
        return votes


async def remove_if_notice(client: discord.Client, message: discord.Message) -> None:
    """Discord announces a poll's end in its author's name, counting those who have no vote."""
    if message.type is discord.MessageType.poll_result and message.author == client.user:
        with suppress(discord.NotFound, discord.Forbidden):
            await message.delete()
