"""What the engine returns. Only `winners`, `public` and `view` may be shown to the group."""

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from engine.answer import Mark
from engine.confirmation import Confirmation
from engine.public.facts import Disclosure
from engine.public.view import PublicView
from engine.social.ledger import Entry, Ledger


class Argument(TypedDict):
    """An argument's weight before the debate and after it."""

    base: float
    strength: float


class ArgumentGraph(BaseModel, frozen=True):
    """The acyclic graph behind the first pick. An option's argument has the option's id."""

    arguments: dict[str, Argument] = {}
    attacks: list[tuple[str, str]] = []
    supports: list[tuple[str, str]] = []


class Evidence(BaseModel, frozen=True):
    """An example, a reason or a written case. The n-th is the graph's argument `#evidence:n`."""

    by: str
    option: str
    favours: bool
    """Whether it speaks for its target: the evidence that it `answers`, or else the option."""
    answers: int | None = None
    case: str | None = None
    reason: str | None = None
    backers: list[str] = Field(default_factory=list)
    """All who hold the reason. `by` is the first of them."""
    item: str | None = None
    mark: Mark | None = None
    """What sort of answer the example is. None for a lasting rating."""
    stars: float | None = None
    """None for a tick or a blank."""
    past: int | None = None
    """The place in `past` of the round in which it was answered, if not tonight."""
    when: str | None = None
    remembered: bool = False
    """Whether it comes from the member's history, and not from tonight's answers."""
    heard_by: list[str] = []


class Verdict(BaseModel, frozen=True):
    """The decision of one round."""

    winners: list[str]
    ranking: list[str]
    ruled_out: list[str]
    estimates: dict[str, dict[str, float]]
    questions: dict[str, list[str]]
    graph: ArgumentGraph
    public: str
    ledger: Ledger
    view: PublicView
    facts: Disclosure
    """What `view` is worded from, by member id."""
    entries: list[Entry]
    confirmation: Confirmation = Confirmation()
    evidence: list[Evidence] = []
    moved: dict[str, dict[str, float]] = {}
    """The stars by which the debate changed each estimate, where it did."""


def entries(verdict: Verdict) -> list[Entry]:
    """What settling the verdict writes in the ledger: one entry a pick."""
    return list(verdict.entries)
