"""The public view of a verdict. Every public message and picture is built from it alone.

All text is plain: whoever shows it escapes it.
"""

from typing import Literal

from pydantic import BaseModel

from engine.public.facts import Level
from engine.public.facts import Turn as Turn


class Tally(BaseModel, frozen=True):
    """How one option stands on the open answers."""

    option: str
    title: str
    counts: dict[Level, int]
    """From the warmest answer to the coldest."""
    text: str


class Line(BaseModel, frozen=True):
    """One line of the debate."""

    speaker: str
    text: str
    option: str | None = None
    """What it is about. The closing lines have none."""


class MapNode(BaseModel, frozen=True):
    """A box on the argument map."""

    id: str
    role: Literal["winner", "option", "reason", "evidence", "case"]
    label: str


class MapLink(BaseModel, frozen=True):
    """An arrow on the argument map."""

    source: str
    target: str
    supports: bool
    """Whether it supports its target, which may itself speak against the option."""
    force: float
    """From 0 to 1, and computed from open arguments only."""


class PublicView(BaseModel, frozen=True):
    """What anyone in the channel may know of a verdict."""

    winners: tuple[str, ...] = ()
    runner_up: str | None = None
    tied: bool = False
    headline: str = ""
    tallies: tuple[Tally, ...] = ()
    reasons: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """Who gave way, what could not win, and what the tallies leave out."""
    debate: tuple[Line, ...] = ()
    """Empty where the proxies have nothing to add to the tallies."""
    more_said: bool = False
    """Whether the debate has a written case that `reasons` does not quote."""
    nodes: tuple[MapNode, ...] = ()
    links: tuple[MapLink, ...] = ()
    turns: dict[str, Turn] = {}
    """By member id, for those who answered openly, from their own answers alone."""

    @property
    def is_worth_a_map(self) -> bool:
        """Whether arguments meet: one replies to another, or members took both sides."""
        roles = {node.id: node.role for node in self.nodes}
        sides = {(it.target, it.supports) for it in self.links if roles[it.source] != "evidence"}
        return any((target, not supports) in sides for target, supports in sides) or any(
            roles[link.target] not in ("winner", "option") for link in self.links
        )
