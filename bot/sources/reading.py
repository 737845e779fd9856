"""What reading a member's file gives, and the counting rules that all readers share."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from bot.sources.titles import Title, normalise
from engine.errors import PalaverError

MAX_ROWS = 200_000
MAX_NAME = 500
_NAMES_LISTED = 20

SKIP_REASONS = {
    "tv_episode": "TV episodes",
    "expansion": "expansions",
    "unrated": "not rated",
    "duplicate": "listed again",
}


class SourceError(PalaverError):
    """A file cannot be read as it is. The message says why, and what to do."""


@dataclass(frozen=True, slots=True)
class Rating:
    """One score, on its source's scale and as 1 to 5 stars."""

    title: Title
    score: float
    stars: float
    member: str | None = None
    """The name that a table of several members gives."""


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
    """How many rows were left out, by the keys of `SKIP_REASONS`."""
    scale: float | None = None
    """The top score on the source's scale."""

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
        if len(matches) != 1:
            problem = "several of them match" if matches else "none of them matches"
            raise SourceError(
                f"This table holds ratings by {listed(members)}, and {problem} "
                f"{listed(names)}. The name must be spelt as in the table."
            )
        return replace(self, rated=tuple(r for r in self.rated if r.member == matches[0]))


@dataclass(slots=True)
class Entry:
    """One row of a file, or one cell of a wide table, before it is counted."""

    title: Title
    score: float | None = None
    member: str | None = None
    wanted: bool = False
    owned: bool = False
    skip: str | None = None


def tally(source: str, scale: float, entries: Iterable[Entry]) -> Reading:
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
            rated[entry.member, item] = Rating(title, entry.score, stars, entry.member)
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


def listed(names: Iterable[str]) -> str:
    every = list(dict.fromkeys(names))
    more = f" and {len(every) - _NAMES_LISTED:,} more" if len(every) > _NAMES_LISTED else ""
    return ", ".join(map(quoted, every[:_NAMES_LISTED])) + more
