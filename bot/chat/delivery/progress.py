"""One pass over a round's messages, and when the next is due."""

import logging
from collections.abc import Awaitable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import discord

from bot.chat.delivery.outbox import THREAD_ARCHIVED, Outbox, is_final
from bot.chat.network import TROUBLE
from bot.chat.permissions import Abilities
from bot.services.app import App
from bot.store.rounds import Round
from config.server import ServerSettings

log = logging.getLogger(__name__)

_RETRY = timedelta(seconds=30)


@dataclass(frozen=True)
class Delivery:
    """What a pass works with. It changes only the messages that are missing or out of date."""

    app: App
    outbox: Outbox
    round: Round
    settings: ServerSettings
    may: Abilities
    now: datetime
    wakes: list[datetime] = field(default_factory=list)
    """When the round needs looking at again."""

    async def side_step(self, step: Awaitable[object]) -> None:
        """Take a step whose failure must not hold up the round."""
        try:
            await step
        except TROUBLE as error:
            if isinstance(error, discord.HTTPException) and error.code == THREAD_ARCHIVED:
                raise
            log.warning("A message of round %d is out of date", self.round.id, exc_info=True)
            if not (isinstance(error, discord.HTTPException) and is_final(error)):
                self.wakes.append(self.now + _RETRY)

    def must_wait(self, until: datetime) -> bool:
        if self.now < until:
            self.wakes.append(until)
        return self.now < until
