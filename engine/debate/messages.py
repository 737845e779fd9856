"""All that proxies can say to each other. Members are rows and options columns, by number."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from argumentation.graph import Floats
from engine.memories import PastAnswer

Kind = Literal["query", "stances", "counterexample", "defence"]


class Stance(NamedTuple):
    """A proxy's belief in every option."""

    speaker: int
    stars: Floats


class Example(NamedTuple):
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
    past: PastAnswer | None = None
    """The earlier answer that is remembered. Without one, a memory is a lasting rating.

    Where the answer was a tick or a blank, `stars` is only a reading of it, and is never quoted.
    """


@dataclass(frozen=True, eq=False, slots=True)
class Backing:
    """One of the round's reasons, with all who hold it of an option."""

    reason: str
    givers: tuple[int, ...]
    """Those who gave it tonight."""
    concerned: tuple[tuple[int, str, PastAnswer], ...] = ()
    """Those whose proxies raise it unasked: who, of which like item they gave it, and when."""

    @property
    def holders(self) -> list[int]:
        return [*self.givers, *(row for row, _, _ in self.concerned)]


@dataclass(frozen=True, eq=False, slots=True)
class Remark:
    """An example, a reason or a written case, with the force that it was judged to have."""

    option: int
    favours: bool
    """Whether it speaks for its target: `answers` if there is one, else the option."""
    force: float
    source: "Example | Backing | int"
    """An example, a reason, or a case's place in the round."""
    answers: "Remark | None" = None


class Message(NamedTuple):
    """What crosses one edge of the tree in one phase."""

    kind: Kind
    sender: int
    receiver: int
    content: tuple[object, ...]
