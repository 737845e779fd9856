"""Which channels a member can see."""

import discord

from bot.services.knowledge.sight import Access

Readers = frozenset[tuple[int, bool]] | None
"""The roles and members that a channel lets in or keeps out. None if it is open to all."""


def home_id(interaction: discord.Interaction) -> int:
    """The channel whose club and titles these are. A private thread keeps its own."""
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and not channel.is_private():
        return channel.parent_id
    return interaction.channel_id or 0


def access(interaction: discord.Interaction, guild: discord.Guild) -> Access:
    """Whoever stands in a channel sees it, whatever the bot is told of its permissions.

    The bot is not told who is in a private thread, so one counts only for those who stand in it.
    """
    member, here = interaction.user, home_id(interaction)
    readers = {channel.id: _readers(channel) for channel in guild.channels}
    seen = {here} | {
        channel.id
        for channel in guild.channels
        if isinstance(member, discord.Member) and channel.permissions_for(member).view_channel
    }
    if isinstance(interaction.channel, discord.Thread):
        seen.add(interaction.channel.parent_id)
    private = {thread.id for thread in guild.threads if thread.is_private()}
    # Channels that are kept from the bot all seem to admit nobody, which says nothing of them.
    comparable = here in readers and (
        (ours := readers[here]) is None or any(let_in for _, let_in in ours)
    )
    alike = {id_ for id_ in readers if comparable and readers[id_] == readers[here]}
    return Access(
        seen=frozenset(seen),
        hidden=frozenset((readers.keys() | private) - seen),
        public=frozenset(id_ for id_, rules in readers.items() if rules is None),
        alike=frozenset(alike | {here}),
    )


def is_public(guild: discord.Guild, channel_id: int) -> bool:
    """Whether every member of the server can see a channel or thread."""
    channel = guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        return not channel.is_private() and is_public(guild, channel.parent_id)
    return channel is not None and _readers(channel) is None


def _readers(channel: discord.abc.GuildChannel) -> Readers:
    rules = {
        target.id: overwrite.view_channel
        for target, overwrite in channel.overwrites.items()
        if overwrite.view_channel is not None
    }
    if all(rules.values()) and channel.permissions_for(channel.guild.default_role).view_channel:
        return None
    # Where the server's own roles decide who gets in, they stand for those let in.
    by_role = channel.guild.id not in rules
    return frozenset({*rules.items(), *([(0, True)] if by_role else [])})
