"""Finding the club that a command is about, and who may do what with it."""

from bot.errors import NotAllowed, Refusal, UnknownName
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.sources.titles import normalise
from bot.store import backlog, clubs
from bot.store.clubs import Channel, Club


async def home(work: Work, channel_id: int) -> Channel:
    """A channel's memory. Its first use makes it a club."""
    channel = await work.session.get(Channel, channel_id)
    if channel is None:
        own = await own_club(work, channel_id)
        channel = Channel(id=channel_id, server_id=work.server.id, club=own, kind=own.kind)
        work.session.add(channel)
        await work.session.flush()
    return channel


async def own_club(work: Work, channel_id: int) -> Club:
    """The channel's club without a name, made if there is none."""
    own = await clubs.unnamed(work.session, work.server.id, channel_id)
    if own is None:
        own = Club(server_id=work.server.id, channel_id=channel_id, kind=work.settings.kind)
        work.session.add(own)
        await work.session.flush()
    return own


async def peek(work: Work, actor: Actor) -> Channel | None:
    """The memory of the actor's channel, if it has been used."""
    return await work.session.get(Channel, actor.home_id)


async def named_club(work: Work, name: str) -> Club:
    named = await clubs.named(work.session, work.server.id)
    if club := next((club for club in named if club.key == normalise(name)), None):
        return club
    raise UnknownName(f"This server has no club called “{name}”. /club list shows those it has.")


async def find(app: App, actor: Actor, name: str) -> Club:
    """The club of this name or, given none, of the actor's channel."""
    async with app.read(actor.server_id) as work:
        if name.strip():
            return await named_club(work, name)
        if channel := await peek(work, actor):
            return channel.club
    async with app.write(actor.server_id) as work:
        return (await home(work, actor.home_id)).club


async def club(work: Work, club_id: int) -> Club:
    found = await work.session.get(Club, club_id)
    if found is None or found.server_id != work.server.id:
        raise Refusal("That club no longer exists. /club list shows those that do.")
    return found


async def with_name(work: Work, club_id: int) -> Club:
    found = await club(work, club_id)
    if not found.name:
        raise Refusal(
            "This channel's club has no name yet. Give it one with /club create, "
            "or say which club you mean."
        )
    return found


async def runs(work: Work, actor: Actor, club_id: int) -> bool:
    return rights.manages(work, actor) or actor.id == await clubs.founder(work.session, club_id)


async def require_running(work: Work, actor: Actor, club_id: int) -> None:
    if not await runs(work, actor, club_id):
        raise NotAllowed("Only the member who created this club, or a manager, can do that.")


async def run_by(work: Work, actor: Actor, club_id: int) -> Club:
    """A named club, if the actor may change it."""
    found = await with_name(work, club_id)
    await require_running(work, actor, club_id)
    return found


async def require_belonging(work: Work, actor: Actor, club: Club) -> None:
    """Those on the roster may contribute to a club, and so may whoever may start rounds."""
    if actor.id not in await clubs.roster(work.session, club.id):
        rights.require_starting(work, actor)


async def usual_kind(work: Work, club: Club) -> str:
    """The kind of a named club or of a backlog, and otherwise of the channel's last round."""
    if club.name or await backlog.count(work.session, club.id):
        return club.kind
    channel = await work.session.get(Channel, club.channel_id)
    return channel.kind if channel else club.kind


def time_zone(work: Work, club: Club | None) -> str | None:
    return (club.time_zone if club else None) or work.settings.time_zone


async def club_names(app: App, actor: Actor) -> list[str]:
    async with app.read(actor.server_id) as work:
        return [club.name or "" for club in await clubs.named(work.session, work.server.id)]
