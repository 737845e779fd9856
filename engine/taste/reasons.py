"""Why an item is suggested, in words that cite only those who allow it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.knowledge import Knowledge
from engine.taste.index import NO_FACTS
from engine.taste.lazy import lazy
from engine.taste.ratings import LIKED
from engine.taste.similarity import resemblance

ALIKE = 0.6
"""The least similarity at which one item is called like another."""
WELL_LIKED, MANY = 3.8, 10
"""The least mean, of at least so many ratings in the catalogue, that is worth a mention."""
NO_REASON = "Worth a try."


@dataclass(frozen=True)
class Witness:
    """Someone whose history may be quoted."""

    name: str
    history: Mapping[str, float]
    is_asked_for: bool = True
    """Whether the suggestion is for them, as opposed to for someone who trusts them."""


@dataclass(frozen=True)
class Reasons:
    """The reasons for a few items, each the most direct one that is true."""

    knowledge: Knowledge
    ids: Sequence[str]
    witnesses: Sequence[Witness]

    def of(self, id_: str) -> str:
        return next(self._all(id_))

    def _all(self, id_: str) -> Iterator[str]:
        for each in sorted(self.witnesses, key=lambda each: -each.history.get(id_, 0)):
            if (stars := each.history.get(id_, 0)) >= LIKED:
                who = each.name if each.is_asked_for else f"{each.name}, whom you trust,"
                yield f"{who} gave it {stars:.2g} stars."
        if id_ in self._lookalikes:
            yield self._lookalikes[id_]
        if self._is_well_liked(id_):
            yield "Widely liked by people who know it."
        if tags := self.knowledge.item(id_).tags:
            yield f"One to try if you fancy {' or '.join(tags[:2]).lower()}."
        yield NO_REASON

    @lazy
    def _lookalikes(self) -> dict[str, str]:
        liked = sorted(
            (-stars, self.knowledge.items.get(id_, NO_FACTS).name or id_, id_, each.name)
            for each in self.witnesses
            if each.is_asked_for
            for id_, stars in each.history.items()
            if stars >= LIKED and id_ not in self.ids
        )
        if not liked:
            return {}
        features = self.knowledge.index.features_of([*(id_ for _, _, id_, _ in liked), *self.ids])
        alike = resemblance(self.knowledge, features[: len(liked)], features[len(liked) :])
        lookalikes = {}
        for id_, column in zip(self.ids, alike.T, strict=True):
            if column.max() >= ALIKE:
                _, _, other, name = liked[column.argmax()]
                title = self.knowledge.item(other).name or other
                lookalikes[id_] = f"{name} liked {title}, and this has much in common with it."
        return lookalikes

    def _is_well_liked(self, id_: str) -> bool:
        if not self.knowledge.catalogue:
            return False
        ratings = self.knowledge.catalogue.dataset.ratings
        stars = ratings.stars[
            ratings.columns == self.knowledge.index.features_of([id_]).catalogue_columns[0]
        ]
        return bool(len(stars) >= MANY and stars.mean() >= WELL_LIKED)
