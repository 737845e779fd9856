"""`/me import`, `/me export` and `/me forget`: a member's own data. Every reply is private."""

import io
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle, app_commands, ui

from bot.chat.names import names_of
from bot.chat.parts import GREEN, Panel, action, button
from bot.chat.requests import completions
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control, replying
from bot.chat.requests.uploads import read_ratings
from bot.chat.text import bold, count, fit, listing, plain
from bot.services.members import exporting, forgetting, importing
from bot.services.members.importing import Imported
from bot.sources.reading import ME, Hints, Reading, skips

me = app_commands.Group(name="me", description="Your ratings and your data, in private")

_SOURCES = {
    "letterboxd": "Letterboxd export",
    "imdb": "IMDb export",
    "bgg": "BoardGameGeek collection",
    "goodreads": "Goodreads library",
    "mal": "MyAnimeList export",
    "palaver": "Palaver export",
}
_FORGET = """\
### Forget you in this server?
I'll delete your ratings, answers, cases, proxy settings, club seats and any turn that you are \
owed. This can't be undone, so you may want `/me export` first.
-# I'll take your name and words out of my results. Votes already counted stay, without your \
name, and so do options that you added."""


@me.command(name="import", description="Teach your proxy your taste from a file of your ratings")
@app_commands.describe(
    file="From Letterboxd, IMDb, BoardGameGeek, Goodreads or MyAnimeList, or your own table",
    kind="For your own table: what it rates. This channel's kind by default",
    scale="For your own table: the highest possible score, such as 10",
)
@app_commands.autocomplete(kind=completions.kinds)
@replying
async def import_(
    request: Request, file: discord.Attachment, kind: str = "", scale: float | None = None
) -> Reply:
    await request.hold()
    user = request.interaction.user
    names = [name for name in (user.display_name, user.global_name, user.name) if name]
    with importing.alone(request.app, request.actor):
        whole, reading = await read_ratings(file, Hints(scale, names=tuple(names)))
        done = await importing.keep(request.app, request.actor, reading, kind)
    return _report(request, reading, done, others=len(whole.rated) - len(reading.rated))


@me.command(description="Get a file of everything that I hold on you in this server")
@replying
async def export(request: Request) -> Reply:
    await request.hold()
    most_bytes = request.interaction.filesize_limit
    found = await exporting.export(
        request.app, request.actor, most_bytes, partial(names_of, request)
    )
    files = [discord.File(io.BytesIO(data), name) for name, data in found.items()]
    return Panel(
        "### Your data\nThis is all that I hold on you here. "
        "`/me import` reads its ratings, in this server or another.",
        *(ui.File[Any](file) for file in files),
        files=files,
    )


@me.command(description="Delete everything that I hold on you in this server")
@replying
async def forget(_request: Request) -> Reply:
    return Panel(_FORGET, [button("Yes, forget me", action("forget"), ButtonStyle.danger)])


@control("forget")
async def forgotten(request: Request) -> Reply:
    await request.hold()
    await forgetting.forget(request.app, request.actor)
    return Panel("Done. I've forgotten you here, and you're welcome back any time.", colour=GREEN)


def _report(request: Request, reading: Reading, done: Imported, others: int) -> Panel:
    total = done.kinds.total()
    kinds = [plain(request.app.kind(name).label) for name, _ in done.kinds.most_common(10)]
    what = count(total, "rating") + (f" under {listing(kinds)}" if kinds else "")
    fates = {"new": done.new, "changed": done.changed}
    fates["as before"] = total - done.new - done.changed - done.outdated
    fates["where your newer rating stands"] = done.outdated
    repeated = reading.skipped.get("duplicate", 0) + done.repeated
    unkept = {"by other members": others, "of a kind that I don't know": done.unknown_kind}
    skipped = ", ".join(
        filter(None, [*skips({**reading.skipped, "duplicate": repeated}), _counts(unkept)])
    )
    wanted = len(reading.candidates)
    lines = [
        f"### I read your {_SOURCES.get(reading.source, 'table')}",
        f"**{what}:** {_counts(fates) or 'nothing to keep'}.",
        *_account(reading),
        bool(skipped) and f"Skipped: {skipped}.",
        wanted and f"It also lists {count(wanted, 'title')} for a backlog: try `/backlog import`.",
        bool(kinds)
        and done.kind_here not in done.kinds
        and f"They count in rounds started with `/decide kind: {kinds[0]}`.",
        "-# Your proxy can now answer for you. It quotes these only if you allow it in `/proxy`.",
    ]
    return Panel("\n".join(line for line in lines if isinstance(line, str)), colour=GREEN)


def _account(reading: Reading) -> list[str]:
    """How a hand-made table was read."""
    if reading.sheet is None:
        return []
    said = {rating.said for rating in reading.rated}
    left_out = [f"- {plain(what, 300)}" for what in reading.sheet.left_out]
    lines = [
        plain(" ".join(reading.sheet.took), 700),
        *(f"I took {bold(member)} to be you." for member in reading.members if member != ME),
        "tick" in said and "I kept each tick as *Like it*, and nothing for a blank.",
        "veto" in said and "I kept each veto as *Really not*.",
        bool(left_out) and f"Left out:\n{fit(left_out, 1200)}",
    ]
    return [line for line in lines if isinstance(line, str)]


def _counts(numbers: dict[str, int]) -> str:
    return ", ".join(f"{number:,} {words}" for words, number in numbers.items() if number)
