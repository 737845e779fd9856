"""What reading a member's file gives, and the counting rules that all readers share."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from bot.sources.titles import Title, normalise
from engine.errors import PalaverError

MAX_ROWS = 200_000
MAX_NAME = 500
_NAMES_LISTED = 20

ME = "Me"
"""The member of a column headed "Mine", beside other people's."""
MOST_CHOICES = 25

Side = Literal["rows", "columns"]
Said = Literal["tick", "veto"]

_SKIPPED_THINGS = {"tv_episode": "TV episode", "expansion": "expansion"}
_SKIPPED_STATES = {"unrated": "not rated", "duplicate": "listed again"}


class SourceError(PalaverError):
    """A file cannot be read as it is. The message says why, and what to do."""


class Choice(NamedTuple):
    """An answer to a question: its words, and the field of `Hints` that it sets."""

    label: str
    hint: str
    value: Any


class Ambiguity(SourceError):
    """A sheet could be read in several ways, and only its sender knows which is meant."""

    def __init__(self, text: str, *choices: Choice) -> None:
        super().__init__(text)
        self.choices = choices[:MOST_CHOICES]


@dataclass(frozen=True, slots=True)
class Hints:
    """What the sender of a hand-made table has told us. A service's export needs none of it."""

    scale: float | None = None
    members: Side | None = None
    best: Literal["high", "low"] | None = None
    keep: tuple[str, ...] = ()
    """Headings, or a form's questions, that count whatever they look like."""
    skip: tuple[str, ...] = ()
    title: tuple[str, ...] = ()
    """Whole titles, for a list of ticks that has commas."""
    word: tuple[str, ...] = ()
    """What the group's own words mean, each as "Go on then=Fine"."""
    names: tuple[str, ...] = ()
    """What the sender is called."""
    member: str | None = None
    """What the sender is called in the table."""

    def answered(self, choice: Choice) -> "Hints":
        held = getattr(self, choice.hint)
        value = choice.value
        if isinstance(held, tuple):
            value = held if value in held else (*held, value)
        return replace(self, **{choice.hint: value})


NO_HINTS = Hints()


class Rating(NamedTuple):
    """One score, on its source's scale and as 1 to 5 stars."""

    title: Title
    score: float
    stars: float
    member: str | None = None
    """The name that a table of several members gives."""
    said: Said | None = None
    """What the member wrote, where the score only stands in for it."""
    on: date | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    """How a hand-made table was read, and what its blanks mean."""

    took: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    titles: tuple[Title, ...] = ()
    unanswered: tuple[Title, ...] = ()
    """The titles of rows that nobody filled in."""
    rest: Mapping[str | None, float] = field(default_factory=dict)
    """The stars that a member implies for the titles that they did not tick or rank."""
    unrated: frozenset[tuple[str | None, Title]] = frozenset()
    """Where a member wrote such words as "seen it", which imply nothing."""


@dataclass(frozen=True, slots=True)
class Reading:
    """All that is kept of a file."""

    source: str
    rated: tuple[Rating, ...] = ()
    wanted: tuple[Title, ...] = ()
    owned: tuple[Title, ...] = ()
    options: tuple[Title, ...] = ()
    """The entries of a plain list."""
    skipped: Mapping[str, int] = field(default_factory=dict)
    """How many rows were left out, by the reasons that `skips` puts in words."""
    scale: float | None = None
    """The top score on the source's scale."""
    sheet: Sheet | None = field(default=None, compare=False)

    @property
    def members(self) -> list[str]:
        """The names of those who rated, if the file names any."""
        return list(dict.fromkeys(rating.member for rating in self.rated if rating.member))

    @property
    def candidates(self) -> list[Title]:
        """What the file offers a backlog: all that is wanted, owned or listed."""
        return list(dict.fromkeys((*self.wanted, *self.owned, *self.options)))

    def only(self, *names: str) -> "Reading":
        """Keep the ratings of the one member who goes by any of these names.

        A file that names nobody is its sender's own, and is kept whole.
        """
        members = self.members
        if not members:
            return self
        keys = {normalise(name) for name in names}
        matches = [member for member in members if member in names] or [
            member for member in members if normalise(member) in keys
        ]
        matches = matches or [member for member in members if member == ME]
        if len(matches) != 1:
            problem = "several of them match" if matches else "none of them matches"
            # In a long list, those who share a word with the sender must be among the choices.
            words = {word for name in names for word in name.casefold().split()}
            likely = sorted(members, key=lambda member: words.isdisjoint(member.casefold().split()))
            raise Ambiguity(
                f"This table holds ratings by {listed(members)}, and {problem} "
                f"{listed(names)}. Which is you?",
                *(Choice(member, "member", member) for member in matches or likely),
            )
        return replace(self, rated=tuple(r for r in self.rated if r.member == matches[0]))


