"""From an interaction to its handler, with the care that every one of them needs."""

import asyncio
import functools
import inspect
import logging
import re
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import discord
from discord import app_commands

from bot import asking
from bot.chat import internals
from bot.chat.network import TROUBLE
from bot.chat.parts import MENU_SIZE, Form, Panel
from bot.chat.requests import retries
from bot.chat.requests.request import Reply, Request
from bot.chat.requests.traffic import bot_of
from bot.chat.text import clip, length, one_line
from bot.errors import NotAllowed
from bot.services import drafts
from bot.services.drafts import Attempt
from bot.services.runtime import claims
from bot.sources.titles import normalise
from bot.store.database import Unavailable
from engine import PalaverError

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Reply]])
Choices = list[app_commands.Choice[str]]

CONTROLS: dict[str, Callable[..., Awaitable[Reply]]] = {}

_resuming: set[tuple[int, int]] = set()
"""The server and id of each draft that is being run again."""

_PATIENCE_SECONDS = 2  # Discord waits three for a first response.
_ALREADY_ANSWERED = 40060
_MALFORMED = 50035
_ACTION = re.compile(r"(?P<name>[a-z-]+)(?P<numbers>(?::\d{1,19})*)(?:@(?P<owner>\d+))?")
_STALE = "That control is from an older version of me. Please start again from the command."
_FAULT = "Something went wrong on my side. Please try again in a moment."


def control(name: str) -> Callable[[Handler], Handler]:
    """Register the handler of a button, menu or form, which is given its id's numbers."""

    def register(handler: Handler) -> Handler:
        CONTROLS[name] = handler
        return handler

    return register


def replying(
    handler: Callable[Concatenate[Request, Arguments], Awaitable[Reply]],
) -> Callable[Concatenate[discord.Interaction, Arguments], Coroutine[Any, Any, None]]:
    """Make a slash command's callback of a handler."""

    @functools.wraps(handler)
    async def callback(
        interaction: discord.Interaction, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        await _serve(interaction, lambda request: handler(request, *args, **kwargs))

    return callback


def completing(
    handler: Callable[[Request, str], Awaitable[Iterable[str]]],
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]:
    """Make an autocomplete callback of a function from typed text to suggestions."""

    async def callback(interaction: discord.Interaction, typed: str) -> Choices:
        try:
            found = await handler(Request(interaction, bot_of(interaction).app), typed)
        except PalaverError:
            return []
        whole = [text for text in found if text == one_line(text) and 0 < length(text) <= 100]
        return [app_commands.Choice(name=clip(text, 100), value=text) for text in whole[:MENU_SIZE]]

    return callback


def containing(typed: str, texts: Iterable[str]) -> list[str]:
    wanted = normalise(typed)
    return [text for text in texts if wanted in normalise(text)]


async def route(interaction: discord.Interaction) -> None:
    """Serve a button, menu or form."""
    custom_id = cast("dict[str, Any]", interaction.data)["custom_id"]
    await _serve(interaction, lambda request: _press(request, custom_id))


async def resume(request: Request, attempt: Attempt) -> Reply:
    """Run an attempt again as this request, with the member's rights as they are now."""
    key = request.actor.server_id, attempt.draft_id
    if key in _resuming:
        raise drafts.Expired("I'm on it. One tap is enough.")
    _resuming.add(key)
    try:
        await drafts.load(
            request.app, request.actor, attempt.draft_id
        )  # It may just have been used.
        request.attempt = attempt
        with asking.answered(attempt.answers):
            reply = await (_run(request) if attempt.command else _press(request, attempt.action))
        with suppress(Unavailable):  # The work is done, and the draft will expire.
            await drafts.discard(request.app, request.actor, attempt.draft_id)
        return reply
    finally:
        _resuming.remove(key)


async def _run(request: Request) -> Reply:
    attempt = request.attempt
    if (command := retries.find_command(request, attempt.command)) is None:
        raise drafts.Expired(_STALE)
    options: Any = retries.arguments(command, attempt)
    given = app_commands.Namespace(request.interaction, cast("Any", attempt.resolved), options)
    arguments = await internals.command_arguments(command, request.interaction, given)
    reply: Reply = await inspect.unwrap(command.callback)(request, **arguments)
    return reply


async def _press(request: Request, custom_id: str) -> Reply:
    action = _ACTION.fullmatch(custom_id)
    if action is None or (handler := CONTROLS.get(action["name"])) is None:
        raise drafts.Expired(_STALE)
    if action["owner"] and int(action["owner"]) != request.actor.id:
        raise NotAllowed("That control belongs to another member.")
    numbers = [int(number) for number in action["numbers"].split(":")[1:]]
    try:
        inspect.signature(handler).bind(request, *numbers)
    except TypeError:
        raise drafts.Expired(_STALE) from None
    return await handler(request, *numbers)


async def _serve(
    interaction: discord.Interaction, handle: Callable[[Request], Awaitable[Reply]]
) -> None:
    bot = bot_of(interaction)
    request = Request(interaction, bot.app)
    holding = asyncio.create_task(_hold_if_slow(request))

    try:
        with bot.traffic.serving(), claims.serving(interaction.id), suppress(claims.AlreadyServed):
            try:
                bot.traffic.check_pace(request.actor.server_id, request.actor.id)
                reply = await handle(request)
                if isinstance(reply, Form) and not request.can_open_form:
                    reply = await retries.behind_a_button(request, reply)
                if reply:
                    await _deliver(request, reply)
            except claims.AlreadyServed:
                raise
            except Exception as error:
                # The panel of an earlier try gives way. Any other panel is still of use.
                replace = bool(request.attempt.draft_id) and isinstance(error, PalaverError)
                await _deliver(request, await _decline(request, error), replace=replace)
            else:
                if isinstance(reply, Form):
                    with suppress(Unavailable):  # What is typed in it can still be quoted back.
                        await retries.remember(request, reply)
    finally:
        holding.cancel()


async def _decline(request: Request, error: Exception) -> Panel | Form:
    """What to tell the member, if they could not be answered."""
    if isinstance(error, PalaverError):
        with suppress(Unavailable):
            return await retries.offer(request, error, str(error))
        return retries.turn_away(request, str(error))
    log.error("A request failed in server %s", request.interaction.guild_id, exc_info=error)
    return retries.turn_away(request, _FAULT)


async def _deliver(request: Request, reply: Panel | Form, *, replace: bool = True) -> None:
    """A reply that is lost on the way is not a fault to report, since the work has been done."""
    try:
        await request.reply(reply, replace=replace)
    except TROUBLE as error:
        code = error.code if isinstance(error, discord.HTTPException) else None
        if code == _MALFORMED:
            raise
        if code != _ALREADY_ANSWERED:
            log.warning(
                "A reply was lost in server %s", request.interaction.guild_id, exc_info=True
            )


async def _hold_if_slow(request: Request) -> None:
    await asyncio.sleep(_PATIENCE_SECONDS)
    with suppress(*TROUBLE):
        await request.hold()
