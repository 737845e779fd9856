"""Which kind a command is about, when it is not about a round."""

from bot.services import channels
from bot.services.app import Actor, Work
from bot.store import items, packs
from config.kinds import NO_KIND


async def meant(work: Work, actor: Actor, typed: str) -> str | None:
    """The kind that was typed, else the channel's. None where nobody has chosen one yet."""
    if typed:
        return work.app.find_kind(typed)
    if channel := await channels.peek(work, actor):
        return channel.kind
    return None if work.settings.kind == NO_KIND else work.settings.kind


async def here(work: Work, actor: Actor, typed: str) -> str:
    """The kind that a round started here would have."""
    return await meant(work, actor, typed) or NO_KIND


async def likeliest(work: Work, actor: Actor, typed: str) -> str:
    """As `here`, but in a new channel it is a kind that there is something to say about."""
    return (
        await meant(work, actor, typed)
        or await items.latest_kind(work.session, work.server.id, work.app.kinds)
        or next((pack.kind for pack in await packs.every(work.session) if pack.ready), NO_KIND)
    )
