"""`/backlog`: a club's candidates."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle, app_commands

from bot.chat.clubs import being_typed, find, takes_club
from bot.chat.emoji import with_emoji
from bot.chat.messages.card import club_name, facts, owned_by
from bot.chat.parts import GREEN, MENU_SIZE, Form, Panel, action, button, field, pager, text_box
from bot.chat.requests import completions
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import completing, control, replying
from bot.chat.requests.uploads import read_candidates
from bot.chat.text import bold, count, fit, linked, plain
from bot.services.clubs import backlog
from bot.sources.titles import Facts, Title
from bot.store.titles.items import KnownItem
from config import limits

_KIND = "Film, board game, book… for a channel's first entries"

group = app_commands.Group(name="backlog", description="What a club might pick next")


@completing
async def _entries(request: Request, typed: str) -> list[str]:
    club = await being_typed(request)
    return await backlog.matching(request.app, request.actor, club.id, typed, MENU_SIZE)


@group.command(description="Add a title to the backlog")
@app_commands.describe(
    title="Such as: Dune (1984)",
    players="How many can play: 4, 2-5 or 3+",
    minutes="How long it takes",
    tags="Split by commas: horror, co-op",
    own="Whether you have a copy. It is then picked only when one of its owners comes",
    kind=_KIND,
)
@app_commands.autocomplete(title=completions.titles, kind=completions.kinds)
@takes_club
@replying
async def add(
    request: Request,
    title: str,
    players: str = "",
    minutes: app_commands.Range[int, 1, limits.ITEM_MINUTES] | None = None,
    tags: str = "",
    own: bool | None = None,
    club: str = "",
    kind: str = "",
) -> Reply:
    stated, found = backlog.read_facts(players, minutes, tags), await find(request, club)
    title, is_one = await with_emoji(request, title), stated != Facts()
    titles = await backlog.read_titles(
        request.app, request.actor, found.id, title, kind, is_one=is_one
    )
    if len(titles) > 1:
        return await _take_in(request, found.id, titles, kind, titles if own else ())
    done = await backlog.add(request.app, request.actor, found.id, titles[0], stated, kind, own)
    verb = "Already in" if done.was_waiting else "Added to"
    return Panel(
        f"{verb} the backlog of {club_name(done.club)}:\n{_line(request, done.item, done.owners)}",
        _idle_facts(request, done.item, stated),
        colour=GREEN,
    )


@group.command(name="list", description="Show the backlog")
@takes_club
@replying
async def list_(request: Request, club: str = "") -> Reply:
    return await turn_to(request, (await find(request, club)).id, 0)


@control("backlog")
async def turn_to(request: Request, club_id: int, number: int) -> Reply:
    page = await backlog.page(request.app, request.actor, club_id, number)
    if not page.total:
        return Panel(
            f"Nothing is waiting in the backlog of {club_name(page.club)}. "
            "`/backlog add` takes one title, and `/backlog import` a whole list."
        )
    pages = -(-page.total // backlog.PAGE)
    place = f" · page {page.number + 1} of {pages}" if pages > 1 else ""
    return Panel(
        f"### Backlog\n-# {club_name(page.club)} · {count(page.total, 'title')}{place}",
        fit([_line(request, item, page.owners.get(item.id, ())) for item in page.items], 3600),
        pager("backlog", page.number, page.total, backlog.PAGE, club_id),
    )


@group.command(description="Take a title off the backlog, or many")
@app_commands.describe(title="Which one. Leave it out to remove many at once")
@app_commands.autocomplete(title=_entries)
@takes_club
@replying
async def remove(request: Request, title: str = "", club: str = "") -> Reply:
    found = await find(request, club)
    if not title.strip():
        return Panel(
            f"To remove one title, name it. Or clear many from the backlog of {club_name(found)}, "
            "which can't be undone:",
            [
                button(label, action("backlog-clear", found.id, everyones), ButtonStyle.danger)
                for everyones, label in enumerate(["Remove all that I added", "Remove everything"])
            ],
        )
    item, has_gone = await backlog.remove(request.app, request.actor, found.id, title)
    if not has_gone:
        kept = (
            f"Others own {bold(backlog.label(item))} too, so it stays. Your copy is off the list."
        )
        return Panel(kept, colour=GREEN)
    return Panel(
        f"{bold(backlog.label(item))} is off the backlog of {club_name(found)}.", colour=GREEN
    )


@control("backlog-clear")
async def clear(request: Request, club_id: int, everyones: int) -> Reply:
    removed = await backlog.clear(request.app, request.actor, club_id, everyones=bool(everyones))
    return Panel(f"Removed {count(removed, 'title')}.", colour=GREEN)


@group.command(name="import", description="Add a watchlist, a collection or a pasted list")
@app_commands.describe(
    file="An export or a list. Leave it out to paste titles",
    own="Whether you own all of these. A BoardGameGeek collection tells me by itself",
    kind=_KIND,
)
@app_commands.autocomplete(kind=completions.kinds)
@takes_club
@replying
async def import_(
    request: Request,
    file: discord.Attachment | None = None,
    own: bool | None = None,
    club: str = "",
    kind: str = "",
) -> Reply:
    found = await find(request, club)
    if file:
        await request.hold()
        listed = await read_candidates(file)
        read = await backlog.read_uploaded(
            request.app, request.actor, found.id, listed.candidates, kind
        )
        owned = listed.owned if own is None else read if own else ()
        left_out = listed.sheet.left_out if listed.sheet else ()
        return await _take_in(request, found.id, read, kind, owned, left_out)
    titles = text_box("titles", most=4000, example="Heat\nDune (1984)", long=True, needed=True)
    return Form(
        "Add to the backlog",
        action("backlog-pasted", found.id, bool(own)),
        field("Titles", titles, "One per line."),
        field("Kind", text_box("kind", kind, most=40)) if kind else None,
    )


@control("backlog-pasted")
async def pasted(request: Request, club_id: int, own: int = False) -> Reply:
    text, kind = (
        await with_emoji(request, request.fields["titles"]),
        request.fields.get("kind") or "",
    )
    titles = await backlog.read_titles(request.app, request.actor, club_id, text, kind)
    return await _take_in(request, club_id, titles, kind, titles if own else ())


async def _take_in(
    request: Request,
    club_id: int,
    titles: Sequence[Title],
    kind: str,
    owned: Sequence[Title],
    left_out: Sequence[str] = (),
) -> Panel:
    intake = await backlog.take_in(request.app, request.actor, club_id, titles, kind, owned)
    others = {
        "there already": intake.known,
        "picked before (`/backlog add` brings one back)": intake.picked,
        "named twice": intake.repeated,
        "left out: of another kind, too long, or a link that gives no title": intake.unsuitable,
        "noted as yours, for the club to see, and picked only when an owner comes": intake.owned,
    }
    return Panel(
        f"Added {count(intake.added, 'title')} to the backlog of {club_name(intake.club)}. "
        f"It now lists {intake.waiting:,}.",
        "\n".join(f"- {number:,} {why}" for why, number in others.items() if number),
        fit([f"-# Left out: {plain(what, 300)}." for what in left_out], 1200),
        [button("Show the backlog", action("backlog", club_id, 0))],
        "-# `/decide` with no options draws a shortlist from it.",
        colour=GREEN,
    )


def _line(request: Request, item: KnownItem, owners: Sequence[int]) -> str:
    label = backlog.label(item)
    title = linked(label, item.link, 80)
    notes = [*facts(item, request.app.kind(item.kind), label), owned_by(owners)]
    return " · ".join([f"- {title}", *filter(None, notes)])


def _idle_facts(request: Request, item: KnownItem, stated: Facts) -> str | None:
    kind = request.app.kind(item.kind)
    idle = [
        name
        for name in ("players", "minutes", "tags")
        if getattr(stated, name) and name not in kind.limits
    ]
    if not idle:
        return None
    return f"-# For the kind {plain(kind.label)}, nothing is ruled out by {' or '.join(idle)}."
