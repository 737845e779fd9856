"""The taste that the items in one sight teach, and when an earlier fit of it will do."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sized
from dataclasses import dataclass, field
from typing import Any

import engine
from bot.services.knowledge.library import Items
from bot.sources.identity import likely_twins
from engine.knowledge import NOTHING_KNOWN

MANY_RATINGS = 5000


def is_large(holdings: Mapping[Any, Sized]) -> bool:
    """Whether a fit of all that each holder has takes so long that an earlier one may stand in."""
    return sum(map(len, holdings.values())) > MANY_RATINGS


@dataclass(frozen=True)
class Fit:
    """Some items, and what the engine has made of them for one holder."""

    items: Items = field(default_factory=dict)
    holder_id: int = 0
    stars: Mapping[int, Mapping[str, float]] = field(default_factory=dict)
    """By member, with no guesses among them."""
    knowledge: engine.Knowledge = NOTHING_KNOWN

    def serves(self, holder_id: int, catalogue: engine.Knowledge | None) -> bool:
        """Whether the same items would teach this holder the same."""
        holders = {self.holder_id, holder_id}
        is_alike = len(holders) == 1 or holders.isdisjoint(self.stars)
        return is_alike and catalogue is self.knowledge.catalogue

    def stands_in(
        self, items: Items, holder_id: int, changed: Iterable[int], about: Container[int]
    ) -> bool:
        """Whether all that it knows is still in sight, and it is slow to replace.

        It must lack none of the holder's own ratings, and none of the items that it is `about`.
        """

        def only_grew(id_: int) -> bool:
            if not (now := items.get(id_)):
                return id_ not in self.items
            shown, stars = self.items.get(id_, (now.shown, {}))
            if shown.described != now.shown.described or not stars.items() <= now.stars.items():
                return False
            newcomers = now.stars.keys() - stars.keys()
            return not (holder_id in newcomers or (newcomers and id_ in about))

        return is_large(self.stars) and all(map(only_grew, changed))

    def moved(
        self,
        items: Items,
        holder_id: int,
        changed: Iterable[int],
        catalogue: engine.Knowledge | None,
    ) -> "Fit":
        """The fit of other items, which differ from these only where `changed`."""
        stars = defaultdict(dict, {member: dict(each) for member, each in self.stars.items()})
        things = dict(self.knowledge.items)
        for id_ in changed:
            name = str(id_)
            if old := self.items.get(id_):
                del things[name]
                for member in old.stars:
                    del stars[member][name]
            if new := items.get(id_):
                things[name] = new.shown.described
                for member, value in new.stars.items():
                    stars[member][name] = value
        kept = {member: stars[member] for member in sorted(stars) if stars[member]}
        ratings = {str(member): each for member, each in kept.items()}
        if holder_id in kept:
            ratings[str(holder_id)] = own = dict(kept[holder_id])
            share(_twins(items), [own])
        knowledge = engine.Knowledge(ratings, things, {}, (), catalogue)
        _ = knowledge.taste, knowledge.index.places
        return Fit(items, holder_id, kept, knowledge)


def share(twins: list[tuple[str, str]], histories: Iterable[dict[str, float]]) -> None:
    """Take a rating of "Heat" for one of "Heat (1995)", and back. The guess is never stored."""
    for history in histories:
        for pair in twins:
            for one, other in (pair, pair[::-1]):
                if one in history:
                    history.setdefault(other, history[one])


def _twins(items: Items) -> list[tuple[str, str]]:
    shown = [(id_, each.shown) for id_, each in items.items()]
    undated = {mark for _, each in shown if each.title.year is None for mark in each.marks}
    titles = {str(id_): each.title for id_, each in shown if not undated.isdisjoint(each.marks)}
    return sorted(likely_twins(titles), key=lambda pair: str(titles[pair[0]]))
