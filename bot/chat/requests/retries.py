"""Offering back what was typed when it is refused, and putting a question about it."""

import copy
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import discord
from discord import ButtonStyle, app_commands

from bot.asking import Question
from bot.chat.parts import (
    GREY,
    MENU_SIZE,
    Form,
    Panel,
    Piece,
    action,
    button,
    field,
    menu,
    text_box,
)
from bot.chat.requests.request import Request
from bot.chat.requests.traffic import bot_of
from bot.chat.text import bold, fit, length, plain
from bot.errors import Incomplete, NeedsTimeZone, NotAllowed
from bot.services import drafts
from bot.services.drafts import Attempt, Expired
from bot.store.base import Json

Command = app_commands.Command[Any, ..., Any]
Fields = Iterable[Piece | None]
FormMaker = TypeVar("FormMaker", bound=Callable[[Json, Exception], Fields])

_BOX_LENGTH = 4000
_FORM_SIZE = _ROW_SIZE = 5
_BUTTON_LENGTH = 40  # A phone cuts a longer label short, where a menu wraps it.
_TEXT = discord.AppCommandOptionType.string
_PICKED = {
    discord.ComponentType.user_select.value: "user",
    discord.ComponentType.role_select.value: "role",
    discord.ComponentType.channel_select.value: "channel",
}

_OWN_FORMS: dict[str, tuple[str, Callable[[Json, Exception], Fields]]] = {}


class StoredForm(Form):
    """A form that was shown before, holding what was submitted."""

    def __init__(self, attempt: Attempt) -> None:
        shown = copy.deepcopy(attempt.form or {})
        super().__init__(shown["title"], action("retyped", attempt.draft_id))
        self._parts: list[Json] = shown["components"]
        for control in _controls(shown):
            if control["custom_id"] in attempt.fields:
                _fill(control, attempt.fields[control["custom_id"]])

    def to_components(self) -> list[Json]:
        return self._parts


def form_of(command: str, title: str) -> Callable[[FormMaker], FormMaker]:
    """Register a command's own form, in place of the one that is made from its arguments.

    The function takes what was typed and the refusal, and gives fields in order of need. A text
    box that is named after a text argument stands for it. The others are in `request.fields`.
    """

    def register(maker: FormMaker) -> FormMaker:
        _OWN_FORMS[command] = title, maker
        return maker

    return register


def zone_field(typed: Json, refusal: Exception) -> Piece | None:
    """For a form with a time in it, once that has turned out to need a zone."""
    if not ((needed := isinstance(refusal, NeedsTimeZone)) or typed.get("time_zone")):
        return None
    zone = text_box("time_zone", most=60, example="Berlin", needed=needed)
    return field("Which time zone is that in?", zone, "A big city will do. I'll ask only once.")


def find_command(request: Request, name: str) -> Command | None:
    tree = bot_of(request.interaction).tree
    commands = (each for each in tree.walk_commands() if isinstance(each, app_commands.Command))
    return next((each for each in commands if each.qualified_name == name), None)


def arguments(command: Command, attempt: Attempt) -> list[Json]:
    """A command's arguments as they stand in its form. Those not in it stay as they were."""
    options = {option["name"]: option for option in attempt.options}
    for each in _text_arguments(command):
        if (name := each.display_name) in attempt.fields:
            options[name] = {"name": name, "type": _TEXT.value, "value": attempt.fields[name] or ""}
    return list(options.values())


async def remember(request: Request, form: Form) -> None:
    """Keep the layout of a form that has just opened, if there is anything to type in it."""
    shown = form.to_dict()
    if not isinstance(form, StoredForm) and any(map(_is_text, _controls(shown))):
        blank = Attempt(action=form.custom_id.partition("@")[0], form=shown)
        await drafts.save(request.app, request.actor, blank)


async def behind_a_button(request: Request, form: Form) -> Panel:
    """Discord opens no form in reply to another, or once the reply has been put on hold."""
    blank = Attempt(action=form.custom_id, form=form.to_dict())
    again = action("draft", await drafts.save(request.app, request.actor, blank))
    return Panel(bold(form.title), [button("Open the form", again, ButtonStyle.primary)])


async def offer(request: Request, error: Exception, words: str) -> Panel | Form:
    """Say why not, with the way to go on from what was typed."""
    attempt = request.attempt
    if isinstance(error, NotAllowed | Expired):
        return turn_away(request, words)
    if command := find_command(request, attempt.command):
        attempt.form = _command_form(command, attempt, error)
    elif attempt.fields and not attempt.form:
        attempt.form = await drafts.form_shown(request.app, request.actor, attempt.action)
    attempt.question, attempt.labels = "", []
    if isinstance(error, Question):
        attempt.question, attempt.labels = str(error), error.labels[:MENU_SIZE]
        attempt.step += 1
    elif not attempt.form:
        return turn_away(request, words)
    attempt.draft_id = await drafts.save(request.app, request.actor, attempt)
    if attempt.question:
        return question(attempt)
    if isinstance(error, Incomplete) and attempt.command in _OWN_FORMS and request.can_open_form:
        return StoredForm(attempt)
    label = error.remedy if isinstance(error, Incomplete) else "Edit and try again"
    again = button(label, action("draft", attempt.draft_id), ButtonStyle.primary)
    return Panel(plain(words, 1500), [again], colour=GREY)


