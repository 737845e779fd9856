"""What members and channels are called, where a mention would not be shown as one."""

from collections.abc import Collection
from contextlib import suppress

from bot.chat.network import TROUBLE
from bot.chat.visit import Visit


async def names_of(visit: Visit, ids: Collection[int]) -> dict[int, str]:
    """The bot keeps no list of members, and may never have met one who is trusted."""
    found = {}
    for id_ in sorted(ids):
        if channel := visit.guild.get_channel_or_thread(id_):
            found[id_] = f"#{channel.name}" if visit.actor.sees(id_) else "(a hidden channel)"
            continue
        with suppress(*TROUBLE):
            found[id_] = (await visit.guild.fetch_member(id_)).display_name
            continue
        with suppress(*TROUBLE):  # They have left the server.
            found[id_] = (await visit.interaction.client.fetch_user(id_)).display_name
    return found
