"""What a simulated member sees: a message or a form, as text and labels."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import discord
from simcord import InteractionResult


@dataclass(frozen=True)
class Screen:
    """A message, or the form that a press opened."""

    message: discord.Message | None
    result: InteractionResult | None = field(default=None, repr=False)

    @classmethod
    def of(cls, result: InteractionResult) -> "Screen":
        shown = result.followups[-1] if result.followups else result.response
        return cls(shown.message if shown and not result.modal else None, result)

    def __contains__(self, words: str) -> bool:
        return words in self.text

    def __repr__(self) -> str:
        return f"Screen({self.text!r}, buttons={self.buttons})"

    @property
    def shown(self) -> discord.Message:
        if self.message is None:
            raise LookupError(f"Expected a message, and saw {self}")
        return self.message

    @property
    def text(self) -> str:
        if self.message is None:
            return "\n".join([self.form.get("title", ""), *self.fields])
        poll = [self.message.poll.question] if self.message.poll else []
        texts = [part.content for part in self._parts(discord.TextDisplay)]
        return "\n".join(filter(None, [self.message.content, *texts, *poll]))

    @property
    def private(self) -> bool:
        return self.message is None or self.message.flags.ephemeral

    @property
    def buttons(self) -> list[str]:
        return [part.label for part in self._parts(discord.Button)]

    @property
    def choices(self) -> dict[str, str]:
        """The values of the message's menu, by label."""
        menus = self._parts(discord.SelectMenu)
        return {option.label: option.value for menu in menus for option in menu.options}

    @property
    def menus(self) -> dict[str, str]:
        """The ids of the message's menus, by prompt."""
        return {menu.placeholder: menu.custom_id for menu in self._parts(discord.SelectMenu)}

    @property
    def values(self) -> list[str]:
        """All the values of the message's menu, even where two have one label."""
        return [option.value for menu in self._parts(discord.SelectMenu) for option in menu.options]

    @property
    def form(self) -> dict[str, Any]:
        return (self.result and self.result.modal) or {}

    @property
    def fields(self) -> dict[str, dict[str, Any]]:
        """A form's controls, by label."""
        parts = self.form.get("components", ())
        return {part["label"]: part["component"] for part in parts if "label" in part}

    def _parts(self, kind: type) -> list[Any]:
        parts = _walk(self.message.components if self.message else ())
        return [part for part in parts if isinstance(part, kind)]


def _walk(parts: Iterable[Any]) -> Iterator[Any]:
    for part in parts:
        yield part
        yield from _walk(getattr(part, "children", ()))
