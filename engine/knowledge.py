"""What the engine knows before a round begins: tastes, facts, trust and past groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from types import MappingProxyType
from typing import Any

import numpy as np

from engine.latent.model import LatentModel
from engine.round import Item, PastRound, Round
from engine.taste.ratings import NEUTRAL, Floats, Ratings, Scores, locate, number

NOTHING: Mapping[str, Any] = MappingProxyType({})
NO_FACTS = Item()


@dataclass(frozen=True, eq=False)
class Knowledge:
    """An immutable snapshot, safe to share between threads. Build one with `learn`."""

    ratings: Scores
    items: Mapping[str, Item]
    trusts: Scores
    past: tuple[PastRound, ...]
    catalogue: "Knowledge | None" = None
    model: LatentModel | None = None
    """What `palaver train` learnt, for the method `latent-vote`."""

    @classmethod
    def of(cls, round_: Round) -> "Knowledge":
        """What the round itself tells. Nothing is fitted until an estimate is needed."""
        options = set(round_.options)
        ratings = {id_: other.seen | other.ratings for id_, other in round_.others.items()}
        for id_, member in round_.members.items():
            history = {item: stars for item, stars in member.ratings.items() if item not in options}
            ratings[id_] = history | member.seen
        everyone = round_.others | round_.members
        trusts = {id_: member.trusts for id_, member in everyone.items() if member.trusts}
        return cls(ratings, round_.items, trusts, round_.past)

    def history(self, member: str) -> Mapping[str, float]:
        """A member's lasting ratings."""
        return self.ratings.get(member, NOTHING)

    def item(self, id_: str) -> Item:
        """The facts of an item of this server or else of the catalogue."""
        if id_ in self.items:
            return self.items[id_]
        return self.catalogue.item(id_) if self.catalogue else NO_FACTS

    @cached_property
    def means(self) -> tuple[float, Floats, Floats, dict[str, int], dict[str, int]]:
        members = number(self.ratings)
        items = number(chain(self.items, *self.ratings.values()))
        table = Ratings.of(self.ratings, members, items)
        mean = (table.stars.sum() + 3 * NEUTRAL) / (len(table) + 3)
        left = table.stars - mean
        item = np.bincount(table.columns, left, len(items)) / (table.per_item + 3)
        left = left - item[table.columns]
        member = np.bincount(table.rows, left, len(members)) / (table.per_member + 3)
        return mean, np.append(member, 0), np.append(item, 0), members, items

    def estimate(self, members: Sequence[str], items: Sequence[str]) -> Floats:
        """Stars, members by items, from lasting ratings alone."""
        mean, member, item, rows, columns = self.means
        return mean + member[locate(members, rows), None] + item[locate(items, columns)]


def learn(
    ratings: Scores = NOTHING,
    items: Mapping[str, Item] = NOTHING,
    trusts: Scores = NOTHING,
    past: Sequence[PastRound] = (),
    catalogue: Knowledge | None = None,
) -> Knowledge:
    """Fit tastes to lasting ratings. A `catalogue` is shared, never refitted or copied."""
    return Knowledge(
        _frozen(ratings), MappingProxyType(dict(items)), _frozen(trusts), tuple(past), catalogue
    )


def _frozen(scores: Scores) -> Scores:
    return MappingProxyType({id_: MappingProxyType(dict(each)) for id_, each in scores.items()})
