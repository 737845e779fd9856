"""The one rule for which titles and ratings a member, or a channel, may be shown anything from."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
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
_Titles = dict[int, tuple[dict[int, Shown], dict[int, Shown]]]
"""By item, the titles of channels and those of members."""


@dataclass(frozen=True, slots=True)
class Holdings:
    """Everyone's titles and ratings of one item. Nothing may be shown from it but by `seen`."""

    in_channels: Mapping[int, Shown]
    of_members: Mapping[int, Shown]
    """The fullest last."""
    ratings: tuple[Rating, ...]
    """Oldest first."""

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
    parts: Mapping[int, frozenset[int]]
    """For each member and channel that ever had any, the items that it holds or has rated."""

    @classmethod
    async def read(cls, reader: Reader) -> "Library":
        titles: _Titles = defaultdict(lambda: ({}, {}))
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
        return await in_proportion(lambda: cls._of(titles, ratings, citing), len(titles))

    @classmethod
    def _of(
        cls, titles: _Titles, ratings: Mapping[int, Sequence[Rating]], citing: frozenset[int]
    ) -> "Library":
        items, parts = {}, defaultdict(list)
        for id_, (in_channels, of_members) in titles.items():
            rated = tuple(ratings.get(id_, ()))
            items[id_] = Holdings(
                in_channels, dict(sorted(of_members.items(), key=_fullness)), rated
            )
            raters = (party for member, _, holder in rated for party in (member, holder))
            for party in {*in_channels, *of_members, *raters}:
                parts[party].append(id_)
        return cls(items, citing, {party: frozenset(ids) for party, ids in parts.items()})

    def titles(self, sight: Sight) -> dict[int, Shown]:
        """Those in sight: the holder's own first, and then those of channels."""
        found = {
            id_: seen.shown
            for id_, each in self.items.items()
            if (seen := each.seen(sight, self.citing))
        }
        own = self.parts.get(sight.holder_id, ())
        order = sorted(found, key=lambda id_: (id_ not in own, not found[id_].channels, id_))
        return {id_: found[id_] for id_ in order}

    def with_news(self, ids: set[int], news: "Library") -> "Library":
        """With these items as they have been read anew."""
        items = dict(self.items)
        for id_ in ids:
            items.pop(id_, None)
        items.update(news.items)
        parts, none = dict(self.parts), frozenset[int]()
        for party in parts.keys() | news.parts.keys():
            old, new = parts.get(party, none), news.parts.get(party, none)
            if old & ids != new:
                parts[party] = (old - ids) | new
        return Library(items, news.citing, parts)


def _fullness(held: tuple[int, Shown]) -> tuple[bool, int]:
    member_id, shown = held
    return bool(shown.title.facts.minutes), -member_id
