"""What members and channels are called, where a mention would not be shown as one."""

from collections.abc import Collection
from contextlib import suppress

from bot.chat.network import TROUBLE
from bot.chat.requests.request import Request


async def names_of(request: Request, ids: Collection[int]) -> dict[int, str]:
    """The bot keeps no list of members, and may never have met one who is trusted."""
    found = {}
    for id_ in sorted(ids):
        if channel := request.guild.get_channel_or_thread(id_):
            found[id_] = f"#{channel.name}" if request.actor.sees(id_) else "(a hidden channel)"
            continue
        with suppress(*TROUBLE):
            found[id_] = (await request.guild.fetch_member(id_)).display_name
            continue
        with suppress(*TROUBLE):  # They have left the server.
            found[id_] = (await request.interaction.client.fetch_user(id_)).display_name
    return found
