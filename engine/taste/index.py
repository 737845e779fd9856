"""Every item that a server or a catalogue knows, with its features."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

import numpy as np

from engine.round import Item
from engine.taste.features import FACTS_ONLY, ItemFeatures, Vocabulary
from engine.taste.lazy import lazy
from engine.taste.ratings import UNKNOWN, locate

NOTHING: Mapping[str, Any] = MappingProxyType({})
NO_FACTS = Item()


@dataclass(frozen=True, eq=False)
class ItemIndex:
    """Items by id. The rated ones come first, in the order of the ratings' columns."""

    items: Mapping[str, Item]
    rated: Collection[str]
    catalogue: "ItemIndex | None" = None

    @lazy
    def columns(self) -> dict[str, int]:
        return {id_: column for column, id_ in enumerate(self.by_name(self.rated))}

    @lazy
    def ids(self) -> list[str]:
        return [*self.columns, *self.by_name(self.items.keys() - self.columns.keys())]

    @lazy
    def places(self) -> dict[str, int]:
        return {id_: place for place, id_ in enumerate(self.ids)}

    @lazy
    def features(self) -> ItemFeatures:
        """One item for each of `ids`, and then a stranger."""
        return self._describe([*self.ids, None], [*self._facts, NO_FACTS], self.vocabulary)

    @lazy
    def vocabulary(self) -> Vocabulary:
        return (self.catalogue.vocabulary if self.catalogue else FACTS_ONLY).extended(self._facts)

    @lazy
    def catalogue_ids(self) -> frozenset[str]:
        """The catalogue's ids of items that this index holds too."""
        return frozenset(self.ids).union(each.catalogue_id or "" for each in self._facts)

    @lazy
    def _facts(self) -> list[Item]:
        return [self.item(id_) for id_ in self.ids]

    def by_name(self, ids: Iterable[str], newer: Mapping[str, Item] = NOTHING) -> list[str]:
        """The order for breaking ties. That of ids would tell who was first to name an item."""

        def key(id_: str) -> tuple[str, int, str]:
            item = newer.get(id_) or self.items.get(id_, NO_FACTS)
            return item.name or "", item.year or 0, id_

        return sorted(ids, key=key)

    def item(self, id_: str, newer: Mapping[str, Item] = NOTHING) -> Item:
        """An item's facts, with any gaps filled from what was learnt and from the catalogue."""
        item = self.items.get(id_)
        if (latest := newer.get(id_)) and latest is not item:
            item = _filled(latest, item) if item else latest
        if not self.catalogue:
            return item or NO_FACTS
        if item is None:
            return self.catalogue.item(id_).model_copy(update={"catalogue_id": id_})
        listed = self.catalogue.items.get(item.catalogue_id or "")
        return _filled(item, listed) if listed else item

    def features_of(self, ids: Sequence[str], newer: Mapping[str, Item] = NOTHING) -> ItemFeatures:
        """These items, met or not. Facts in `newer` replace those that were learnt."""
        places = locate(ids, self.places)
        if newer is not self.items and (changed := newer.keys() & ids):
            changed = {id_ for id_ in changed if newer[id_] != self.items.get(id_)}
            places[[id_ in changed for id_ in ids]] = UNKNOWN
        new = np.flatnonzero(places == UNKNOWN)
        if not len(new):
            return self.features[places]
        new_ids = [ids[at] for at in new.tolist()]
        facts = [self.item(id_, newer) for id_ in new_ids]
        both = self.features[places] + self._describe(
            new_ids, facts, self.vocabulary.extended(facts)
        )
        order = np.arange(len(ids))
        order[new] = len(ids) + np.arange(len(new))
        return both[order]

    def _describe(
        self, ids: Sequence[str | None], facts: list[Item], words: Vocabulary
    ) -> ItemFeatures:
        theirs = self.catalogue.columns if self.catalogue else NOTHING
        listed = locate([each.catalogue_id for each in facts], theirs)
        return ItemFeatures(locate(ids, self.columns), listed, *words.describe(facts))


def _filled(item: Item, more: Item) -> Item:
    gaps = {field: fact for field, fact in more if fact and not getattr(item, field)}
    return item.model_copy(update=gaps) if gaps else item
