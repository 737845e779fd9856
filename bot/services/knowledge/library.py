"""The one rule for which titles and ratings a member, or a channel, may be shown anything from."""

from collections import defaultdict
from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

import engine
from bot.services.knowledge.sight import Sight
from bot.services.runtime.workers import in_proportion
from bot.sources.identity import filled, name_marks
from bot.sources.titles import Title
from bot.store.titles.items import Item, KnownItem
from bot.store.titles.library import Reader

OTHERS = 3
"""How many others must have rated a title before their ratings may shape what a member sees."""

Rating = tuple[int, float, int]
"""Member, stars, and whose title was rated."""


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
        if more is self:
            return self
        same = self.title == more.title
        return Shown(
            self.title if same else filled(self.title, more.title),
            self.catalogue_id or more.catalogue_id,
            self.channels | more.channels,
            self.is_only_there and more.is_only_there,
        )

    @cached_property
    def marks(self) -> tuple[str, ...]:
        return tuple(name_marks(self.title))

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


class Seen(NamedTuple):
    """An item as one `Sight` takes it in."""

    shown: Shown
    stars: Mapping[int, float]
    """By member."""


Items = Mapping[int, Seen]


@dataclass(frozen=True, slots=True, eq=False)
class Holdings:
    """Everyone's titles and ratings of one item. Nothing may be shown from it but by `seen`."""

    in_channels: Mapping[int, Shown]
    of_members: Mapping[int, Shown]
    """The fullest last."""
    ratings: tuple[Rating, ...]
    """Oldest first."""
    parties: tuple[int, ...]
    """Every member and channel that has a part in it."""

    @classmethod
    def of(
        cls, in_channels: Mapping[int, Shown], of_members: Mapping[int, Shown], rated: list[Rating]
    ) -> "Holdings":
        order = sorted(
            of_members, key=lambda id_: (bool(of_members[id_].title.facts.minutes), -id_)
        )
        parties = {*in_channels, *of_members}
        for member, _, holder in rated:
            parties.update((member, holder))
        ordered = {id_: of_members[id_] for id_ in order}
        return cls(in_channels, ordered, tuple(rated), tuple(parties))

    def seen(self, sight: Sight, citing: Container[int]) -> Seen | None:
        """One's own, that of channels in sight, of members who allow citing, and what is pooled."""
        me, channels = sight.holder_id, sight.channels
        stars = {
            member: value
            for member, value, holder in self.ratings
            if member != me and (holder == member or holder in channels)
        }
        # In a channel, whoever reads it may be one of the raters.
        if not (is_pooled := len(stars) >= OTHERS + (not sight.is_member)):
            stars = {member: value for member, value in stars.items() if member in citing}

        # The nearest first, since the first spelling is kept.
        titles = [self.of_members.get(me)]
        if self.in_channels:
            near = sorted(channels.intersection(self.in_channels), key=lambda id_: (id_ != me, id_))
            titles += map(self.in_channels.get, near)
        for member, value, holder in self.ratings:
            if member == me:  # What they have rated stays theirs, even if its channel is lost.
                stars[me] = value
                titles.append(self.in_channels.get(holder))
        fullest = {member in citing: member for member in self.of_members}
        for member in sorted(fullest.values()):
            if is_pooled or member in citing:
                titles.append(self.of_members[member])
        known = list(filter(None, titles))
        return Seen(reduce(or_, known), stars) if known else None


@dataclass(frozen=True)
class Library:
    """The holdings of each item of one kind, and who allows citing."""

    items: Mapping[int, Holdings]
    citing: frozenset[int]
    parties: frozenset[int]
    """All who have a part in it, or had one in a library that it was made from."""

    @classmethod
    async def read(cls, reader: Reader) -> "Library":
        titles: dict[int, tuple[dict[int, Shown], dict[int, Shown]]] = defaultdict(lambda: ({}, {}))
        async for known, holders, are_channels in reader.titles():
            shown, (in_channels, of_members) = Shown.of(known), titles[known.id]
            if are_channels:
                for id_ in holders:
                    in_channels[id_] = replace(shown, channels=frozenset({id_}), is_only_there=True)
            else:
                of_members.update(dict.fromkeys(holders, shown))
        ratings: dict[int, list[Rating]] = defaultdict(list)
        async for some in reader.ratings():
            for item, member, stars, holder in some:
                ratings[item].append((member, stars, holder))
        citing = await reader.citing()

        def gather() -> Library:
            items = {id_: Holdings.of(*each, ratings[id_]) for id_, each in titles.items()}
            parties = frozenset(id_ for each in items.values() for id_ in each.parties)
            return cls(items, citing, parties)

        return await in_proportion(gather, len(titles))

    def titles(self, sight: Sight) -> dict[int, Shown]:
        """Those in sight: the holder's own first, and then those of channels."""
        found = {
            id_: seen.shown
            for id_, each in self.items.items()
            if (seen := each.seen(sight, self.citing))
        }

        def distance(id_: int) -> tuple[bool, bool, int]:
            return sight.holder_id not in self.items[id_].parties, not found[id_].channels, id_

        return {id_: found[id_] for id_ in sorted(found, key=distance)}

    def with_news(self, ids: Collection[int], news: "Library") -> "Library":
        """With these items as they have been read anew. The others are the very same objects."""
        items = dict(self.items)
        for id_ in ids:
            items.pop(id_, None)
        items.update(news.items)
        return Library(items, news.citing, self.parties | news.parties)


def differing(old: Mapping[int, object], new: Mapping[int, object]) -> set[int]:
    """The ids that do not stand for the very same object in both."""
    ids = {id_ for id_, each in new.items() if old.get(id_) is not each}
    return ids.union(id_ for id_ in old if id_ not in new)
