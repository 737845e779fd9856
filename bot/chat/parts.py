"""The pieces that messages and forms are made of.

None of them holds state or a callback. A control's id names its handler and the numbers that
the handler takes, so every button and open form outlives a restart.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.chat.text import clip

MENU_SIZE = 25
BLURPLE, GREEN, GREY = 0x5865F2, 0x3BA55D, 0x80848E

Piece = ui.Item[Any]
Part = str | Piece | Sequence[Piece | None] | None
"""Markdown, a piece, a row of buttons, or nothing."""


class Panel(ui.LayoutView):
    """One message."""

    def __init__(
        self, *parts: Part, colour: int = BLURPLE, files: Sequence[discord.File] = ()
    ) -> None:
        super().__init__(timeout=None)
        self.files = files
        self.frame: ui.Container[Any] = ui.Container(
            *filter(None, map(_piece, parts)), accent_colour=colour
        )
        self.add_item(self.frame)
        self.stop()  # Keeps discord.py from holding on to it.


class Form(ui.Modal):
    """A pop-up form, whose submission goes to the control that `action` names."""

    def __init__(self, title: str, action: str, *fields: Piece | None) -> None:
        super().__init__(title=clip(title, 45), custom_id=action)
        for field in filter(None, fields):
            self.add_item(field)
        self.stop()


def action(name: str, *numbers: int) -> str:
    return ":".join([name, *(str(int(number)) for number in numbers)])


def button(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary) -> Piece:
    return ui.Button(label=clip(label, 80), custom_id=action, style=style)


def menu(
    prompt: str,
    action: str,
    choices: Mapping[Any, str],
    most: int = 1,
    chosen: Collection[Any] = (),
) -> Part:
    """A row that holds a drop-down. What is already `chosen` in it can be unticked."""
    fewest = 0 if any(value in choices for value in chosen) else 1
    return [select(action, choices, chosen, prompt, fewest, most)]


def select(
    name: str,
    choices: Mapping[Any, str],
    chosen: Collection[Any] = (),
    prompt: str | None = None,
    fewest: int = 1,
    most: int = 1,
) -> Piece:
    """A drop-down of labels by value."""
    options = [
        discord.SelectOption(label=clip(label, 100), value=str(value), default=value in chosen)
        for value, label in choices.items()
    ]
    return ui.Select(
        placeholder=prompt,
        custom_id=name,
        options=options,
        min_values=fewest,
        max_values=min(most, len(options)),
    )


def pager(name: str, page: int, total: int, size: int, *ids: int) -> list[Piece | None]:
    """Buttons to the pages on either side. Their control takes the ids, then a page's number."""
    return [
        button("Previous", action(name, *ids, page - 1)) if page else None,
        button("Next", action(name, *ids, page + 1)) if (page + 1) * size < total else None,
    ]


def picture(file: discord.File) -> Piece:
    return ui.MediaGallery(discord.MediaGalleryItem(file, description=file.description))


def beside(text: str, picture_url: str | None) -> Part:
    """Text with a small picture at its side, which Discord fetches."""
    return ui.Section(text, accessory=ui.Thumbnail(picture_url)) if picture_url else text


def field(label: str, control: Piece, hint: str = "") -> Piece:
    """A form's control under its label. A label too long to show goes on in the hint."""
    short = clip(label, 45)
    hint = hint or (label if short != label else "")
    return ui.Label(text=short, description=clip(hint, 100) if hint else None, component=control)


def text_box(
    name: str,
    value: str = "",
    *,
    most: int,
    example: str = "",
    long: bool = False,
    needed: bool = False,
) -> Piece:
    return ui.TextInput(
        custom_id=name,
        default=value[:most] or None,
        placeholder=example or None,
        max_length=most,
        required=needed,
        style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
    )


def radios(
    name: object, choices: Mapping[Any, str], chosen: object = None, *, needed: bool = False
) -> Piece:
    options = [
        discord.RadioGroupOption(label=label, value=str(value), default=value == chosen)
        for value, label in choices.items()
    ]
    return ui.RadioGroup(custom_id=str(name), options=options, required=needed)


def checkboxes(name: str, choices: Mapping[str, tuple[str, str]], ticked: Collection[str]) -> Piece:
    """`choices` holds a label and a description for each value."""
    options = [
        discord.CheckboxGroupOption(
            label=label, description=more, value=value, default=value in ticked
        )
        for value, (label, more) in choices.items()
    ]
    return ui.CheckboxGroup(
        custom_id=name, options=options, required=False, min_values=0, max_values=len(options)
    )


def _piece(part: Part) -> Piece | None:
    if isinstance(part, str):
        return ui.TextDisplay(part) if part else None
    if part is None or isinstance(part, ui.Item):
        return part
    row = [piece for piece in part if piece]
    return ui.ActionRow(*row) if row else None