@dataclass(slots=True)
class Mention:
    """One row of a file, or one cell of a wide table, before it is counted."""

    title: Title
    score: float | None = None
    member: str | None = None
    wanted: bool = False
    owned: bool = False
    skip: str | None = None
    said: Said | None = None
    on: date | None = None


def tally(source: str, scale: float, entries: Iterable[Mention]) -> Reading:
    """Count each entry once: as rated, wanted or skipped. An item's last score stands."""
    rated: dict[Hashable, Rating] = {}
    wanted: dict[Hashable, Title] = {}
    owned: dict[Hashable, Title] = {}
    skipped: Counter[str] = Counter()
    for count, entry in enumerate(entries, 1):
        check_rows(count)
        title = entry.title
        check_name(title.name)
        if entry.skip:
            skipped[entry.skip] += 1
            continue
        item = (title.kind, title.aliases[:1] or (normalise(title.name), title.year))
        if entry.owned:
            owned.setdefault(item, title)
        if entry.score is not None:
            skipped["duplicate"] += rated.pop((entry.member, item), None) is not None
            stars = to_stars(entry.score, scale)
            rated[entry.member, item] = Rating(
                title, entry.score, stars, entry.member, entry.said, entry.on
            )
        elif entry.wanted:
            skipped["duplicate"] += item in wanted
            wanted.setdefault(item, title)
        else:
            skipped["unrated"] += 1
    return Reading(
        source,
        rated=tuple(rated.values()),
        wanted=tuple(wanted.values()),
        owned=tuple(owned.values()),
        skipped=dict(+skipped),
        scale=scale,
    )


@lru_cache(maxsize=1024)  # A file has few distinct scores, and rounding is slow.
def to_stars(score: float, scale: float) -> float:
    """Convert in proportion, so that 8 out of 10 is four stars. One star is the floor."""
    return max(1.0, round(5 * score / scale, 3))


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise SourceError(f"This file has more than {MAX_ROWS:,} entries. Split it up.")


def check_name(name: str) -> None:
    if len(name) > MAX_NAME:
        raise SourceError(f"The name {quoted(name)} is over {MAX_NAME} characters. Shorten it.")


def quoted(text: str) -> str:
    """Quote a piece of a file in a message, cut to a readable length."""
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def listed(names: Iterable[str], most: int = _NAMES_LISTED) -> str:
    return some(map(quoted, names), most)


def some(things: Iterable[str], most: int = _NAMES_LISTED) -> str:
    """Name the first few, and count the others."""
    every = list(dict.fromkeys(things))
    more = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(every[:most]) + more


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def skips(skipped: Mapping[str, int]) -> list[str]:
    """Put a reading's `skipped` in words, such as "1 expansion" and "2 not rated"."""
    return [
        counted(number, _SKIPPED_THINGS[reason])
        if reason in _SKIPPED_THINGS
        else f"{number:,} {_SKIPPED_STATES[reason]}"
        for reason, number in skipped.items()
        if number
    ]
