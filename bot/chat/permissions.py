"""The permissions that the bot asks for, and what it can do with those it has."""

from dataclasses import dataclass

import discord

# Without each of these a round finishes another way.
OPTIONAL = {
    "read_message_history": "Read Message History",
    "send_polls": "Create Polls",
    "add_reactions": "Add Reactions",
    "attach_files": "Attach Files",
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}
WANTED = discord.Permissions(view_channel=True, send_messages=True, **dict.fromkeys(OPTIONAL, True))


@dataclass(frozen=True)
class Abilities:
    """What the bot may do in one channel."""

    granted: discord.Permissions
    channel: object

    @property
    def post(self) -> bool:
        in_thread = isinstance(self.channel, discord.Thread)
        sends = self.granted.send_messages_in_threads if in_thread else self.granted.send_messages
        return self.granted.view_channel and sends

    @property
    def read(self) -> bool:
        return self.granted.read_message_history

    @property
    def poll(self) -> bool:
        return self.read and self.granted.send_polls

    @property
    def react(self) -> bool:
        return self.read and self.granted.add_reactions

    @property
    def thread(self) -> bool:
        needed = self.granted.create_public_threads and self.granted.send_messages_in_threads
        return self._holds_threads and self.read and needed

    @property
    def missing(self) -> list[str]:
        return [
            label
            for name, label in OPTIONAL.items()
            if not getattr(self.granted, name) and (self._holds_threads or "threads" not in name)
        ]

    @property
    def _holds_threads(self) -> bool:
        return isinstance(self.channel, discord.TextChannel)
