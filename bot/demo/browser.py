"""The demo in a browser: a visitor joins the club, and a guide moves the clock."""

import asyncio
from collections.abc import Callable

import simcord

from bot.demo.cast import ZONE
from bot.demo.film_club import FilmClub, open_film_club
from bot.demo.guide import Guide
from bot.demo.stage import Person
from bot.demo.window import Window


async def serve(port: int | None, on_ready: Callable[[str], object]) -> None:
    """Run until the visitor ends the preview."""
    async with open_film_club() as club:
        visitor, guide = await welcome(club)
        stage = club.stage
        preview = stage.env.preview(
            stage.channel, viewers=[visitor.actor], layout="channel", timezone=ZONE, port=port
        )
        async with preview, asyncio.TaskGroup() as tasks:
            following = tasks.create_task(_follow(stage.env, guide, Window(preview)))
            on_ready(preview.url)
            await preview.wait_closed()
            following.cancel()


async def welcome(club: FilmClub) -> tuple[Person, Guide]:
    """Give the club a past, and let a visitor in on its second week."""
    await club.play_week()
    visitor = club.stage.join_as_admin("Visitor")
    await visitor.command("club join")
    club.guest = visitor
    await club.next_week()
    guide = Guide(club, visitor)
    await guide.step()
    return visitor, guide


async def _follow(env: simcord.Env, guide: Guide, window: Window) -> None:
    """Take a step whenever the visitor has set the bot to work, until cancelled."""
    requests = len(env.http_requests)
    while True:
        await window.wait_for_visitor()
        if len(env.http_requests) != requests:
            async with window.turn:
                worth_seeing = await guide.step()
                requests = len(env.http_requests)
            await window.show(*worth_seeing)
