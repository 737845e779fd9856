"""Telling whether two titles name one item."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import Generic, TypeVar

from bot.sources.titles import Facts, Title, normalise

Key = TypeVar("Key", bound=Hashable)

EDITIONS = frozenset({"goodreads", "isbn", "open-library"})
"""Sources that have many ids for one book, so that a different id proves nothing."""

_MOST_ALIASES, _MOST_NAMES, _MOST_TAGS = 20, 10, 40
_LONGEST_MARK = 600  # PostgreSQL indexes 2,704 bytes at most.
_LARGEST_NUMBER = 10**6
_ID = re.compile(r"[\w.-]{1,100}")
# Nothing in it can end a Markdown link early, or hide the true host behind a user name.
_SAFE_LINK = re.compile(
    r"https?://[\w.-]{1,100}(?:/[\w./%~+=&?#-]{0,200})?", re.ASCII | re.IGNORECASE
)


@lru_cache(maxsize=4096)
def name_mark(name: str) -> str:
    return f"name {normalise(name)[:_LONGEST_MARK]}"


def name_marks(title: Title) -> list[str]:
    return [name_mark(title.name), *map(name_mark, title.other_names)]


def alias_mark(alias: tuple[str, str]) -> str:
    return f"id {alias[0]} {alias[1]}"


def marks(title: Title) -> set[str]:
    """All that a title can be found by: its aliases and its normalised names."""
    return {*map(alias_mark, title.aliases), *name_marks(title)}


def tidy(title: Title) -> Title:
    """The title without what is unsafe to show, or too large to store."""
    facts = title.facts
    return Title(
        _storable(title.name),
        title.year if abs(title.year or 0) < _LARGEST_NUMBER else None,
        tuple(each for each in title.aliases[:_MOST_ALIASES] if all(map(_ID.fullmatch, each))),
        tuple(map(_storable, title.other_names[:_MOST_NAMES])),
        Facts(
            tuple(map(_storable, facts.tags[:_MOST_TAGS])),
            facts.minutes if 0 < (facts.minutes or 0) < _LARGEST_NUMBER else None,
            facts.players if facts.players and facts.players[1] < _LARGEST_NUMBER else None,
            facts.link if _SAFE_LINK.fullmatch(facts.link or "") else None,
        ),
    )


def filled(title: Title, more: Title) -> Title:
    """The title, with its gaps filled from another source's account of the same item."""
    settled = {source for source, _ in title.aliases} - EDITIONS
    aliases = (*title.aliases, *(each for each in more.aliases if each[0] not in settled))
    names: dict[str, str] = {}
    for name in (title.name, *title.other_names, more.name, *more.other_names):
        names.setdefault(name_mark(name), name)
    ours, theirs = title.facts, more.facts
    return Title(
        title.name,
        title.year or more.year,
        tuple(dict.fromkeys(aliases))[:_MOST_ALIASES],
        tuple(names.values())[1 : _MOST_NAMES + 1],
        Facts(
            ours.tags or theirs.tags,
            ours.minutes or theirs.minutes,
            ours.players or theirs.players,
            ours.link or theirs.link,
        ),
    )


class Register(Generic[Key]):
    """Known titles, each under a key of the caller's."""

    def __init__(self, known: Iterable[tuple[Key, Title]] = ()) -> None:
        self.titles: dict[Key, Title] = {}
        self._marked: dict[str, dict[Key, None]] = {}
        for key, title in known:
            self._put(key, title)

    def note(self, key: Key, title: Title) -> None:
        """Add a title, or add to one. An alias stays with its first holder."""
        free = tuple(each for each in title.aliases if alias_mark(each) not in self._marked)
        if free != title.aliases:
            title = replace(title, aliases=free)
        self._put(key, filled(self.titles.get(key) or Title(title.name), title))

    def find(self, title: Title, *, loose: bool) -> Key | None:
        """The one item that the title names: by an alias, or else by a name and the year.

        If `loose`, a year may be unknown on one side, so long as there is only one namesake.
        """
        for alias in title.aliases:
            for key in self._marked.get(alias_mark(alias), ()):
                return key
        if not (namesakes := self.namesakes(title)):
            return None
        possible = {key: each for key, each in namesakes.items() if not _differ(title, each)}
        fits = [key for key, each in possible.items() if each.year == title.year]
        if not fits and loose and (title.year is None or len(namesakes) == 1):
            fits = [key for key, each in possible.items() if None in (each.year, title.year)]
        if len(fits) > 1:  # A main name counts for more than another name.
            fits = [key for key in fits if name_mark(possible[key].name) == name_mark(title.name)]
        if len(fits) > 1 and _are_one([possible[key] for key in fits]):
            return fits[0]
        if len(fits) > 1 and not title.aliases:  # It may have been kept as typed before.
            return next((key for key in fits if _is_as_typed(possible[key], title)), None)
        return fits[0] if len(fits) == 1 else None

    def namesakes(self, title: Title) -> dict[Key, Title]:
        names = name_marks(title) if self._marked else ()
        return {key: self.titles[key] for mark in names for key in self._marked.get(mark, ())}

    def is_ambiguous(self, title: Title, but: Key | None = None) -> bool:
        """Whether a title with no id could as well mean an item other than `but`."""
        rivals = (each for key, each in self.namesakes(title).items() if key is not but)
        return not title.aliases and any(title.year in (None, each.year) for each in rivals)

    def _put(self, key: Key, title: Title) -> None:
        self.titles[key] = title
        for mark in marks(title):
            self._marked.setdefault(mark, {})[key] = None


def likely_twins(titles: Mapping[Key, Title]) -> list[tuple[Key, Key]]:
    """Each title that has no year, with its namesake that has one, if there is just one."""
    undated = {key: title for key, title in titles.items() if title.year is None}
    wanted = {mark for title in undated.values() for mark in name_marks(title)}
    dated = Register(
        (key, title)
        for key, title in titles.items()
        if wanted and title.year and not wanted.isdisjoint(name_marks(title))
    )
    found = ((key, dated.namesakes(title)) for key, title in undated.items())
    return [(key, next(iter(some))) for key, some in found if len(some) == 1]


def _differ(one: Title, other: Title) -> bool:
    """Whether one source knows them under two ids."""
    ids = dict(one.aliases)
    return any(
        ids.get(source, id_) != id_ for source, id_ in other.aliases if source not in EDITIONS
    )


def _are_one(titles: Sequence[Title]) -> bool:
    """Whether nothing tells them apart. Two holders can come by one title separately."""
    return not any(a.year != b.year or _differ(a, b) for a, b in combinations(titles, 2))


def _is_as_typed(known: Title, typed: Title) -> bool:
    return not known.aliases and known.year == typed.year


def _storable(text: str) -> str:
    return text.replace("\0", "\ufffd")  # PostgreSQL's text cannot hold a NUL.
