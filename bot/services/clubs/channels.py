"""Finding the club that a command is about, and who may do what with it."""

from bot.errors import Refusal, UnknownName
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.parsing import names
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


async def here(work: Work, actor: Actor) -> Channel:
    """The memory of the actor's channel, less any club that may no longer meet there."""
    channel = await home(work, actor.home_id)
    if not meets_here(actor, channel.club):
        channel.club = await own_club(work, channel.id)
        channel.kind = channel.club.kind
        await work.session.flush()
    return channel


async def peek(work: Work, actor: Actor) -> Channel | None:
    """The memory of the actor's channel, if it has been used."""
    channel = await work.session.get(Channel, actor.home_id)
    return channel if channel and meets_here(actor, channel.club) else None


async def zone_here(work: Work, actor: Actor) -> str | None:
    """The time zone that is known for the actor's channel."""
    remembered = await peek(work, actor)
    return time_zone(work, remembered.club if remembered else None)


async def club_here(work: Work, actor: Actor, zone: str | None) -> Club:
    """The club that the actor is starting a round in. It takes `zone` if it has none."""
    await work.member(actor)
    club = (await here(work, actor)).club
    if not time_zone(work, club):
        club.time_zone = zone
    return club


def meets_here(actor: Actor, club: Club) -> bool:
    """A club's rounds share a backlog and a history, so the same members must see them all."""
    access = actor.access
    is_gone = club.channel_id not in access.seen | access.hidden
    return club.channel_id in access.alike | {actor.home_id} or is_gone


def require_meeting(actor: Actor, club: Club) -> None:
    if not meets_here(actor, club):
        raise Refusal(
            f"The same members can't see both this channel and that of {club.name}, "
            "so its rounds stay there. Try again in its own channel."
        )


async def visible(work: Work, actor: Actor) -> list[Club]:
    """The named clubs whose channel the actor sees. One that has lost it is left to its roster."""
    joined = await clubs.seats(work.session, work.server.id, actor.id)
    return [
        club
        for club in await clubs.named(work.session, work.server.id)
        if actor.sees(club.channel_id)
        or (club.id in joined and club.channel_id not in actor.access.hidden)
    ]


async def named_club(work: Work, actor: Actor, name: str) -> Club:
    """Hidden clubs may share a name with others. Whoever sees both means the nearer."""
    nearest_last = sorted(
        await visible(work, actor),
        key=lambda club: (club.channel_id == actor.home_id, meets_here(actor, club)),
    )
    distinct = {normalise(club.name or ""): club for club in nearest_last}
    if found := names.meant(name, {club.name or "": club for club in distinct.values()}):
        return found
    raise UnknownName(f"I know of no club called “{name}”. /club list shows those you can see.")


async def find(app: App, actor: Actor, name: str) -> Club:
    """The club of this name or, given none, of the actor's channel."""
    async with app.read(actor.server_id) as work:
        if name.strip():
            return await named_club(work, actor, name)
        if channel := await peek(work, actor):
            return channel.club
    async with app.write(actor.server_id) as work:
        return (await here(work, actor)).club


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
        raise rights.for_managers(work, actor, "the member who created this club")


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
        return list(dict.fromkeys(club.name or "" for club in await visible(work, actor)))
