"""The `decide` format: everything the engine is told about one round."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from itertools import filterfalse
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from engine.answer import Answer, Ballot
from engine.errors import RoundError
from engine.schema import Model, Stars
from engine.social.ledger import EMPTY, Ledger

MAX_MEMBERS = 1000
MAX_OPTIONS = 2000
MAX_BELIEFS = 250_000
"""Members times options."""
MAX_CASES = 500
MAX_CASE_DEPTH = 20
MAX_PICKS = 25

Trust = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, le=10**9)]
StyleAnswer = Literal[-1, 0, 1]
Fact = Literal["minutes", "year", "tags", "seen"]
_NO_ANSWER, _ANSWER_FIELDS = Answer(), tuple(Answer.model_fields)


class Item(Model):
    """What is known of a film, game or plan. Unknown facts rule nothing out."""

    name: str | None = None
    year: int | None = None
    tags: tuple[str, ...] = ()
    minutes: Count | None = None
    players: tuple[Count, Count] | None = None
    at_hand: bool = True
    """False if nobody who owns it is coming."""
    added_by: str | None = None
    """The member who added it while the round was open."""
    won_ago: Count | None = None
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


class Member(Ballot):
    """All that one member's proxy knows. `Round.answer` says what their answer means.

    `ratings` holds tonight's answers where the id is an option, and history where it is not.
    """

    name: str | None = None
    """What to call them in public, if `named`. Their id by default."""
    swayed: dict[str, str] = Field(default_factory=dict)
    """For an option, whose argument they had just heard when they changed their answer."""
    seen: dict[str, Stars] = Field(default_factory=dict)
    """Lasting ratings of the options themselves."""
    style: Style = Style()
    trusts: dict[str, Trust] = Field(default_factory=dict)
    learns_trust: bool = False
    """Whether past rounds may shape whom this member trusts."""
    cites: bool = False
    avoids: tuple[str, ...] = ()
    max_minutes: Count | None = None
    cannot: tuple[str, ...] | None = None
    """The dates that they cannot make."""
    needed: bool = False
    """Whether a date must suit them."""


class Reason(Model):
    """Something that members can say of an option with one tap."""

    text: str
    favours: bool
    fact: Fact | None = None
    """What it is about. A member who gives it is taken to care about that in other items too."""


class Case(Model):
    """A member's own argument for or against an option or another case. Its text is public."""

    id: str
    by: str
    for_: str | None = Field(default=None, alias="for")
    against: str | None = None
    text: str = ""
    agreed: tuple[str, ...] = ()

    @property
    def target(self) -> str:
        """An option's id or another case's."""
        return self.for_ if self.for_ is not None else self.against or ""


