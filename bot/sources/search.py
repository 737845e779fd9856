"""Finding titles from their first letters, forgiving case, accents and typos."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import nsmallest
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.sources.titles import Title, normalise, parse_title

_ARTICLE = re.compile(r"(?:the|an?) (?=\S)", re.IGNORECASE)
_ENDING = re.compile(r"(?<=\w)(?:, (?i:the|an?)| by [A-Z]\S+(?: [A-Z]\S+){1,2})$")
"""As in "Hobbit, The" and "Emma by Jane Austen"."""
_NUMBERING = re.compile(r"\d+|(?<= )(?:[ivx]+|\w)(?= |$)|[^\w\s.,:;!?'’&()-]")
_UNFINISHED_YEAR = re.compile(r"\s*\(\d{0,4}$")
_BARE_YEAR = re.compile(r"(.*?\w)[ ,–-]{1,3}\[?(18[89]\d|19\d\d|20[0-3]\d)\]?")
_WAYS_TO_COUNT = (
    "1 2 3 4 5 6 7 8 9 10 11 12 13",
    "one two three four five six seven eight nine ten eleven twelve thirteen",
    "i ii iii iv v vi vii viii ix x xi xii xiii",
)
_NUMBERS = {w: ways for ways in zip(*map(str.split, _WAYS_TO_COUNT), strict=True) for w in ways}
_LETTERS_PER_TYPO, _MOST_TYPOS = 4, 2
_LAST = "\U0010ffff"
EXACT, BEGINS, CONTAINS, MISTYPED = range(4)

Hit = tuple[int, str]
"""How close a match is, from 0, and its label."""
Entry = tuple[str, Iterable[str]]
"""A label, and the names that it is found by."""
_Row = tuple[str, int, str]
"""A key, how many labels are better known, and its label."""


class TitleIndex:
    """Labels, best known first, each found by any of its names. Build it off the event loop."""

    def __init__(self, titles: Iterable[Entry]) -> None:
        rows = (row for rank, each in enumerate(titles) for row in _rows(each, rank))
        self._fill(sorted(rows, key=itemgetter(0)))

    def changed(self, gone: Iterable[Entry], new: Iterable[Entry]) -> "TitleIndex":
        """A copy with some labels for others. All that are added so go by the alphabet."""
        rows = [*self._rows, *(row for each in new for row in _rows(each))]
        rows.sort()
        for row in (row for each in gone for row in _rows(each)):
            del rows[bisect_left(rows, row)]
        index = TitleIndex(())
        index._fill(rows)
        return index

    def hits(self, key: str, most: int) -> list[Hit]:
        """Some of the closest matches, and at least `most` if there are so many."""
        found: dict[str, int] = {}
        for closeness, places in self._matches(key, most):
            for _, label in nsmallest(2 * most, {self._rows[at][1:] for at in places}):
                found.setdefault(label, closeness)
            if len(found) >= most:
                break
        return [(closeness, label) for label, closeness in found.items()]

    def named(self, key: str) -> list[str]:
        rows = self._rows[bisect_left(self._keys, key) : bisect_right(self._keys, key)]
        return [label for _, _, label in rows]

    def near(self, key: str) -> list[Hit]:
        """The labels with a name that is this one but for a slip or two."""
        close = process.extract(
            key, self._keys, scorer=OSA.distance, score_cutoff=_slips(key), limit=50
        )
        return [(int(typos), self._rows[at][2]) for _, typos, at in close]

    def _fill(self, rows: Sequence[_Row]) -> None:
        self._rows = tuple(rows)
        self._keys = tuple(map(itemgetter(0), rows))
        self._text = "\n".join(self._keys)
        self._ends = np.cumsum(np.fromiter(map(len, self._keys), np.intp) + 1)

    def _matches(self, key: str, most: int) -> Iterator[tuple[int, Iterable[int]]]:
        keys, beginning = self._keys, self._beginning(key)
        yield EXACT, range(beginning.start, bisect_right(keys, key))
        yield BEGINS, range(beginning.start, beginning.stop)
        inside = zip(re.finditer(re.escape(key), self._text), range(20 * most), strict=False)
        yield CONTAINS, [bisect_right(self._ends, found.start()) for found, _ in inside]
        if not (allowed := min(len(key) // _LETTERS_PER_TYPO, _MOST_TYPOS)):
            return
        # Whole titles are compared everywhere; unfinished ones, where the first letter is right.
        near = self._beginning(key[0])
        begun = [each[: len(key)] for each in keys[near]]
        for choices, first in ((keys, 0), (begun, near.start)):
            close = process.extract(
                key, choices, scorer=OSA.distance, score_cutoff=allowed, limit=20 * most
            )
            for typos in range(1, allowed + 1):
                yield MISTYPED + typos, [first + at for _, count, at in close if count == typos]

    def _beginning(self, key: str) -> slice:
        return slice(bisect_left(self._keys, key), bisect_left(self._keys, key + _LAST))


def search(indexes: Iterable[TitleIndex], typed: str, most: int) -> list[str]:
    """The closest labels, with earlier indexes first among equals. A typed year goes first."""
    title = parse_title(_UNFINISHED_YEAR.sub("", typed))
    if not (key := normalise(title.name)):
        return []
    hits = [hit for index in indexes for hit in index.hits(key, most)]
    year = f"({title.year})"
    hits.sort(key=lambda hit: (hit[0], not hit[1].endswith(year)))
    return list(dict.fromkeys(label for _, label in hits))[:most]


def lookalikes(indexes: Sequence[TitleIndex], title: Title) -> list[str]:
    """Other labels that a title may be a careless spelling of, the closest first."""
    ours = _Spelling.of(title)
    found = {
        label: typos
        for index in indexes
        for key in _keys(title.name)
        for typos, label in index.near(key)
        if _may_be(ours, _spelt(label))
    }
    for other in _respellings(title):
        for index in indexes:
            named = index.named(normalise(other.name))
            found |= {label: 0 for label in named if _years_agree(other, parse_title(label))}
    return sorted(found, key=lambda label: (found[label], label))


def _respellings(title: Title) -> Iterator[Title]:
    """With its numbers written otherwise, as in "Rocky 2", or its last one taken for a year."""
    if title.year is None and (dated := _BARE_YEAR.fullmatch(title.name)):
        yield Title(dated[1], int(dated[2]))
    words = re.findall(r"\w+", title.name.casefold())
    for way in range(len(_WAYS_TO_COUNT)) if len(words) > 1 else ():
        respelt = [_NUMBERS[word][way] if word in _NUMBERS else word for word in words]
        if respelt != words:
            yield Title(" ".join(respelt), title.year)


def _years_agree(one: Title, other: Title) -> bool:
    """Sources differ by a year on a release."""
    return not (one.year and other.year and abs(one.year - other.year) > 1)


class _Spelling(NamedTuple):
    """What `_may_be` compares. In a list of like titles, each is compared with dozens."""

    title: Title
    key: str
    keys: frozenset[str]
    numbering: list[str]

    @classmethod
    def of(cls, title: Title) -> "_Spelling":
        name = title.name
        return cls(title, normalise(name), frozenset(_keys(name)), _NUMBERING.findall(name.lower()))


@lru_cache(maxsize=512)
def _spelt(label: str) -> _Spelling:
    return _Spelling.of(parse_title(label))


def _may_be(one: _Spelling, other: _Spelling) -> bool:
    """A "Rocky II" is no slip for "Rocky III"."""
    if (one.key, one.title.year) == (other.key, other.title.year):
        return False  # That is the very same, and no near miss.
    if not _years_agree(one.title, other.title):
        return False
    if not one.keys.isdisjoint(other.keys):
        return True
    if one.numbering != other.numbering:
        return False
    # Two slips in one short word make another word, as in Monday and Sunday.
    words = [list(map(normalise, each.title.name.lower().split())) for each in (one, other)]
    return len(words[0]) != len(words[1]) or all(
        OSA.distance(a, b) <= max(_slips(a), 1) for a, b in zip(*words, strict=True)
    )


def _slips(key: str) -> int:
    return min((len(key) - 1) // _LETTERS_PER_TYPO, _MOST_TYPOS)


def _rows(entry: Entry, rank: int = 0) -> list[_Row]:
    label, names = entry
    return [(key, rank, label) for key in {key for name in names for key in _keys(name)}]


def _keys(name: str) -> Iterator[str]:
    yield normalise(name)
    if article := _ARTICLE.match(name):
        yield normalise(name[article.end() :])
    if ending := _ENDING.search(name):
        yield from _keys(name[: ending.start()])
