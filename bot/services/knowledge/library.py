"""The one rule for which titles and ratings a member, or a channel, may be shown anything from."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from operator import itemgetter

import engine
from bot.services.knowledge.sight import Sight
from bot.sources.identity import filled
from bot.sources.titles import Title
from bot.store.titles.items import Item, KnownItem
from bot.store.titles.library import Reader

OTHERS = 3
"""How many others must have rated a title before their ratings may shape what a member sees."""
_FEW = 1000

Rating = tuple[int, int, float, int]
"""Member, item, stars, and whose title was rated."""


@dataclass(frozen=True)
class Shown:
    """A title as it may be shown."""

    title: Title
    catalogue_id: str | None
    channels: frozenset[int] = frozenset()
    """Where it has come up, of the channels in sight."""
    is_only_there: bool = False
    """Whether there is no other way to know of it."""

    @classmethod
    def of(cls, item: Item | KnownItem) -> "Shown":
        return cls(item.as_title(), item.catalogue_id)

    def __or__(self, more: "Shown") -> "Shown":
        same = self.title == more.title
        return Shown(
            self.title if same else filled(self.title, more.title),
            self.catalogue_id or more.catalogue_id,
            self.channels | more.channels,
            self.is_only_there and more.is_only_there,
        )

    @cached_property
    def described(self) -> engine.Item:
        title, facts = self.title, self.title.facts
        return engine.Item(
            name=title.name,
            year=title.year,
            tags=facts.tags,
            minutes=facts.minutes,
            players=facts.players,
            catalogue_id=self.catalogue_id,
        )


@dataclass(frozen=True)
class Own:
    """What a member has entered themselves. A channel has none."""

    titles: Mapping[int, Shown] = field(default_factory=dict)
    ratings: Sequence[Rating] = ()
    digests: Mapping[int, int] = field(default_factory=dict)

    @classmethod
    async def read(cls, reader: Reader, sight: Sight) -> "Own":
        if not sight.is_member:
            return cls()
        titles = {item.id: Shown.of(item) for item in await reader.held_by(sight.holder_id)}
        return cls(titles, await reader.ratings(sight.holder_id))

    async def renewed(self, reader: Reader, sight: Sight) -> "Own":
        """The same as `read` gives, for which only the titles that have changed are read."""
        if not sight.is_member:
            return self
        digests, titles = await reader.digests(sight.holder_id), dict(self.titles)
        if changed := [id_ for id_, digest in digests.items() if self.digests.get(id_) != digest]:
            found = await (reader.of(changed) if len(changed) < _FEW else reader).held_by(
                sight.holder_id
            )
            titles |= {item.id: Shown.of(item) for item in found}
        ratings = await reader.ratings(sight.holder_id)
        return Own({id_: titles[id_] for id_ in digests}, ratings, digests)


@dataclass(frozen=True)
class Visible:
    """All that one `Sight` takes in."""

    titles: Mapping[int, Shown]
    ratings: Mapping[int, Mapping[int, float]]
    """Stars by member and item."""


@dataclass(frozen=True)
class Library:
    """Everyone's titles and ratings of one kind. Nothing may be shown from it but by `visible`."""

    held: Mapping[int, Mapping[int, Shown]]
    """By holder and item. Of members' titles, only enough to describe each item."""
    channels: frozenset[int]
    ratings: Sequence[Rating]
    citing: frozenset[int]

    @classmethod
    async def read(cls, reader: Reader) -> "Library":
        held: dict[int, dict[int, Shown]] = {}
        for item in await reader.held_by_channels():
            shown = Shown(item.as_title(), item.catalogue_id, frozenset({item.holder_id}), True)
            held.setdefault(item.holder_id, {})[item.id] = shown
        channels = frozenset(held)
        for item in await reader.held_by_members():
            held.setdefault(item.holder_id, {})[item.id] = Shown.of(item)
        return cls(held, channels, await reader.ratings(), await reader.citing())

    @cached_property
    def holders(self) -> frozenset[int]:
        """Everyone who has a title or a rating in it."""
        return frozenset(self.held).union(map(itemgetter(0), self.ratings))

    def visible(self, sight: Sight, own: Own) -> Visible:
        """One's own, that of channels in sight, of members who allow citing, and what is pooled."""
        theirs: dict[int, dict[int, float]] = {}
        for member, item, stars, holder in self.ratings:
            if member != sight.holder_id and (holder == member or holder in sight.channels):
                theirs.setdefault(member, {})[item] = stars
        # In a channel, whoever reads it may be one of the raters.
        enough = OTHERS if sight.is_member else OTHERS + 1
        counts = Counter(chain.from_iterable(theirs.values()))
        pooled = {item for item, count in counts.items() if count >= enough}
        ratings = {
            member: rated if member in self.citing else _only(rated, pooled)
            for member, rated in theirs.items()
        }
        ratings[sight.holder_id] = {item: stars for _, item, stars, _ in own.ratings}

        titles = dict(own.titles)
        for item, shown in self._titles(sight, own, pooled):
            titles[item] = titles[item] | shown if item in titles else shown
        return Visible(titles, {member: rated for member, rated in ratings.items() if rated})

    def _titles(self, sight: Sight, own: Own, pooled: set[int]) -> Iterable[tuple[int, Shown]]:
        """The nearest first, since the first spelling is kept."""
        for channel in sorted(sight.channels, key=lambda id_: (id_ != sight.holder_id, id_)):
            yield from self.held.get(channel, {}).items()
        for _, item, _, holder in own.ratings:
            is_lost = holder in self.channels and holder not in sight.channels
            if is_lost and item in self.held[holder]:  # What they have rated stays theirs.
                yield item, self.held[holder][item]
        for member in sorted(self.held.keys() - self.channels - {sight.holder_id}):
            for item, shown in self.held[member].items():
                if item in pooled or member in self.citing:
                    yield item, shown


def _only(rated: Mapping[int, float], items: set[int]) -> dict[int, float]:
    return {item: stars for item, stars in rated.items() if item in items}
