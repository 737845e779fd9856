"""The demo in a browser: a visitor joins the club, and a guide moves the clock."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import discord
import simcord

from bot.chat.parts import Panel, action, button
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control
from bot.demo.film_club import FilmClub, Phase, open_film_club
from bot.demo.stage import Person

_AMBER = 0xF0B232
_GLANCE_SECONDS = 0.2
_ADVICE = {
    Phase.ANSWERS: (
        (
            "This week's round is open. The four Sims are simulated members, and have answered. "
            "Your turn: tick what you'd be glad of above, or press **Rate**."
        ),
        "Skip to closing time",
    ),
    Phase.VOTES: (
        "Read how the proxies argued, and press **Why?** for your own account. Then vote.",
        "Skip to the end of the vote",
    ),
    Phase.FILM_NIGHT: (
        (
            "Settled, and the ledger remembers who gave way. Also try `/backlog list`, "
            "`/club schedule`, `/suggest`, `/proxy` or your own `/decide`."
        ),
        "Skip to the morning after",
    ),
    Phase.NEXT_WEEK: (
        "React to say how it was. Sim Cy is outnumbered here: watch for their turn.",
        "Next week",
    ),
}


class Guide:
    """Keeps one note at the foot of the channel, and has the simulated members play their parts."""

    def __init__(self, club: FilmClub, visitor: Person) -> None:
        self._club = club
        self._visitor = visitor
        self._note: discord.Message | None = None
        self._advised: Phase | None = None
        self._skipping = False
        self._requests_seen = 0
        control("demo-skip")(self._skip)

    async def _skip(self, request: Request) -> Reply:
        # The simulator's clock cannot move inside a callback, so `follow` moves it.
        self._skipping = True
        await request.interaction.response.defer()
        return None

    async def follow(self, preview: simcord.Preview) -> None:
        """Act whenever the visitor has, until cancelled."""
        env = self._club.stage.env
        while True:
            await asyncio.sleep(_GLANCE_SECONDS)
            if len(env.http_requests) != self._requests_seen:
                async with _undisturbed(env):
                    if await self.step():
                        await preview.refresh()

    async def step(self) -> bool:
        """Do what there is to do, and say whether there was anything."""
        club = self._club
        acts = self._skipping or club.has_news() or club.phase is not self._advised
        if self._skipping:
            self._skipping = False
            await club.move_on()
        if acts:
            await club.respond()
            await self._advise()
            await club.respond()
        self._requests_seen = len(club.stage.env.http_requests)
        return acts

    async def _advise(self) -> None:
        stage = self._club.stage
        if self._note:
            await self._note.delete()
        if self._club.phase is Phase.FILM_NIGHT and self._advised is not Phase.FILM_NIGHT:
            await self._visitor.command("club fairness")
        self._advised = self._club.phase
        advice, label = _ADVICE[self._advised]
        note = Panel(
            f"**Demo guide:** {advice}", [button(label, action("demo-skip"))], colour=_AMBER
        )
        self._note = await stage.bot.get_partial_messageable(stage.channel.id).send(view=note)


async def serve(port: int | None, on_ready: Callable[[str], object]) -> None:
    """Run until the visitor ends the preview."""
    async with open_film_club() as club:
        await club.play_week()
        visitor = club.stage.join_as_admin("Visitor")
        await visitor.command("club join")
        await club.move_on()
        guide = Guide(club, visitor)
        await guide.step()
        stage = club.stage
        preview = stage.env.preview(
            stage.channel, viewers=[visitor.actor], layout="channel", port=port
        )
        async with preview, asyncio.TaskGroup() as tasks:
            following = tasks.create_task(guide.follow(preview))
            on_ready(preview.url)
            await preview.wait_closed()
            following.cancel()


@asynccontextmanager
async def _undisturbed(env: simcord.Env) -> AsyncIterator[None]:
    """Wait for the visitor's action to end, and admit no other until this block does.

    The simulator runs one operation at a time, and has no public way to hold several together.
    """
    while True:
        with suppress(simcord.SetupError):
            env._begin_operation("the simulated members' turn")
            break
        await asyncio.sleep(_GLANCE_SECONDS)
    try:
        yield
    finally:
        env._end_operation()
