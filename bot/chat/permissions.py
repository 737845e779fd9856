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
NEEDED = {"view_channel": "View Channel", "send_messages": "Send Messages"}
# Held for the whole server, and used only on request, so no card complains of it.
FOR_EVENTS = {"create_events": "Create Events"}
WANTED = discord.Permissions(**dict.fromkeys(NEEDED | OPTIONAL | FOR_EVENTS, True))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=WANTED)


@dataclass(frozen=True)
class Abilities:
    """What the bot may do in one channel."""

    granted: discord.Permissions
    channel: object

    @property
    def post(self) -> bool:
        sends = self.granted.send_messages
        if isinstance(self.channel, discord.Thread):
            is_open = not self.channel.locked or self.granted.manage_threads
            sends = is_open and self.granted.send_messages_in_threads
        return self.granted.view_channel and sends

    @property
    def read(self) -> bool:
        in_voice = isinstance(self.channel, discord.VoiceChannel | discord.StageChannel)
        return self.granted.read_message_history and (self.granted.connect or not in_voice)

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
