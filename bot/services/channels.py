"""Finding the club that a command is about."""

from bot.errors import UnknownName
from bot.services.app import Actor, App, Work
from bot.sources.titles import normalise
from bot.store import clubs
from bot.store.clubs import Channel, Club


async def home(work: Work, channel_id: int) -> Channel:
    """A channel's memory. Its first use makes it a club."""
    channel = await work.session.get(Channel, channel_id)
    if channel is None:
        kind = work.settings.kind
        club = Club(server_id=work.server.id, channel_id=channel_id, kind=kind)
        channel = Channel(id=channel_id, server_id=work.server.id, club=club, kind=kind)
        work.session.add(channel)
        await work.session.flush()
    return channel


async def peek(work: Work, actor: Actor) -> Channel | None:
    """The memory of the actor's channel, if it has been used."""
    return await work.session.get(Channel, actor.home_id)


async def named_club(work: Work, name: str) -> Club:
    named = await clubs.named(work.session, work.server.id)
    if club := next((club for club in named if club.key == normalise(name)), None):
        return club
    raise UnknownName(f"This server has no club called “{name}”. /club list shows those it has.")


def time_zone(work: Work, club: Club | None) -> str | None:
    return (club.time_zone if club else None) or work.settings.time_zone


async def club_names(app: App, actor: Actor) -> list[str]:
    async with app.read(actor.server_id) as work:
        return [club.name or "" for club in await clubs.named(work.session, work.server.id)]
