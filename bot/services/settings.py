"""Reading and changing a server's settings."""

import asyncio
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import timedelta

from pydantic import ValidationError

import engine
from bot.asking import ask
from bot.errors import Refusal
from bot.services import rights
from bot.services.app import Actor, App
from bot.services.parsing import lengths, names, words, zones
from bot.store import schedules
from bot.store.due import JobKind
from config.server import ServerSettings

NAMES = {field.replace("_", "-"): field for field in ServerSettings.model_fields}
_CONFIRM = ("contested", "always", "never")
_ON = ("on", "yes", "y", "yep", "yeah", "always", "true", "enable", "enabled", "1")
_OFF = ("off", "no", "n", "nope", "nah", "never", "false", "disable", "disabled", "0")
_NONE = ("none", "off", "no", "nothing")
_ALL = ("all", "any", "anyone", "everyone", "@everyone", "everybody")
_UNSET_BY = {
    "manager_role": (*_NONE, "nobody", "no one"),
    "starter_role": (*_NONE, *_ALL),
    "channels": ("all", "any", "*", "all channels", "any channel", "anywhere", "everywhere"),
    "time_zone": _NONE,
    "poll_length": ("auto", "automatic"),
    "retention": (*_NONE, "never", "forever", "for ever", "unlimited", "until deleted"),
}
"""Words that leave a setting without a value. `default` does so for every setting."""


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
    if field := names.meant(typed, NAMES):
        return field
    raise Refusal(f"There is no setting “{typed}”. Choose from: {', '.join(NAMES)}.")


def examples(app: App, directory: Directory, field: str) -> Collection[str]:
    return _readers(app, directory, words.ENGLISH)[field].examples


async def change(app: App, actor: Actor, directory: Directory, field: str, typed: str) -> None:
    rights.require_admin(actor)
    typed = typed.strip()
    # A role may itself be called "None" or "Default".
    is_role = field.endswith("_role") and typed in set(directory.roles.values()) - {"@everyone"}
    if typed.casefold() in ("default", *_UNSET_BY.get(field, ())) and not is_role:
        await reset(app, actor, field)
        return
    value = await asyncio.to_thread(_readers(app, directory, actor.locale)[field].read, typed)
    try:
        checked = ServerSettings.model_validate({field: value})
    except ValidationError:
        raise Refusal(f"“{typed}” won't do. Give {_bounds(field)}.") from None
    await _store(app, actor, field, checked.model_dump(mode="json", include={field}))


async def reset(app: App, actor: Actor, field: str) -> None:
    rights.require_admin(actor)
    await _store(app, actor, field, {})


async def _store(app: App, actor: Actor, field: str, new: Mapping[str, object]) -> None:
    async with app.write(actor.server_id) as work:
        others = {name: value for name, value in work.server.settings.items() if name != field}
        work.server.settings = {**others, **new}
        await work.enqueue(JobKind.SERVER, actor.server_id)
        if field == "channels":
            for club_id in await schedules.of_server(work.session, actor.server_id):
                await work.enqueue(JobKind.SCHEDULE, club_id)


def _bounds(field: str) -> str:
    limits = ServerSettings.model_fields[field].metadata
    if field == "channels":
        return f"up to {limits[0].max_length} channels, or “all”"
    least, most = (
        next(getattr(limit, side) for limit in limits if hasattr(limit, side))
        for side in ("ge", "le")
    )
    if isinstance(most, timedelta):
        return f"between {lengths.say_length(least)} and {lengths.say_length(most)}"
    return f"a number from {least} to {most}"


def _readers(app: App, directory: Directory, locale: str) -> dict[str, _Reader]:
    role = _Reader(lambda text: _find(text, directory.roles, "role"), directory.roles.values())
    switch = _Reader(_switch, ["on", "off"])
    methods = [name for name in engine.METHODS if name != "latent-vote" or app.host.model]
    return {
        "manager_role": role,
        "starter_role": role,
        "channels": _Reader(
            lambda text: [
                _find(part, directory.channels, "channel")
                for part in re.findall(r"<#\d+>|[^,;\s<]+", text)
                if part not in ("and", "&")
            ],
            directory.channels.values(),
        ),
        "time_zone": _Reader(zones.parse_zone, zones.names()),
        "round_length": _lengths(
            locale, timedelta(minutes=10), timedelta(hours=1), timedelta(days=1)
        ),
        "confirm": _Reader(_confirm, _CONFIRM),
        "poll_length": _lengths(
            locale, timedelta(minutes=5), timedelta(hours=1), timedelta(hours=12)
        ),
        "feedback_after": _lengths(
            locale, timedelta(hours=3), timedelta(days=1), timedelta(days=7)
        ),
        "quorum": _Reader(_count, ["1", "2", "3", "5"]),
        "vetoes": _Reader(_count, ["0", "1", "2"]),
        "secret": switch,
        "method": _Reader(lambda text: _one_of(text, methods), methods),
        "aggregator": _Reader(lambda text: _one_of(text, engine.AGGREGATORS), engine.AGGREGATORS),
        "kind": _Reader(app.find_kind, app.kinds),
        "retention": _lengths(locale, timedelta(days=90), timedelta(days=365)),
        "look_ups": switch,
    }


def _lengths(locale: str, *usual: timedelta) -> _Reader:
    examples = [lengths.say_length(length) for length in usual]
    return _Reader(lambda text: lengths.parse_length(text, locale), examples)


def _count(typed: str) -> int:
    text = "0" if typed.casefold() in _NONE else words.english(words.fold(typed))
    if found := re.fullmatch(r"(-?\d{1,9})(?: (?:people|members?|answers?|veto(?:es)?))?", text):
        return int(found[1])
    raise Refusal(f"“{typed}” isn't a whole number. Try one such as 2.")


def _switch(typed: str) -> bool:
    if typed.casefold() not in (*_ON, *_OFF):
        raise Refusal(f"“{typed}” isn't one of the choices: on, off.")
    return typed.casefold() in _ON


def _confirm(typed: str) -> str:
    said = typed.casefold()
    if said in _OFF:
        return "never"
    if said in _ON and said not in _CONFIRM:
        ways = {"Every pick": "always", "Only contested ones": "contested"}
        return ask("Which picks should get a poll?", ways)
    return _one_of(re.sub(r"^(?:only |when |if )+", "", said), _CONFIRM)


def _one_of(typed: str, choices: Collection[str]) -> str:
    if choice := names.meant(typed, {each: each for each in choices}):
        return choice
    raise Refusal(f"“{typed}” isn't one of the choices: {', '.join(choices)}.")


def _find(typed: str, known: Mapping[int, str], what: str) -> int:
    wanted = typed.casefold().lstrip("@#")
    found = [
        id_
        for id_, name in known.items()
        if wanted in (name.casefold().lstrip("@#"), str(id_), f"<@&{id_}>", f"<#{id_}>")
    ]
    if not found and (near := names.meant(wanted, {name: id_ for id_, name in known.items()})):
        return _find(known[near], known, what)
    if len(found) != 1:
        problem = f"more than one {what}" if found else f"no {what}"
        raise Refusal(f"This server has {problem} called “{typed}”. Mention it with @ or #.")
    return found[0]
