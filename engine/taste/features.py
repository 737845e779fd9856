"""Items as the estimators see them: a place among the ratings, and a TF-IDF profile."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from typing import Self

import numpy as np
import scipy

from engine.round import Item
from engine.taste.ratings import UNKNOWN, Floats, Indices, Sparse, unit

MOST_TAGS = 512
"""How many of the commonest tags a server or a catalogue learns about."""
MOST_WORDS_AN_ITEM = 12
DECADES = range(194, 204)
LENGTHS = range(5)
"""In steps of 45 minutes."""
FACTS = (*(f"Decade {each}" for each in DECADES), *(f"Length {each}" for each in LENGTHS))
"""The first words of every vocabulary. Tags are case-folded, so none can be mistaken for these."""


@dataclass(frozen=True, eq=False)
class ItemFeatures:
    """A row of items. Each array has one entry an item."""

    columns: Indices
    """Where the item is among the ratings, or `UNKNOWN`."""
    catalogue_columns: Indices
    """Where it is among the catalogue's ratings, or `UNKNOWN`."""
    words: Indices
    weights: Floats
    """One for each of `words`, of length 1 in all. Unused places weigh 0."""

    def __len__(self) -> int:
        return len(self.columns)

    def __getitem__(self, at: Indices | slice) -> Self:
        return type(self)(
            self.columns[at], self.catalogue_columns[at], self.words[at], self.weights[at]
        )

    def __add__(self, other: "ItemFeatures") -> "ItemFeatures":
        shape = len(self) + len(other), max(self.words.shape[1], other.words.shape[1])
        words, weights = np.zeros(shape, np.intp), np.zeros(shape, np.float32)
        for at, part in ((slice(len(self)), self), (slice(len(self), None), other)):
            words[at, : part.words.shape[1]] = part.words
            weights[at, : part.words.shape[1]] = part.weights
        columns = np.concatenate([self.columns, other.columns])
        return ItemFeatures(
            columns,
            np.concatenate([self.catalogue_columns, other.catalogue_columns]),
            words,
            weights,
        )

    @property
    def width(self) -> int:
        """One more than the highest word."""
        return int(self.words.max(initial=0)) + 1

    def in_catalogue(self) -> Self:
        """A server's items as its catalogue sees them."""
        return replace(self, columns=self.catalogue_columns)

    def in_server(self) -> Self:
        """A catalogue's items as a server that has not rated them sees them."""
        return replace(self, columns=np.full(len(self), UNKNOWN), catalogue_columns=self.columns)

    def tags_only(self) -> Self:
        return replace(self, weights=unit(self.weights * (self.words >= len(FACTS))))

    def profiles(self, width: int) -> Sparse:
        """Items by the first `width` words."""
        weights = (self.weights * (self.words < width)).ravel()
        starts = np.arange(len(self) + 1) * self.words.shape[1]
        words = np.minimum(self.words, width - 1).ravel()
        return scipy.sparse.csr_array((weights, words, starts), shape=(len(self), width))


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The words that describe items, each with its inverse document frequency."""

    numbers: dict[str, int]
    rarity: Floats

    def extended(self, items: Sequence[Item]) -> "Vocabulary":
        """New tags are numbered last, commonest first, so that earlier features stay valid."""
        counts = Counter(chain.from_iterable(map(_words, items)))
        new = sorted(counts.keys() - self.numbers.keys(), key=lambda word: (-counts[word], word))
        if not (new := new[:MOST_TAGS]):
            return self
        rarity = np.log1p(np.log1p(len(items) / np.array([counts[word] for word in new])))
        numbers = {word: number for number, word in enumerate(new, len(self.numbers))}
        return Vocabulary(self.numbers | numbers, np.append(self.rarity, rarity.astype(np.float32)))

    def describe(self, items: Iterable[Item]) -> tuple[Indices, Floats]:
        """The `words` and `weights` of these items' features."""
        distinct: dict[frozenset[str], int] = {}
        kinds = np.array([distinct.setdefault(_words(i), len(distinct)) for i in items], np.intp)
        if not any(distinct):
            return np.zeros((len(kinds), 0), np.intp), np.zeros((len(kinds), 0), np.float32)
        numbers = self.numbers
        rows = [sorted([numbers[word] for word in each if word in numbers]) for each in distinct]
        lengths = np.array([len(row) for row in rows], np.intp)
        used = np.arange(min(lengths.max(initial=0), MOST_WORDS_AN_ITEM)) < lengths[:, None]
        words = np.zeros(used.shape, np.intp)
        words[used] = [word for row in rows for word in row[:MOST_WORDS_AN_ITEM]]
        return words[kinds], unit(self.rarity[words] * used)[kinds]


FACTS_ONLY = Vocabulary({word: at for at, word in enumerate(FACTS)}, np.ones(len(FACTS), "float32"))


def _words(item: Item) -> frozenset[str]:
    return _spell(item.tags, item.year and item.year // 10, item.minutes and item.minutes // 45 + 1)


@lru_cache(maxsize=4096)
def _spell(tags: tuple[str, ...], decade: int | None, length: int | None) -> frozenset[str]:
    words = set(map(str.casefold, tags))
    if decade:
        words.add(f"Decade {min(max(decade, DECADES[0]), DECADES[-1])}")
    if length:
        words.add(f"Length {min(length - 1, LENGTHS[-1])}")
    return frozenset(words)
