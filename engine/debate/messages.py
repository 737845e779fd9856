"""All that proxies can say to each other. Members are rows and options columns, by number."""

from dataclasses import dataclass
from typing import Literal

from argumentation.graph import Floats

Kind = Literal["query", "stances", "counterexample", "defence"]


@dataclass(frozen=True, eq=False, slots=True)
class Stance:
    """A proxy's belief in every option."""

    speaker: int
    stars: Floats


@dataclass(frozen=True, eq=False, slots=True)
class Example:
    """A member's rating of an option or of something like it, offered as evidence."""

    speaker: int
    option: int
    item: str
    stars: float
    belief: float
    """The speaker's belief in the option."""
    similarity: float = 1
    remembered: bool = True
    """Whether it comes from the member's history, and not from tonight's answers."""
    answers: "Remark | None" = None
    """The counterexample that a defence answers."""


@dataclass(frozen=True, eq=False, slots=True)
class Remark:
    """An example or a written case, with the force that it was judged to have."""

    option: int
    favours: bool
    """Whether it speaks for its target: `answers` if there is one, else the option."""
    force: float
    source: "Example | int"
    """An example, or a case's place in the round."""
    answers: "Remark | None" = None


@dataclass(frozen=True, slots=True)
class Message:
    """What crosses one edge of the tree in one phase."""

    kind: Kind
    sender: int
    receiver: int
    content: tuple[object, ...]
