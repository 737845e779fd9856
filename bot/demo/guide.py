"""The guide: one note at the foot of the channel, whose buttons move the demo on."""

from collections.abc import Awaitable, Callable
from functools import partial
from zlib import crc32

import discord

from bot.chat.parts import Panel, action, button
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.routing import control
from bot.demo.advice import ONWARD, advise
from bot.demo.dates import ask_when
from bot.demo.film_club import FilmClub
from bot.demo.moments import Moment, moment_of
from bot.demo.motion import put_motion
from bot.demo.screen import Screen
from bot.demo.stage import Person

_AMBER = 0xF0B232
# Each is on offer unless the visitor is in the middle of one.
_DETOURS = {
    "Try a motion": (put_motion, {Moment.VOTING, Moment.COUNTED}),
    "Find a date": (ask_when, {Moment.FINDING_A_DATE, Moment.DATE_SET}),
}

Move = Callable[[], Awaitable[object]]


class Guide:
    """It follows whichever round changed last, and has the simulated members play their parts."""

    def __init__(self, club: FilmClub, visitor: Person) -> None:
        self._club = club
        self._visitor = visitor
        self._note: discord.Message | None = None
        self._moves: dict[str, Move] = {}
        self._pressed: Move | None = None
        self._seen = {screen.shown.id: repr(screen) for screen in self._screens()}
        """What each message showed, in the order in which they last changed."""
        self._passed: set[int] = set()
        self._passed |= {it.shown.id for it, moment in self._rounds() if not moment.is_live}
        control("demo")(self._press)

    async def step(self) -> list[int]:
        """Do what the visitor's last action calls for. Returns the messages to scroll to."""
        was_on = self._rounds()[:1]
        if move := self._pressed:
            self._pressed = None
            with self._club.giving_up():
                await move()
        news = await self._club.respond()
        new, edited = self._look()
        self._passed |= {it.shown.id for it, moment in self._rounds()[1:] if moment.is_last}
        rounds = self._rounds()
        await self._advise(rounds, news)
        assert self._note
        if replies := [it for it in edited if it.private]:
            is_last = replies[-1].shown.id == self._screens()[-1].shown.id
            return [self._note.id] * (is_last or bool(new)) + [replies[-1].shown.id]
        if new:
            return [self._note.id, new[0].shown.id]
        if move and rounds and was_on and rounds[0][0].shown.id != was_on[0][0].shown.id:
            return [self._note.id, rounds[0][0].shown.id]
        return [self._note.id] if move or news or edited else []

    async def _press(self, request: Request, number: int) -> Reply:
        # The simulator's clock cannot move inside a callback, so the next step makes the move.
        self._pressed = {_number(label): it for label, it in self._moves.items()}.get(number)
        await request.interaction.response.defer()
        return None

    def _screens(self) -> list[Screen]:
        seen = self._club.stage.channel.history(viewer=self._visitor.actor)
        return [Screen(it) for it in seen if not self._note or it.id != self._note.id]

    def _look(self) -> tuple[list[Screen], list[Screen]]:
        """The messages that are new since the last look, and those that have changed."""
        new: list[Screen] = []
        edited: list[Screen] = []
        for screen in self._screens():
            if (before := self._seen.get(screen.shown.id)) != repr(screen):
                (edited if before else new).append(screen)
                self._seen.pop(screen.shown.id, None)
                self._seen[screen.shown.id] = repr(screen)
        return new, edited

    def _rounds(self) -> list[tuple[Screen, Moment]]:
        """What the visitor has yet to move on from, the last to change first."""
        screens = {it.shown.id: it for it in self._screens() if not it.private}
        waiting = [screens[id_] for id_ in self._seen if id_ in screens.keys() - self._passed]
        return [(it, moment) for it in reversed(waiting) if (moment := moment_of(it))]

    async def _advise(self, rounds: list[tuple[Screen, Moment]], news: list[str]) -> None:
        screens = self._screens()
        advice, self._moves = "All is quiet.", {"Next week": self._club.next_week}
        if rounds:
            screen, moment = rounds[0]
            later = [it for it in screens if it.shown.id > screen.shown.id]
            advice = advise(moment, screen, later, self._visitor)
            self._moves = self._moves_from(screen, moment, is_only=len(rounds) == 1)
        for label, (start, moments) in _DETOURS.items():
            if moments.isdisjoint(moment for _, moment in rounds):
                self._moves[label] = partial(start, self._club.sims)
        text = "**Demo guide:** " + "\n".join(filter(None, [" ".join(news), advice]))
        buttons = [button(label, action("demo", _number(label))) for label in self._moves]
        note = Panel(text, buttons, colour=_AMBER)
        if self._note and self._note.id > screens[-1].shown.id:
            await self._note.edit(view=note)
            return
        if self._note:
            await self._note.delete()
        stage = self._club.stage
        self._note = await stage.bot.get_partial_messageable(stage.channel.id).send(view=note)

    def _moves_from(self, screen: Screen, moment: Moment, *, is_only: bool) -> dict[str, Move]:
        club = self._club

        async def go_on() -> None:
            if not moment.is_live:
                self._passed.add(screen.shown.id)
            if moment in (Moment.FINDING_A_DATE, Moment.VOTING):
                await club.organiser.decide_now(screen)
            elif moment.is_live or (is_only and moment is Moment.DECIDED):
                await club.wait_for_news()
            elif is_only:
                await club.next_week()

        moves: dict[str, Move] = {ONWARD[moment] if moment.is_live or is_only else "Go back": go_on}
        if moment is Moment.DECIDED:
            moves["Who gave way?"] = lambda: self._visitor.command("club fairness")
        return moves


def _number(label: str) -> int:
    """A press may come from an earlier note, on which the buttons stood in other places."""
    return crc32(label.encode())
