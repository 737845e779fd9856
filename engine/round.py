"""The `decide` format: everything the engine is told about one round."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from engine.social.ledger import Ledger

Stars = Annotated[float, Field(ge=1, le=5)]
Trust = Annotated[float, Field(ge=0, le=1)]
StyleAnswer = Literal[-1, 0, 1]


class Model(BaseModel):
    """An immutable record that refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True)


class Item(Model):
    """What is known of a film, game or plan. Unknown facts rule nothing out."""

    name: str | None = None
    year: int | None = None
    tags: tuple[str, ...] = ()
    minutes: int | None = None
    players: tuple[int, int] | None = None
    added_by: str | None = None
    """The member who added it while the round was open."""
    won_ago: int | None = None
    """How many of the club's rounds ago it last won; 1 is the last round."""
    catalogue_id: str | None = None
    """The same item's id in the catalogue that `learn` was given."""


class Style(Model):
    """Answers to the conflict-style quiz: low, neutral or high for each mode."""

    competing: StyleAnswer = 0
    collaborating: StyleAnswer = 0
    compromising: StyleAnswer = 0
    avoiding: StyleAnswer = 0
    accommodating: StyleAnswer = 0


class Member(Model):
    """All that one member's proxy knows."""

    name: str | None = None
    """What to call them in public, if `named`. Their id by default."""
    ratings: dict[str, Stars] = {}
    """Tonight's answers where the id is an option, and history where it is not."""
    favourite: str | None = None
    seen: dict[str, Stars] = {}
    """Lasting ratings of the options themselves."""
    style: Style = Style()
    trusts: dict[str, Trust] = {}
    learns_trust: bool = False
    """Whether past rounds may shape whom this member trusts."""
    named: bool = False
    cites: bool = False
    vetoes: tuple[str, ...] = ()
    avoids: tuple[str, ...] = ()
    max_minutes: int | None = None


class Case(Model):
    """A member's own argument for or against an option or another case. Its text is public."""

    id: str
    by: str
    for_: str | None = Field(default=None, alias="for")
    against: str | None = None
    text: str = ""
    agreed: tuple[str, ...] = ()


class PastRound(Model):
    """An earlier group and what it picked."""

    members: tuple[str, ...]
    picks: tuple[str, ...]
    suggested_by: str | None = None
    feedback: dict[str, Stars] = {}


class Round(Model):
    """One decision among options."""

    options: tuple[str, ...]
    members: dict[str, Member]
    items: dict[str, Item] = {}
    others: dict[str, Member] = {}
    cases: tuple[Case, ...] = ()
    past: tuple[PastRound, ...] = ()
    rejected: tuple[str, ...] = ()
    """Options that the group has voted down: they cannot win, and still count as wishes."""
    repeats: bool = False
    """Whether liking a seen item is a wish to have it again, as with games and unlike films."""
    method: str = "deliberate"
    aggregator: str = "average"
    picks: int = 1
    seed: int = 0
    ledger: Ledger = Ledger()
    feedback: dict[str, Stars] = {}
