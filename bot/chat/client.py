"""The Discord client: it hears events, and hands each to a handler or a use case."""

import asyncio
import hashlib
import json
import logging
import sys
from collections.abc import Callable
from datetime import datetime
from functools import partial

import discord
from discord import app_commands

from bot.chat import features, internals
from bot.chat.delivery.events import handle_event
from bot.chat.delivery.greeting import greet_if_new, handle_greeting
from bot.chat.delivery.polls import remove_if_notice
from bot.chat.delivery.rosters import RollCall
from bot.chat.delivery.rounds import handle_round
from bot.chat.messages.feedback import FACES
from bot.chat.permissions import invite_link
from bot.chat.requests.routing import route
from bot.chat.requests.traffic import Traffic
from bot.chat.text import count
from bot.services import startup
from bot.services.app import App
from bot.services.clubs import schedules
from bot.services.jobs import posts, retention
from bot.services.jobs.dispatch import Dispatcher
from bot.services.jobs.registry import handlers
from bot.services.parsing import zones
from bot.services.runtime import workers
from bot.store.database import Unavailable
from bot.store.due import Shards
from config.host import HostSettings

log = logging.getLogger(__name__)

# None of these is privileged. `guild_messages` is for deletions and the ends of polls: chat
# arrives without its text.
_INTENTS = discord.Intents(guilds=True, guild_messages=True, guild_reactions=True, guild_polls=True)
_CATCH_UP_SECONDS = 5
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Palaver(discord.AutoShardedClient):
    """The bot."""

    def __init__(
        self, host: HostSettings, clock: Callable[[], datetime] = discord.utils.utcnow
    ) -> None:
        super().__init__(
            intents=_INTENTS,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=host.shard_count,
            shard_ids=host.shard_ids,  # type: ignore[arg-type]
        )
        self.app = app = App(host, clock)
        self.traffic = Traffic(app)
        self.dispatcher = Dispatcher(
            app,
            handlers(
                app,
                partial(handle_round, self, app, RollCall(app)),
                partial(handle_event, self, app),
                partial(handle_greeting, self, app),
            ),
        )
        app.on_due = self.dispatcher.wake
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in features.commands():
            self.tree.add_command(command)
        self._heard: set[int] = set()
        """The shards whose servers Discord has listed."""
        self._listed: dict[int, list[discord.Guild]] = {}
        """Each shard's servers as of its last disconnection."""
        self._behind = False

    async def setup_hook(self) -> None:
        await startup.prepare(self.app)
        await asyncio.gather(self._sync_commands(), asyncio.to_thread(zones.names))
        workers.favour_the_event_loop()

    async def connect(self, *, reconnect: bool = True) -> None:
        ticking = asyncio.create_task(self.dispatcher.tick())
        try:
            await super().connect(reconnect=reconnect)
        finally:
            ticking.cancel()

    async def close(self) -> None:
        # Hear of nothing new, while replies and posts can still be sent.
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        await self.wind_down()
        await super().close()

    async def wind_down(self) -> None:
        """Finish the work in hand, and let go of the database."""
        await self.dispatcher.stop()
        await self.traffic.finish()
        await self.app.close()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._listed[shard_id] = [guild for guild in self.guilds if guild.shard_id == shard_id]

    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session makes discord.py renew the servers it lists, and keep those it doesn't."""
        for guild in self._listed.pop(shard_id, ()):
            if self.get_guild(guild.id) is guild:
                internals.forget_server(self, guild)

    async def on_shard_ready(self, shard_id: int) -> None:
        """Due work waits for this, since a server that is back must not be cleaned up."""
        self._heard.add(shard_id)
        shard = Shards(self.shard_count or 1, [shard_id])
        await retention.reconcile(self.app, shard, lambda id_: self.get_guild(id_) is not None)
        await posts.catch_up(self.app, shard)
        self.dispatcher.add(shard)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %s", self.user, count(len(self.guilds), "server"))
        if not self.guilds:
            log.info("Invite the bot with %s", invite_link(self.application_id or 0))

    async def on_error(self, event: str, /, *_args: object, **_kwargs: object) -> None:
        """An event that the database could not take is made up for as after a restart."""
        if not isinstance(error := sys.exception(), Unavailable):
            log.error("Handling %s failed", event, exc_info=error)
        elif not self._behind:
            log.warning("Events are waiting for the database", exc_info=error)
            self._behind = True
            await asyncio.sleep(_CATCH_UP_SECONDS)
            self._behind = False
            for shard_id in self._heard:
                self.dispatch("shard_ready", shard_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CONTROLS:
            await route(interaction)

    async def on_message(self, message: discord.Message) -> None:
        await remove_if_notice(self, message)

    async def on_raw_poll_vote_add(self, event: discord.RawPollVoteActionEvent) -> None:
        await posts.touched(self.app, event.guild_id or 0, event.message_id)

    on_raw_poll_vote_remove = on_raw_poll_vote_add

    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        member = event.member
        if str(event.emoji) in FACES and not (member and member.bot):
            by = (member.id, member.display_name) if member else None
            await posts.touched(self.app, event.guild_id or 0, event.message_id, by)

    on_raw_reaction_remove = on_raw_reaction_add

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await posts.deleted(self.app, event.guild_id or 0, [event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await posts.deleted(self.app, event.guild_id or 0, list(event.message_ids))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await posts.channel_deleted(self.app, channel.guild.id)
        await schedules.channel_deleted(self.app, channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await posts.channel_deleted(self.app, event.guild_id)
        await schedules.channel_deleted(self.app, event.guild_id, event.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await retention.removed(self.app, guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await greet_if_new(self.app, guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await greet_if_new(self.app, guild)
        await retention.returned(self.app, guild.id)

    async def _sync_commands(self) -> None:
        payload = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()])
        digest = hashlib.sha256(payload.encode()).hexdigest()
        application_id = self.application_id or 0
        if not await startup.commands_are_synced(self.app, application_id, digest):
            await self.tree.sync()
            await startup.note_commands_synced(self.app, application_id, digest)