def turn_away(request: Request, words: str) -> Panel:
    """A refusal that stores nothing. What was typed in a form is quoted, to be copied."""
    boxes = (text for text in request.typed if text.strip())
    lines = [
        f"> {plain(line, 1000)}" for text in boxes for line in text.splitlines() if line.strip()
    ]
    said = plain(words, 1500)
    return Panel(
        said, f"-# You typed:\n{fit(lines, 3900 - length(said))}" if lines else None, colour=GREY
    )


def question(attempt: Attempt) -> Panel:
    ids, labels = (attempt.draft_id, attempt.step), attempt.labels
    as_buttons = len(labels) <= _ROW_SIZE and max(map(len, labels)) <= _BUTTON_LENGTH
    taps = [
        button(label, action("meant", *ids, place), ButtonStyle.primary)
        for place, label in enumerate(labels)
    ]
    return Panel(
        fit([plain(line) for line in attempt.question.splitlines() if line.strip()], 3500),
        taps if as_buttons else menu("Choose…", action("meant", *ids), dict(enumerate(labels))),
        [button("Edit what I typed", action("draft", attempt.draft_id)) if attempt.form else None],
    )


def _command_form(command: Command, attempt: Attempt, error: Exception) -> Json | None:
    typed = attempt.typed
    if attempt.command in _OWN_FORMS:
        title, maker = _OWN_FORMS[attempt.command]
        fields = list(filter(None, maker(typed, error)))
    else:
        title, fields = f"/{attempt.command}", _argument_fields(command, typed, error)
    if not fields:
        return None
    shown = Form(title, "").to_dict()
    parts: list[Json] = [each.to_component_dict() for each in fields]
    parts = [part for part in parts if _has_room(part, typed)]
    # If they do not all fit, the one whose text the refusal quotes must not be left out.
    starts = (_value(part, typed)[:20] for part in parts)
    quoted = [
        part
        for part, start in zip(parts, starts, strict=True)
        if start and f"“{start}" in str(error)
    ]
    kept = [*quoted, *(part for part in parts if part not in quoted)][:_FORM_SIZE]
    shown["components"] = [part for part in parts if part in kept]
    for control in _controls(shown):
        if control["custom_id"] in typed:
            _fill(control, str(typed[control["custom_id"]] or ""))
    return shown if kept else None


def _argument_fields(command: Command, typed: Json, error: Exception) -> list[Piece]:
    """A box for each text argument, those that were given first, if editing one could help."""
    arguments = sorted(_text_arguments(command), key=lambda each: each.display_name not in typed)
    names = [each.display_name for each in arguments]
    if not (typed and any(name in typed or name in str(error) for name in names)):
        return []
    return [
        field(
            each.display_name.replace("_", " ").capitalize(),
            text_box(
                each.display_name, most=int(each.max_value or _BOX_LENGTH), needed=each.required
            ),
            each.description,
        )
        for each in arguments
    ]


def _text_arguments(command: Command) -> list[app_commands.Parameter]:
    return [each for each in command.parameters if each.type is _TEXT and not each.choices]


def _value(part: Json, typed: Json) -> str:
    return str(typed.get(part["component"]["custom_id"]) or "")


def _has_room(part: Json, typed: Json) -> bool:
    """An argument can be longer than any box, and is then better kept whole than cut short."""
    return len(_value(part, typed)) <= _BOX_LENGTH


def _controls(form: Mapping[str, Any]) -> list[Json]:
    return [part["component"] for part in form["components"] if "component" in part]


def _is_text(control: Json) -> bool:
    return bool(control["type"] == discord.ComponentType.text_input.value)


def _fill(control: Json, value: Any) -> None:
    chosen = [value] if isinstance(value, str) else value
    if _is_text(control):
        control.pop("value", None)
        if value:
            control["value"] = value
            control["max_length"] = max(control.get("max_length", _BOX_LENGTH), len(value))
    elif "options" in control:
        for option in control["options"]:
            option["default"] = option["value"] in (chosen or ())
    elif kind := _PICKED.get(control["type"]):
        control["default_values"] = [{"id": id_, "type": kind} for id_ in chosen or ()]
    elif isinstance(value, bool):
        control["default"] = value