class PastRound(Model):
    """An earlier group, what it answered and what it picked."""

    members: tuple[str, ...] = ()
    """By default, those in `answers`."""
    picks: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    answers: dict[str, Answer] = {}
    when: str | None = None
    """Words that place it in a sentence, such as "in May"."""
    suggested_by: str | None = None
    feedback: dict[str, Stars] = {}

    @model_validator(mode="before")
    @classmethod
    def _count_in_those_who_answered(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and isinstance(answers := fields.get("answers"), dict):
            return {"members": tuple(answers)} | fields
        return fields


class Round(Model):
    """One decision among options."""

    options: tuple[str, ...]
    members: dict[str, Member]
    items: dict[str, Item] = {}
    others: dict[str, Member] = {}
    turnout: Count | None = None
    """How many are coming, where that is more than the `members` who answered."""
    cases: tuple[Case, ...] = ()
    reasons: dict[str, Reason] = {}
    past: tuple[PastRound, ...] = ()
    """Oldest first."""
    rejected: tuple[str, ...] = ()
    """Options that the group has voted down: they cannot win, and still count as wishes."""
    repeats: bool = False
    """Whether liking a seen item is a wish to have it again, as with games and unlike films."""
    method: str = "deliberate"
    aggregator: str = "average"
    picks: int = Field(default=1, ge=1, le=MAX_PICKS)
    seed: int = 0
    ledger: Ledger = Field(default_factory=lambda: EMPTY)
    feedback: dict[str, Stars] = {}
    """How members found the last pick in `ledger`."""
    keeps_ledger: bool = True
    """False for a one-off choice, in which everyone counts the same and nothing is remembered."""

    @property
    def players(self) -> int:
        return max(self.turnout or 0, len(self.members))

    @property
    def is_of_dates(self) -> bool:
        return any(each.cannot is not None or each.needed for each in self.members.values())

    def title(self, item: str) -> str:
        """What to call an item."""
        return (self.items[item].name if item in self.items else None) or item

    def answer(self, member: str) -> Answer:
        """What a participant said tonight, without their history."""
        given = self.members[member]
        shown = given.shown
        if shown is None and given.ticks:
            late = {id_ for id_ in self.items.keys() & self.options if self.items[id_].added_by}
            shown = tuple(id_ for id_ in self.options if id_ not in late) if late else None
        ratings = given.ratings
        if ratings and tuple(ratings) != self.options:
            ratings = {id_: ratings[id_] for id_ in self.options if id_ in ratings}
        # Its parts were checked with the member, and a copy is quicker than `model_construct`.
        fields = {field: getattr(given, field) for field in _ANSWER_FIELDS}
        return _NO_ANSWER.model_copy(update=fields | {"shown": shown, "ratings": ratings})

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_sizes(len(self.options), len(self.members), len(self.cases))
        _check_references(self)
        check_cases(self.cases, self.options)
        _check_past(self)
        return self


def check_sizes(options: int, members: int, cases: int) -> None:
    if not options:
        raise RoundError.at(["options"], "give at least one option")
    for field, size, most in (
        ("options", options, MAX_OPTIONS),
        ("members", members, MAX_MEMBERS),
        ("members × options", members * options, MAX_BELIEFS),
        ("cases", cases, MAX_CASES),
    ):
        if size > most:
            raise RoundError.at([field], f"at most {most:,} are allowed, not {size:,}")


def _check_references(round_: Round) -> None:
    check_distinct(round_.options, "options")
    if both := round_.members.keys() & round_.others.keys():
        raise RoundError.at(["others", min(both)], "also in members; keep one of the two")
    options, people = set(round_.options), round_.members.keys() | round_.others.keys()
    check_known(round_.rejected, options, "option", "rejected")
    for id_, member in round_.members.items():
        check_known(member.trusts, people, "member", "members", id_, "trusts")
        check_known(member.ticks, options, "option", "members", id_, "favourite")
        for field in ("shown", "vetoes", "reasons", "swayed", "cannot"):
            check_known(getattr(member, field) or (), options, "option", "members", id_, field)
        check_known(member.reasons.values(), round_.reasons, "reason", "members", id_, "reasons")
        check_known(member.swayed.values(), people, "member", "members", id_, "swayed")
    for id_, item in round_.items.items():
        if item.players and item.players[0] > item.players[1]:
            raise RoundError.at(["items", id_, "players"], "give the fewest first, then the most")
    for index, case in enumerate(round_.cases):
        check_known([case.by], people, "member", "cases", index, "by")
        check_known(case.agreed, people, "member", "cases", index, "agreed")
    remembered = round_.ledger.satisfaction.keys() | round_.ledger.credit.keys()
    check_known(round_.feedback, people | remembered, "member", "feedback")


def check_cases(cases: Sequence[Case], subjects: Iterable[str]) -> None:
    check_distinct([case.id for case in cases], "cases")
    options, targets = set(subjects), {case.id: case.target for case in cases}
    known = options | targets.keys()
    for index, case in enumerate(cases):
        if case.id in options:
            raise RoundError.at(["cases", index, "id"], f"{case.id!r} is already an option's id")
        if (case.for_ is None) == (case.against is None):
            raise RoundError.at(["cases", index], "give either for or against")
        side = "against" if case.for_ is None else "for"
        check_known([case.target], known, "option or case", "cases", index, side)
        target = case.id
        for _ in range(MAX_CASE_DEPTH):
            target = targets.get(target, target)
        if target in targets:
            problem = f"these cases answer each other in a cycle, or over {MAX_CASE_DEPTH} deep"
            raise RoundError.at(["cases", index, side], problem)


def _check_past(round_: Round) -> None:
    """A reason may since have left the list, so its id is not checked."""
    for index, earlier in enumerate(round_.past):
        options = set(earlier.options)
        for id_, answer in earlier.answers.items():
            if options.issuperset((*answer.ticks, *answer.ratings, *answer.vetoes)):
                continue
            named = {"favourite": answer.ticks, "ratings": answer.ratings, "vetoes": answer.vetoes}
            for field, ids in named.items():
                check_known(ids, options, "option", "past", index, "answers", id_, field)


def check_distinct(ids: Iterable[str], field: str) -> None:
    for id_, count in Counter(ids).items():
        if count > 1:
            raise RoundError.at([field], f"duplicate id {id_!r}")


def check_known(ids: Iterable[str], known: Container[str], noun: str, *path: object) -> None:
    for id_ in filterfalse(known.__contains__, ids):
        raise RoundError.at(path, f"unknown {noun} {id_!r}")
