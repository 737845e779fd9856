"""What one member or channel may know of one kind, made from an earlier view and what differs.

Whichever view it is made from, it comes out the same. Its parts are made off the event loop.
"""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import NamedTuple

import engine
from bot.services.knowledge.fit import MANY_RATINGS, Fit
from bot.services.knowledge.library import Items, Library, differing
from bot.services.knowledge.sight import Sight
from bot.sources.search import Entry, TitleIndex


class Edition(NamedTuple):
    """A library and the catalogue's packs, as of one version of the server's taste."""

    version: int
    library: Library
    pack_ids: tuple[int, ...]


@dataclass(eq=False)
class View:
    """The items in one sight, with their index and the taste that they teach."""

    edition: Edition
    sight: Sight
    items: Items = field(default_factory=dict)
    knowledge: engine.Knowledge | None = None
    """Once it has been learnt."""
    _indexed: tuple[Items, TitleIndex] = ({}, TitleIndex(()))
    _fit: Fit = field(default_factory=Fit)
    _learning: Lock = field(default_factory=Lock, init=False)

    @classmethod
    def blank(cls, sight: Sight) -> "View":
        return cls(Edition(0, Library({}, frozenset(), frozenset()), ()), sight)

    @property
    def is_large(self) -> bool:
        return sum(len(each.stars) for each in self.items.values()) > MANY_RATINGS

    def moved(self, edition: Edition, sight: Sight) -> "View":
        """The view of another edition or sight. Only items that could differ are looked at."""
        library, last, was = edition.library, self.edition.library, self.sight
        ids = differing(last.items, library.items)
        parties = (last.citing ^ library.citing) | (was.channels ^ sight.channels)
        parties |= {was.holder_id} ^ {sight.holder_id}
        if was.is_member != sight.is_member:
            ids.update(library.items)
        elif parties := parties & library.parties:
            ids.update(
                i for i, each in library.items.items() if not parties.isdisjoint(each.parties)
            )
        items = dict(self.items)
        for id_ in ids:
            holdings = library.items.get(id_)
            if not (seen := holdings.seen(sight, library.citing) if holdings else None):
                items.pop(id_, None)
            elif seen != items.get(id_):
                items[id_] = seen
        return replace(self, edition=edition, sight=sight, items=items, knowledge=None)

    def index(self) -> TitleIndex:
        items, index = self._indexed
        if items is not self.items:
            both = [(_entry(items, i), _entry(self.items, i)) for i in differing(items, self.items)]
            if both := [(old, new) for old, new in both if old != new]:
                index = index.changed(*(filter(None, each) for each in zip(*both, strict=True)))
            self._indexed = self.items, index
        return index

    def learn(
        self, catalogue: engine.Knowledge | None, about: Container[int] | None
    ) -> engine.Knowledge:
        """If it is only `about` some items, an earlier fit may stand in."""
        with self._learning:  # Several may share a view, and ask at once.
            fit, holder_id = self._fit, self.sight.holder_id
            ids = differing(fit.items, self.items)
            is_alike = fit.serves(holder_id, catalogue)
            if (
                is_alike
                and ids
                and about is not None
                and fit.stands_in(self.items, holder_id, ids, about)
            ):
                return fit.knowledge
            if ids or not is_alike:
                self._fit = fit.moved(self.items, holder_id, ids, catalogue)
            self.knowledge = self._fit.knowledge
            return self.knowledge


def _entry(items: Items, id_: int) -> Entry | None:
    if id_ not in items:
        return None
    title = items[id_].shown.title
    return str(title), (title.name, *title.other_names)
