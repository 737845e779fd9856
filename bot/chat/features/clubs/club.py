"""`/club`: naming a club, changing it, and its roster."""

import discord
from discord import ButtonStyle, app_commands

from bot.chat.clubs import find, ping_of, takes_club
from bot.chat.messages.card import club_name
from bot.chat.parts import GREEN, Panel, action, button, pager
from bot.chat.requests import completions
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import completing, containing, control, replying
from bot.chat.text import count, plain
from bot.errors import Refusal
from bot.services.clubs import managing
from bot.services.clubs.managing import Details, Listing, Ping
from bot.services.parsing.zones import names as zone_names
from bot.store.clubs import Club

_PAGE = 10
_DETAILS = {
    "kind": "Film, board game, book…",
    "role": "A role to ping when a scheduled round opens",
    "time_zone": "For its schedule. A big city will do",
}

group = app_commands.Group(name="club", description="Clubs, their schedules and their past picks")


@completing
async def zones(_request: Request, typed: str) -> list[str]:
    return containing(typed, zone_names())


@group.command(description="Name this channel's club, or start another")
@app_commands.describe(name="What the club is called", **_DETAILS)
@app_commands.autocomplete(kind=completions.kinds, time_zone=zones)
@replying
async def create(
    request: Request,
    name: str,
    kind: str = "",
    role: discord.Role | None = None,
    time_zone: str = "",
) -> Reply:
    details = Details(name, kind, time_zone, ping_of(request, role) if role else None)
    club, displaced = await managing.create(request.app, request.actor, details)
    panel = Panel(
        _summary(request, club),
        "It keeps this channel's picks and backlog." if club.inherited else None,
        f"Commands here now mean this club. {club_name(displaced)} keeps all it has: "
        "name it under `club` to reach it."
        if displaced and displaced.name
        else None,
        [button("Join", action("join", club.id), ButtonStyle.primary)],
        "-# Next: `/backlog add` some candidates, then `/club schedule` a regular time.",
        colour=GREEN,
    )
    return None if await request.announce(panel) else panel


@group.command(description="Change a club's name, kind, role or time zone")
@app_commands.describe(name="Its new name", no_role="Stop pinging a role", **_DETAILS)
@app_commands.autocomplete(kind=completions.kinds, time_zone=zones)
@takes_club
@replying
async def edit(
    request: Request,
    name: str = "",
    kind: str = "",
    role: discord.Role | None = None,
    no_role: bool = False,
    time_zone: str = "",
    club: str = "",
) -> Reply:
    if role and no_role:
        raise Refusal("Give either a role or no_role, not both.")
    ping = ping_of(request, role) if role else Ping(None) if no_role else None
    found = await find(request, club)
    changed, notes = await managing.edit(
        request.app, request.actor, found.id, Details(name, kind, time_zone, ping)
    )
    return Panel(
        _summary(request, changed), " ".join(notes), lost_role(request, changed), colour=GREEN
    )


@group.command(description="Put yourself on a club's roster")
@takes_club
@replying
async def join(request: Request, club: str = "") -> Reply:
    return await joined(request, (await find(request, club)).id)


@control("join")
async def joined(request: Request, club_id: int) -> Reply:
    club = await managing.join(request.app, request.actor, club_id)
    lacks_role = club.role_id not in {None, *request.actor.roles} and not lost_role(request, club)
    return Panel(
        f"You're in {club_name(club)}. Its rounds wait for your answer until they close.",
        f"-# I don't hand out roles. Ask for <@&{club.role_id}> to be pinged when one opens."
        if lacks_role
        else None,
        colour=GREEN,
    )


@group.command(description="Take yourself off a club's roster")
@app_commands.describe(member="Someone else to take off, if you run the club")
@takes_club
@replying
async def leave(request: Request, club: str = "", member: discord.User | None = None) -> Reply:
    member_id = member.id if member else request.actor.id
    left = await managing.leave(
        request.app, request.actor, (await find(request, club)).id, member_id
    )
    who = "You're" if member_id == request.actor.id else f"<@{member_id}> is"
    return Panel(
        f"{who} off the roster of {club_name(left)}. Guests can still answer in its rounds.",
        colour=GREEN,
    )


@group.command(name="list", description="This server's clubs")
@replying
async def list_(request: Request) -> Reply:
    return await turn_to(request, 0)


@control("clubs")
async def turn_to(request: Request, page: int) -> Reply:
    seen = await managing.listings(request.app, request.actor)
    if not seen:
        return Panel("No club has a name yet. `/club create` names this channel's.")
    lines = [_line(request, each) for each in seen[page * _PAGE :][:_PAGE]]
    return Panel("### Clubs", "\n".join(lines), pager("clubs", page, len(seen), _PAGE))


@group.command(description="Delete a club, with its schedule, backlog and history")
@takes_club
@replying
async def delete(request: Request, club: str = "") -> Reply:
    found = await managing.to_delete(request.app, request.actor, (await find(request, club)).id)
    return Panel(
        f"Delete {club_name(found)}? Its roster, schedule, backlog, past picks and turns owed go "
        "for good. Members keep their own ratings.",
        [button("Yes, delete it", action("club-deleted", found.id), ButtonStyle.danger)],
    )


@control("club-deleted")
async def deleted(request: Request, club_id: int) -> Reply:
    club, heir = await managing.delete(request.app, request.actor, club_id)
    back = f" <#{heir.channel_id}> goes back to {club_name(heir)}." if heir else ""
    return Panel(f"{club_name(club)} is deleted.{back}", colour=GREEN)


def lost_role(request: Request, club: Club) -> str | None:
    if club.role_id is None or request.actor.exists(club.role_id):
        return None
    return "Its role was deleted, so nobody is pinged. `/club edit` chooses another."


def _summary(request: Request, club: Club) -> str:
    kind = request.app.kind(club.kind)
    notes = [
        f"Kind: {plain(kind.label)}",
        club.role_id and not lost_role(request, club) and f"Pings <@&{club.role_id}>",
        club.time_zone and f"{plain(club.time_zone)} time",
    ]
    return (
        f"### {kind.emoji} {plain(club.name or '')}\n{' · '.join(note for note in notes if note)}"
    )


def _line(request: Request, listing: Listing) -> str:
    club, schedule = listing.club, listing.schedule
    notes = [
        f"{request.app.kind(club.kind).emoji} {club_name(club)} in <#{club.channel_id}>",
        count(listing.size, "member") + ", with you" * listing.joined,
    ]
    if schedule:
        state = "paused" if schedule.paused else "on hold" if listing.excluded else schedule.words
        notes.append("paused, as its channel is lost" if schedule.channel_lost else state)
    if lost_role(request, club):
        notes.append("its role was deleted")
    return " · ".join(notes)
