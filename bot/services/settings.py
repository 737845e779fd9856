"""Reading and changing a server's settings."""

import asyncio
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import timedelta

from pydantic import ValidationError

import engine
from bot.errors import Refusal
from bot.services import rights, times
from bot.services.app import Actor, App
from bot.store.due import JobKind
from config.server import ServerSettings

NAMES = {field.replace("_", "-"): field for field in ServerSettings.model_fields}
_CONFIRM = ("contested", "always", "never")
_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


@dataclass(frozen=True)
class Directory:
    """A server's roles and channels: names by id."""

    roles: Mapping[int, str]
    channels: Mapping[int, str]


@dataclass(frozen=True)
class _Reader:
    """How one setting is typed."""

    read: Callable[[str], object]
    examples: Collection[str]


async def current(app: App, server_id: int) -> ServerSettings:
    async with app.read(server_id) as work:
        return work.settings


def field_of(typed: str) -> str:
    if field := NAMES.get(re.sub(r"[ _]", "-", typed.strip().casefold())):
        return field
    raise Refusal(f"There is no setting “{typed}”. Choose from: {', '.join(NAMES)}.")


def examples(app: App, directory: Directory, field: str) -> Collection[str]:
    return _readers(app, directory)[field].examples


async def change(app: App, actor: Actor, directory: Directory, field: str, typed: str) -> None:
    rights.require_admin(actor)
    value = await asyncio.to_thread(_readers(app, directory)[field].read, typed.strip())
    try:
        checked = ServerSettings.model_validate({field: value})
    except ValidationError as error:
        problem = error.errors()[0]["msg"].replace("Input", "it")
        raise Refusal(f"“{typed}” won't do: {problem}.") from None
    async with app.write(actor.server_id) as work:
        work.server.settings = work.server.settings | checked.model_dump(
            mode="json", include={field}
        )
        await work.tend(JobKind.SERVER, actor.server_id)


async def reset(app: App, actor: Actor, field: str) -> None:
    rights.require_admin(actor)
    async with app.write(actor.server_id) as work:
        work.server.settings = {
            name: value for name, value in work.server.settings.items() if name != field
        }


def _readers(app: App, directory: Directory) -> dict[str, _Reader]:
    role = _Reader(lambda text: _find(text, directory.roles, "role"), directory.roles.values())
    switch = _Reader(lambda text: _SWITCH[_one_of(text, _SWITCH)], ["on", "off"])
    methods = [name for name in engine.METHODS if name != "latent-vote" or app.host.model]
    return {
        "manager_role": role,
        "starter_role": role,
        "channels": _Reader(
            lambda text: [
                _find(part, directory.channels, "channel")
                for part in re.findall(r"<#\d+>|[^,\s<]+", text)
            ],
            directory.channels.values(),
        ),
        "time_zone": _Reader(times.parse_zone, sorted(set(times.zones().values()))),
        "round_length": _lengths(timedelta(minutes=10), timedelta(hours=1), timedelta(days=1)),
        "confirm": _Reader(lambda text: _one_of(text, _CONFIRM), _CONFIRM),
        "poll_length": _lengths(timedelta(minutes=5), timedelta(hours=1), timedelta(hours=12)),
        "feedback_after": _lengths(timedelta(hours=3), timedelta(days=1), timedelta(days=7)),
        "quorum": _Reader(str, ["1", "2", "3", "5"]),
        "vetoes": _Reader(str, ["0", "1", "2"]),
        "secret": switch,
        "method": _Reader(lambda text: _one_of(text, methods), methods),
        "aggregator": _Reader(lambda text: _one_of(text, engine.AGGREGATORS), engine.AGGREGATORS),
        "kind": _Reader(app.find_kind, app.kinds),
        "retention": _lengths(timedelta(days=90), timedelta(days=365)),
        "look_ups": switch,
    }


def _lengths(*usual: timedelta) -> _Reader:
    return _Reader(times.parse_length, [times.say_length(length) for length in usual])


def _one_of(typed: str, choices: Collection[str]) -> str:
    if (choice := typed.casefold().replace(" ", "-")) in choices:
        return choice
    raise Refusal(f"“{typed}” isn't one of the choices: {', '.join(choices)}.")


def _find(typed: str, names: Mapping[int, str], what: str) -> int:
    wanted = typed.casefold().lstrip("@#")
    found = [
        id_
        for id_, name in names.items()
        if wanted in (name.casefold().lstrip("@#"), str(id_), f"<@&{id_}>", f"<#{id_}>")
    ]
    if len(found) != 1:
        problem = f"more than one {what}" if found else f"no {what}"
        raise Refusal(f"This server has {problem} called “{typed}”. Mention it with @ or #.")
    return found[0]
