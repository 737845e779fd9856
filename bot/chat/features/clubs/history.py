"""`/club history`, `fairness`, `undo` and `record`: a club's past."""

import io

import discord
from discord import app_commands

from bot.chat import pictures
from bot.chat.clubs import being_typed, find, takes_club
from bot.chat.features.clubs.club import group
from bot.chat.features.motions.record import read, record_menu
from bot.chat.features.rounds.feedback import confirm_undo
from bot.chat.messages.card import club_name
from bot.chat.parts import GREEN, Panel, action, button, pager, picture
from bot.chat.posting import require_posting
from bot.chat.requests import completions
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import completing, containing, control, replying
from bot.chat.shapes import PRESENTERS
from bot.chat.text import bold, clip, count, fit, plain
from bot.errors import Refusal
from bot.services.clubs import history
from bot.services.motions import records
from bot.services.rounds import recording
from bot.services.runtime.workers import compute
from bot.store.rounds import Shape
from config import limits


@completing
async def _picks(request: Request, typed: str) -> list[str]:
    picks = await history.recent_picks(request.app, request.actor, (await being_typed(request)).id)
    return containing(typed, dict(picks))


@completing
async def _motions(request: Request, typed: str) -> list[str]:
    club = await being_typed(request)
    found = await records.matching(request.app, request.actor, club.id, typed)
    return list(dict.fromkeys(question[:100].strip() for question in found.values()))


@group.command(name="history", description="A club's past picks, dates and motions")
@app_commands.describe(motion="Words from a motion's question, to read its record")
@app_commands.autocomplete(motion=_motions)
@takes_club
@replying
async def show(request: Request, club: str = "", motion: str = "") -> Reply:
    club_id = (await find(request, club)).id
    if not motion.strip():
        return await turn_to(request, club_id, 0)
    found = await records.matching(request.app, request.actor, club_id, motion)
    if not found:
        raise Refusal(f"No closed motion here has “{motion[:100]}” in its question.")
    if len(found) == 1:
        return await read(request, next(iter(found)), 0)
    return Panel(
        f"{len(found)} motions have those words, the latest first.", record_menu(club_id, found)
    )


@control("history")
async def turn_to(request: Request, club_id: int, number: int) -> Reply:
    page = await history.page(request.app, request.actor, club_id, number)
    if not page.total:
        return Panel(
            f"{club_name(page.club)} has no picks yet. "
            "`/decide` starts a round, and `/club record` enters a pick made without me."
        )
    rounds = [past.round for past in page.rounds]
    most = 600 // sum(len(round_.winners) or 1 for round_ in rounds)
    lines = [
        line
        for past in page.rounds
        for line in PRESENTERS[past.round.shape].history(request.app, past, most)
    ]
    return Panel(
        f"### History\n-# {club_name(page.club)} · {count(page.total, 'round')}",
        fit(lines, 3600),
        record_menu(club_id, {r.id: r.topic for r in rounds if r.shape is Shape.MOTION}),
        pager("history", page.number, page.total, history.PAGE, club_id),
    )


@group.command(description="A chart of who got their way, and who gave way")
@app_commands.describe(kind="Which kind of round, if not the club's usual one")
@app_commands.autocomplete(kind=completions.kinds)
@takes_club
@replying
async def fairness(request: Request, club: str = "", kind: str = "") -> Reply:
    await request.hold()
    found = await history.fairness(request.app, request.actor, (await find(request, club)).id, kind)
    about = f"{club_name(found.club)} · {plain(request.app.kind(found.kind).label)}"
    if not found.turns:
        return Panel(
            f"-# {about}\nNothing to show yet. The chart counts open answers in settled rounds."
        )
    heading = f"### Taking turns\n-# {about}. Only open answers count here."
    if not request.interaction.app_permissions.attach_files:
        lines = [
            f"- {bold(name, 32)}: "
            + ", ".join(f"{turn} {counts[turn]}×" for turn in history.TURNS if turn in counts)
            for name, counts in found.turns
        ]
        return Panel(heading, fit(lines, 3600))
    chart = await compute(lambda: pictures.fairness_chart(found.turns))
    alt = clip(pictures.describe_fairness(found.turns), 1024)
    file = discord.File(io.BytesIO(chart), "fairness.png", description=alt)
    return Panel(heading, picture(file), files=[file])


@group.command(description="Undo a pick or a date that was wrong, or that fell through")
@app_commands.describe(title="Which pick or date, if not the last")
@app_commands.autocomplete(title=_picks)
@takes_club
@replying
async def undo(request: Request, title: str = "", club: str = "") -> Reply:
    found = await find(request, club)
    round_ = await recording.to_undo(request.app, request.actor, found.id, title)
    return confirm_undo(request, round_)


@group.command(description="Enter a pick that the club made without me")
@app_commands.describe(title="What you picked", days_ago="How many days ago it was, if not today")
@app_commands.autocomplete(title=completions.titles)
@takes_club
@replying
async def record(
    request: Request,
    title: str,
    days_ago: app_commands.Range[int, 0, limits.RECORDED_DAYS_AGO] = 0,
    club: str = "",
) -> Reply:
    await require_posting(request)
    found = await find(request, club)
    round_ = await recording.record(request.app, request.actor, found.id, title, days_ago)
    return Panel(
        f"{bold(round_.options[0].label)} is in the history of {club_name(found)}. "
        "Whose turn it is stays the same.",
        [button("Undo", action("undo", round_.id))],
        colour=GREEN,
    )
