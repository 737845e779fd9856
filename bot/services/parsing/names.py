"""Finding which of a few known names was typed."""

from collections.abc import Mapping
from typing import TypeVar

from bot.asking import ask
from bot.sources.search import TitleIndex, search
from bot.sources.titles import normalise

Meaning = TypeVar("Meaning")

_MOST_OFFERED = 4
_SHORTEST_PART = 3


def meant(typed: str, names: Mapping[str, Meaning]) -> Meaning | None:
    """What the name stands for, with a question if it is mistyped or cut short.

    Case, spaces and punctuation make no difference. None if no name comes near.
    """
    key = normalise(typed)
    same = [name for name in names if name == typed] or [n for n in names if normalise(n) == key]
    if len(same) == 1:
        return names[same[0]]
    if not same and len(key) >= _SHORTEST_PART:
        same = search([TitleIndex((name, [name]) for name in names)], typed, _MOST_OFFERED)
    if not same:
        return None
    offered = {name: names[name] for name in same[:_MOST_OFFERED]}
    return ask(f"Which did you mean by “{typed[:100]}”?", offered)
