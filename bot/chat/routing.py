"""From an interaction to its handler, with the care that every one of them needs."""

import asyncio
import functools
import inspect
import logging
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast

import discord
from discord import app_commands

from bot.chat.network import TROUBLE
from bot.chat.parts import GREY, MENU_SIZE, Form, Panel
from bot.chat.text import clip, plain
from bot.chat.visit import Reply, Visit
from bot.errors import Refusal
from bot.services import once
from bot.services.app import App
from bot.sources.titles import normalise
from engine import PalaverError

if TYPE_CHECKING:
    from bot.chat.client import Palaver

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Reply]])
Choices = list[app_commands.Choice[str]]

CONTROLS: dict[str, Callable[..., Awaitable[Reply]]] = {}

_PATIENCE_SECONDS = 2  # Discord waits three for a first response.
_ALREADY_ANSWERED = 40060
_MALFORMED = 50035
_ACTION = re.compile(r"(?P<name>[a-z-]+)(?P<numbers>(?::\d{1,19})*)(?:@(?P<owner>\d+))?")
_STALE = "That control is from an older version of me. Please start again from the command."
_FAULT = "Something went wrong on my side. Please try again in a moment."


class Pace:
    """Counts each member's actions in the current minute."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._minute = 0
        self._counts: Counter[tuple[int, int]] = Counter()

    def check(self, server_id: int, member_id: int) -> None:
        if (minute := int(self._app.clock().timestamp() // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[server_id, member_id] += 1
        if self._counts[server_id, member_id] > self._app.host.actions_per_minute:
            raise Refusal("That's a lot at once. Give it a minute, then try again.")


def control(name: str) -> Callable[[Handler], Handler]:
    """Register the handler of a button, menu or form. It takes a visit and the action's numbers."""

    def register(handler: Handler) -> Handler:
        CONTROLS[name] = handler
        return handler

    return register


def replying(
    handler: Callable[Concatenate[Visit, Arguments], Awaitable[Reply]],
) -> Callable[Concatenate[discord.Interaction, Arguments], Coroutine[Any, Any, None]]:
    """Make a slash command's callback of a handler."""

    @functools.wraps(handler)
    async def callback(
        interaction: discord.Interaction, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        await _serve(interaction, lambda visit: handler(visit, *args, **kwargs))

    return callback


def completing(
    handler: Callable[[Visit, str], Awaitable[Iterable[str]]],
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]:
    """Make an autocomplete callback of a function from typed text to suggestions."""

    async def callback(interaction: discord.Interaction, typed: str) -> Choices:
        try:
            found = await handler(Visit(interaction, _client(interaction).app), typed)
        except PalaverError:
            return []
        whole = [text for text in found if clip(text, 100) == text]
        return [app_commands.Choice(name=text, value=text) for text in whole[:MENU_SIZE]]

    return callback


def containing(typed: str, texts: Iterable[str]) -> list[str]:
    wanted = normalise(typed)
    return [text for text in texts if wanted in normalise(text)]


async def route(interaction: discord.Interaction) -> None:
    """Serve a button, menu or form."""
    custom_id = cast("dict[str, Any]", interaction.data)["custom_id"]
    await _serve(interaction, lambda visit: _press(visit, custom_id))


async def _press(visit: Visit, custom_id: str) -> Reply:
    action = _ACTION.fullmatch(custom_id)
    if action is None or (handler := CONTROLS.get(action["name"])) is None:
        raise Refusal(_STALE)
    if action["owner"] and int(action["owner"]) != visit.actor.id:
        raise Refusal("That control belongs to another member.")
    numbers = [int(number) for number in action["numbers"].split(":")[1:]]
    try:
        inspect.signature(handler).bind(visit, *numbers)
    except TypeError:
        raise Refusal(_STALE) from None
    return await handler(visit, *numbers)


async def _serve(
    interaction: discord.Interaction, handle: Callable[[Visit], Awaitable[Reply]]
) -> None:
    client = _client(interaction)
    visit = Visit(interaction, client.app)
    holding = asyncio.create_task(_hold_if_slow(visit))

    async def answer() -> None:
        client.pace.check(visit.actor.server_id, visit.actor.id)
        if reply := await handle(visit):
            await _deliver(visit, reply)

    try:
        with client.serving(), once.serving(interaction.id):
            if excuse := await _excuse(answer(), interaction):
                await _deliver(visit, Panel(excuse, colour=GREY), replace=False)
    finally:
        holding.cancel()


async def _excuse(answering: Awaitable[None], interaction: discord.Interaction) -> str | None:
    """What to tell the member, if they could not be answered."""
    try:
        await answering
    except once.AlreadyServed:
        pass
    except PalaverError as refusal:
        return plain(str(refusal), 1500)
    except Exception:
        log.exception("A request failed in server %s", interaction.guild_id)
        return _FAULT
    return None


async def _deliver(visit: Visit, reply: Panel | Form, *, replace: bool = True) -> None:
    """A reply that is lost on the way is not a fault to report, since the work has been done."""
    try:
        await visit.reply(reply, replace=replace)
    except TROUBLE as error:
        code = error.code if isinstance(error, discord.HTTPException) else None
        if code == _MALFORMED:
            raise
        if code != _ALREADY_ANSWERED:
            log.warning("A reply was lost in server %s", visit.interaction.guild_id, exc_info=True)


async def _hold_if_slow(visit: Visit) -> None:
    await asyncio.sleep(_PATIENCE_SECONDS)
    with suppress(*TROUBLE):
        await visit.hold()


def _client(interaction: discord.Interaction) -> "Palaver":
    return cast("Palaver", interaction.client)
