"""The public view of a verdict. Every public message and picture is built from it alone.

All text is plain: whoever shows it escapes it.
"""

from typing import Literal

from pydantic import BaseModel

Turn = Literal["got their way", "met halfway", "gave way"]


class Line(BaseModel, frozen=True):
    """One line of the debate."""

    speaker: str
    text: str


class MapNode(BaseModel, frozen=True):
    """A box on the argument map."""

    id: str
    role: Literal["winner", "option", "stance", "evidence", "case"]
    label: str


class MapLink(BaseModel, frozen=True):
    """An arrow on the argument map."""

    source: str
    target: str
    supports: bool
    force: float
    """From 0 to 1, and computed from public answers only."""


class PublicView(BaseModel, frozen=True):
    """What anyone in the channel may know of a verdict."""

    winners: tuple[str, ...] = ()
    runner_up: str | None = None
    tied: bool = False
    headline: str = ""
    reasons: tuple[str, ...] = ()
    debate: tuple[Line, ...] = ()
    nodes: tuple[MapNode, ...] = ()
    links: tuple[MapLink, ...] = ()
    turns: dict[str, Turn] = {}
    """By member id, for those who answered openly, from their own answers alone."""
