"""Naming a club, changing it, and its roster."""

from dataclasses import dataclass

from bot.errors import NotAllowed, Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.clubs import backlog, channels, planning, rosters
from bot.services.clubs.schedules import is_excluded
from bot.services.parsing import zones
from bot.services.parsing.text import check_length
from bot.sources.titles import normalise
from bot.store import backlog as entries
from bot.store import clubs, history, round_queries, schedules
from bot.store.clubs import Channel, Club, Founder, Seat
from bot.store.due import JobKind
from bot.store.schedules import Schedule
from config import limits
from config.kinds import NO_KIND


@dataclass(frozen=True)
class Ping:
    """The role to ping, or None, and whether whoever chose it may mention every role."""

    role_id: int | None
    any_role: bool = False


@dataclass(frozen=True)
class Details:
    """What a member typed about a club. What is blank stays as it is."""

    name: str = ""
    kind: str = ""
    time_zone: str = ""
    ping: Ping | None = None


@dataclass(frozen=True)
class Listing:
    """A club as `/club list` shows it."""

    club: Club
    size: int
    joined: bool
    schedule: Schedule | None
    excluded: bool


async def create(app: App, actor: Actor, details: Details) -> tuple[Club, Club | None]:
    """Name the channel's own club, or start another. Also return any that the channel had."""
    zone = await zones.read(details.time_zone)
    async with app.write(actor.server_id) as work:
        rights.require_starting(work, actor)
        if not details.name.strip():
            raise Refusal("Give the club a name.")
        if len(await clubs.named(work.session, actor.server_id)) >= limits.CLUBS:
            raise Refusal(f"This server has {limits.CLUBS} clubs already. Delete one first.")
        await work.member(actor)
        channel = await channels.here(work, actor)
        club = await channels.own_club(work, actor.home_id)
        club.inherited = bool(
            await entries.count(work.session, club.id) or await history.count(work.session, club.id)
        )
        if club is channel.club:
            club.kind = await channels.usual_kind(work, club)
        await _apply(app, work, actor, club, details)
        club.time_zone = zone or club.time_zone
        displaced = None if club is channel.club else channel.club
        channel.club, channel.kind = club, club.kind
        mine = {"club_id": club.id, "server_id": actor.server_id, "member_id": actor.id}
        work.session.add_all([Founder(**mine), Seat(**mine)])
        return club, displaced


async def edit(app: App, actor: Actor, club_id: int, details: Details) -> tuple[Club, list[str]]:
    zone = await zones.read(details.time_zone)
    async with app.write(actor.server_id) as work:
        club = await channels.run_by(work, actor, club_id)
        await _apply(app, work, actor, club, details)
        club.time_zone = zone or club.time_zone
        channel = await channels.home(work, club.channel_id)
        if details.kind and channel.club_id == club.id:
            channel.kind = club.kind
        await work.enqueue(JobKind.SCHEDULE, club.id)
        schedule = await work.session.get(Schedule, club.id)
        return club, await planning.realign(work, schedule) if schedule and zone else []


async def join(app: App, actor: Actor, club_id: int) -> Club:
    async with app.write(actor.server_id) as work:
        club = await channels.with_name(work, club_id)
        roster = await clubs.roster(work.session, club.id)
        if actor.id in roster:
            raise Refusal(f"You're in {club.name} already.")
        if len(roster) >= limits.PARTICIPANTS:
            raise Refusal(f"{club.name} is full: it has {limits.PARTICIPANTS} members.")
        await work.member(actor)
        work.session.add(Seat(club_id=club.id, server_id=actor.server_id, member_id=actor.id))
        await rosters.changed(work, club.id)
        return club


async def leave(app: App, actor: Actor, club_id: int, member_id: int) -> Club:
    """Take oneself off the roster or, as an organiser, someone else."""
    async with app.write(actor.server_id) as work:
        if member_id == actor.id:
            club, who = await channels.with_name(work, club_id), "You aren't"
        else:
            club, who = await channels.run_by(work, actor, club_id), "That member isn't"
        if (seat := await work.session.get(Seat, (club.id, member_id))) is None:
            raise Refusal(f"{who} on the roster of {club.name}.")
        await work.session.delete(seat)
        await rosters.changed(work, club.id)
        return club


async def listings(app: App, actor: Actor) -> list[Listing]:
    async with app.read(actor.server_id) as work:
        sizes = await clubs.roster_sizes(work.session, actor.server_id)
        joined = await clubs.seats(work.session, actor.server_id, actor.id)
        planned = await schedules.of_server(work.session, actor.server_id)
        return [
            Listing(
                club,
                sizes.get(club.id, 0),
                club.id in joined,
                plan := planned.get(club.id),
                plan is not None and is_excluded(work, plan),
            )
            for club in await channels.visible(work, actor)
        ]


async def to_delete(app: App, actor: Actor, club_id: int) -> Club:
    """The club, if the actor may delete it."""
    async with app.read(actor.server_id) as work:
        return await _deletable(work, actor, club_id)


async def delete(app: App, actor: Actor, club_id: int) -> tuple[Club, Club | None]:
    """Delete a club with its rounds, ledgers and backlog, and say which has its channel now."""
    async with app.write(actor.server_id) as work:
        club = await _deletable(work, actor, club_id)
        heirs = {
            channel.id: await _hand_back(work, channel)
            for channel in await clubs.channels_of(work.session, club.id)
        }
        await work.session.flush()
        await work.session.delete(club)
        heir = heirs.get(club.channel_id)
        return club, heir if heir and actor.sees(heir.channel_id) else None


async def _hand_back(work: Work, channel: Channel) -> Club | None:
    """Give a channel to the latest other club that was named in it."""
    named = await clubs.named(work.session, work.server.id)
    others = [club for club in named if club.channel_id == channel.id and club is not channel.club]
    if heir := max(others, key=lambda club: club.id, default=None):
        channel.club, channel.kind = heir, heir.kind
    return heir


async def _deletable(work: Work, actor: Actor, club_id: int) -> Club:
    club = await channels.run_by(work, actor, club_id)
    if club.inherited and not rights.manages(work, actor):
        raise NotAllowed(
            f"{club.name} holds its channel's picks and backlog from before you named it, "
            "so only a manager can delete it."
        )
    live = await round_queries.live(work.session, actor.server_id)
    if any(round_.club_id == club.id for round_ in live):
        raise Refusal(f"{club.name} has a round going. Finish it, or cancel it under More, first.")
    return club


async def _apply(app: App, work: Work, actor: Actor, club: Club, details: Details) -> None:
    if name := check_length(details.name, limits.CLUB_NAME_LENGTH, "A club's name"):
        others = [other for other in await channels.visible(work, actor) if other is not club]
        if any(normalise(other.name or "") == normalise(name) for other in others):
            raise Refusal(f"This server already has a club called “{name}”. Choose another name.")
        # A club that the actor cannot see may have the same name, and must not be given away.
        club.name, club.key = name, f"{normalise(name)} {club.id}"
    if details.ping:
        club.role_id, club.pings_any_role = details.ping.role_id, details.ping.any_role
    if details.kind:
        kind = app.find_kind(details.kind)
        if club.kind == NO_KIND:  # Its rounds were of this kind in all but name.
            await history.carry_over(work.session, club.id, club.kind, kind)
        await backlog.change_kind(work, club, kind)
