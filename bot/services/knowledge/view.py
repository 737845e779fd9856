"""What one member or channel may know of one kind, made from an earlier view and what differs.

Whichever view it is made from, it comes out the same. Its parts are made off the event loop.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from threading import Lock
from typing import NamedTuple

import engine
from bot.services.knowledge.fit import Fit, is_large
from bot.services.knowledge.library import Items, Library
from bot.services.knowledge.sight import Sight
from bot.sources.search import Entry, TitleIndex

_LACKING = 0.02
"""An earlier fit is replaced once it lacks the latest of this share of the items."""


class Edition(NamedTuple):
    """A library and the catalogue's packs, as of one version of the server's taste."""

    version: int
    library: Library
    pack_ids: tuple[int, ...]


class _Index(NamedTuple):
    items: Items
    titles: TitleIndex


@dataclass(eq=False)
class View:
    """The items in one sight, with their index and the taste that they teach."""

    edition: Edition
    sight: Sight
    items: Items = field(default_factory=dict)
    knowledge: engine.Knowledge | None = None
    """Once it has been learnt."""
    # Each is the latest that this view or an earlier one made, with the items touched since.
    _index: tuple[_Index, frozenset[int]] = _Index({}, TitleIndex(())), frozenset()
    _fit: tuple[Fit, frozenset[int]] = Fit(), frozenset()
    _learning: Lock = field(default_factory=Lock, init=False)

    @classmethod
    def blank(cls, sight: Sight) -> "View":
        return cls(Edition(0, Library({}, frozenset(), {}), ()), sight)

    @property
    def is_large(self) -> bool:
        return is_large(self.edition.library.parts)

    @property
    def is_fit_behind(self) -> bool:
        return len(self._fit[1]) > _LACKING * len(self.items)

    def moved(self, edition: Edition, sight: Sight, written: Iterable[int] | None = None) -> "View":
        """The view of a later edition or another sight. `written` is what differs, if known."""
        library, was = edition.library, self.sight
        if written is None or was.is_member != sight.is_member:
            written = self.items.keys() | library.items.keys()
        parties = (self.edition.library.citing ^ library.citing) | (was.channels ^ sight.channels)
        parties |= {was.holder_id} ^ {sight.holder_id}
        items, touched = dict(self.items), set()
        for id_ in set(written).union(*(library.parts.get(each, ()) for each in parties)):
            holdings = library.items.get(id_)
            seen = holdings.seen(sight, library.citing) if holdings else None
            if seen != items.get(id_):
                touched.add(id_)
                if seen:
                    items[id_] = seen
                else:
                    del items[id_]
        (index, unindexed), (fit, unfitted) = self._index, self._fit
        return View(
            edition, sight, items, None, (index, unindexed | touched), (fit, unfitted | touched)
        )

    def index(self) -> TitleIndex:
        (items, titles), touched = self._index
        both = [(_entry(items, id_), _entry(self.items, id_)) for id_ in touched]
        if both := [(old, new) for old, new in both if old != new]:
            titles = titles.changed(*(filter(None, each) for each in zip(*both, strict=True)))
        self._index = _Index(self.items, titles), frozenset()
        return titles

    def stand_in(
        self, catalogue: engine.Knowledge | None, about: Container[int]
    ) -> engine.Knowledge | None:
        """An earlier fit, if it will do for a question `about` these items."""
        (fit, touched), me = self._fit, self.sight.holder_id
        will_do = fit.serves(me, catalogue) and fit.stands_in(self.items, me, touched, about)
        return fit.knowledge if will_do else None

    def learn(self, catalogue: engine.Knowledge | None) -> engine.Knowledge:
        with self._learning:  # Several may share a view, and ask at once.
            (fit, touched), me = self._fit, self.sight.holder_id
            changed = [id_ for id_ in touched if fit.items.get(id_) != self.items.get(id_)]
            if changed or not fit.serves(me, catalogue):
                fit = fit.moved(self.items, me, changed, catalogue)
            self.knowledge, self._fit = fit.knowledge, (fit, frozenset())
            return fit.knowledge


def _entry(items: Items, id_: int) -> Entry | None:
    if id_ not in items:
        return None
    title = items[id_].shown.title
    return str(title), (title.name, *title.other_names)
