"""What the engine knows before a round begins: tastes, facts, trust and past groups."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from types import MappingProxyType
from typing import Self

import numpy as np

from engine.latent.model import LatentModel
from engine.round import Item, PastRound, Round
from engine.taste.estimators.contract import Dataset
from engine.taste.estimators.hybrid import Hybrid
from engine.taste.index import NOTHING, ItemIndex
from engine.taste.lazy import lazy
from engine.taste.ratings import HIGHEST, LOWEST, Floats, Indices, Ratings, Scores, locate, number


@dataclass(frozen=True, eq=False)
class Knowledge:
    """An immutable snapshot, safe to share between threads. Build one with `learn`."""

    ratings: Scores
    items: Mapping[str, Item]
    trusts: Scores
    past: tuple[PastRound, ...]
    catalogue: "Knowledge | None" = None
    thorough: bool = False
    """Whether it will serve many rounds, and so is worth the whole hybrid."""
    model: LatentModel | None = None
    """What `palaver train` learnt, for the method `latent-vote`."""

    @classmethod
    def of(cls, round_: Round) -> Self:
        """What the round itself tells. Nothing is fitted until an estimate is needed."""
        options = set(round_.options)
        ratings = {id_: other.ratings | other.seen for id_, other in round_.others.items()}
        for id_, member in round_.members.items():
            history = {item: stars for item, stars in member.ratings.items() if item not in options}
            ratings[id_] = history | member.seen
        everyone = round_.others | round_.members
        trusts = {id_: member.trusts for id_, member in everyone.items() if member.trusts}
        return cls(ratings, round_.items, trusts, round_.past)

    @property
    def has_ratings(self) -> bool:
        """Whether there is anything to fit a taste to."""
        return bool(self.catalogue) or any(self.ratings.values())

    def history(self, member: str) -> Mapping[str, float]:
        """A member's lasting ratings."""
        return self.ratings.get(member, NOTHING)

    def past_of(self, round_: Round) -> tuple[PastRound, ...]:
        """The rounds before this one: its own account if it gives one."""
        return round_.past or self.past

    def item(self, id_: str) -> Item:
        """The facts of an item of this server or else of the catalogue."""
        return self.index.item(id_)

    def estimate(self, members: Iterable[str], items: Sequence[str]) -> Floats:
        """Stars, members by items, from lasting ratings alone."""
        stars = self.taste.stars(self.rows(members)[:, None], self.index.features_of(items))
        return stars.clip(LOWEST, HIGHEST)

    def rows(self, members: Iterable[str]) -> Indices:
        """Where these members are in `dataset`."""
        return locate(members, self._members)

    @lazy
    def index(self) -> ItemIndex:
        rated = set(chain.from_iterable(self.ratings.values()))
        return ItemIndex(self.items, rated, self.catalogue.index if self.catalogue else None)

    @lazy
    def dataset(self) -> Dataset:
        members, columns, catalogue = self._members, self.index.columns, self.catalogue
        return Dataset(
            Ratings.of(self.ratings, members, columns),
            self.index.features[np.append(np.arange(len(columns)), len(self.index.ids))],
            Ratings.of(self.trusts, members, members),
            tuple(self.rows(each.members) for each in self.past),
            catalogue.taste.factors if catalogue and len(catalogue.dataset.ratings) else None,
        )

    @lazy
    def taste(self) -> Hybrid:
        if not self.has_ratings:
            return _no_taste()
        return Hybrid.fit(self.dataset) if self.thorough else Hybrid.sketch(self.dataset)

    @lazy
    def _members(self) -> dict[str, int]:
        if not any(self.ratings.values()):
            return {}
        attended = (each.members for each in self.past)
        return number(chain(self.ratings, self.trusts, *self.trusts.values(), *attended))


NOTHING_KNOWN = Knowledge(NOTHING, NOTHING, NOTHING, ())


def learn(
    ratings: Scores = NOTHING,
    items: Mapping[str, Item] = NOTHING,
    trusts: Scores = NOTHING,
    past: Sequence[PastRound] = (),
    catalogue: Knowledge | None = None,
    model: LatentModel | None = None,
) -> Knowledge:
    """Fit tastes to lasting ratings, now, so that no round has to wait for it.

    A `catalogue` is shared, never refitted or copied. An item is found there by
    `Item.catalogue_id`, and an id that `items` lacks is taken for the catalogue's own.
    """
    items = MappingProxyType(dict(items))
    knowledge = Knowledge(
        _frozen(ratings), items, _frozen(trusts), tuple(past), catalogue, thorough=True, model=model
    )
    _ = knowledge.taste, knowledge.index.places, knowledge.dataset.item_residuals
    return knowledge


@cache
def _no_taste() -> Hybrid:
    """The same for every new club, so it is fitted once."""
    return Hybrid.sketch(NOTHING_KNOWN.dataset)


def _frozen(scores: Scores) -> Scores:
    return MappingProxyType({id_: MappingProxyType(dict(each)) for id_, each in scores.items()})
