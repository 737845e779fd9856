"""Deciding which item a title means, and adding to what is known of it.

A title is read against what its writer may know, so the reading gives nothing away. Beyond that it
joins another's item only by an id, or by the very same name and year, and learns nothing from it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from bot.services.app import App, Work
from bot.services.knowledge.library import Library, Shown
from bot.services.knowledge.sight import Sight
from bot.services.runtime.workers import compute
from bot.sources.identity import Register, filled, marks, name_mark, tidy
from bot.sources.titles import Title
from bot.store.titles import items, packs
from bot.store.titles.items import Item, KnownItem
from bot.store.titles.library import Reader

BATCH = 200
"""How many titles share their queries, and hold the event loop, at a time."""


@dataclass(frozen=True)
class Match:
    """The item that a title means."""

    id: int
    shown: Shown


async def resolve(work: Work, kind: str, titles: Sequence[Title], sight: Sight) -> list[KnownItem]:
    """Make the titles the holder's own. An ambiguous one stays as it was typed."""
    contested, found = _contested(titles), list[KnownItem]()
    for some in _batched(titles):
        ids, known = await _place(work, kind, some, sight, contested)
        new = await items.known(work.session, sight.holder_id, set(ids) - known.keys())
        found += map((known | {each.id: each for each in new}).__getitem__, ids)
    return found


async def resolve_batch(work: Work, kind: str, titles: Sequence[Title], sight: Sight) -> list[int]:
    """The ids that `resolve` would give, with nothing read back."""
    return (await _place(work, kind, titles, sight, _contested(titles)))[0]


async def resolve_long(
    app: App, server_id: int, kind: str, titles: Sequence[Title], sight: Sight
) -> list[int]:
    """The ids that `resolve` would give, in transactions short enough to hold up nobody."""
    contested, ids = await compute(lambda: _contested(titles)), list[int]()
    with app.database.background.work():
        for some in _batched(titles):
            async with app.write(server_id) as work:
                ids += (await _place(work, kind, some, sight, contested))[0]
    return ids


async def recognise(
    work: Work, kind: str, titles: Sequence[Title], sight: Sight
) -> list[Match | None]:
    """The item in sight that each of a batch of titles means, if any."""
    some = [tidy(title) for title in titles]
    batch = await _Batch.around(work, kind, some, sight, _contested(some))
    found = map(batch.find, some)
    return [Match(item.id, batch.shown[item.id]) if item else None for item in found]


async def are_certain(work: Work, kind: str, titles: Sequence[Title], sight: Sight) -> list[bool]:
    """Whether each of a batch of titles means one that is in sight or in the catalogue."""
    some = [tidy(title) for title in titles]
    batch = await _Batch.around(work, kind, some, sight, _contested(some))
    return [bool(batch.find(title) or batch.listed(title)) for title in some]


async def in_sight(
    work: Work, kind: str, ids: Collection[int], sight: Sight
) -> Mapping[int, Shown]:
    """Those of a few items that may be shown, as of this transaction."""
    library = await Library.read(Reader(work.session, work.server.id, kind, ids))
    return library.titles(sight)


async def relink(work: Work, some: Sequence[KnownItem]) -> None:
    """Tie one holder's items of one kind to the packs that are installed now."""
    if some:
        titles = [known.as_title() for known in some]
        batch = await _Batch.around(work, some[0].kind, titles, Sight.alone(some[0].holder_id))
        for item in [item for item, known in batch.known.items() if known in some]:
            item.catalogue_id = None
            batch.note(item, batch.own.titles[item], is_sure=True)
        await batch.save()


async def enrich(work: Work, known: KnownItem, found: Title) -> None:
    """Add what a look-up found. If that is another of the holder's items, only take its facts."""
    found, typed = tidy(found), known.as_title()
    batch = await _Batch.around(work, known.kind, [typed, found], Sight.alone(known.holder_id))
    if (item := batch.items.get(known.id)) and item in batch.known:  # It may have been merged.
        other = batch.own.find(found, loose=False)
        if other not in (None, item) or batch.own.is_ambiguous(typed, but=item):
            found = Title(known.title, facts=found.facts)
        batch.note(item, found, is_sure=True)
        await batch.save()


def _batched(titles: Sequence[Title]) -> list[Sequence[Title]]:
    return [titles[start : start + BATCH] for start in range(0, len(titles), BATCH)]


async def _place(
    work: Work, kind: str, titles: Sequence[Title], sight: Sight, contested: Collection[str]
) -> tuple[list[int], dict[int, KnownItem]]:
    """The titles' ids, and those among them that the holder knew already."""
    some = [tidy(title) for title in titles]
    batch = await _Batch.around(work, kind, some, sight, contested)
    placed = [batch.place(title) for title in some]
    await batch.save()
    return [item.id for item in placed], {each.id: each for each in batch.known.values()}


def _contested(titles: Sequence[Title]) -> set[str]:
    """The names given with several years. Whoever lists "Dune" and "Dune (1984)" means two."""
    years: dict[str, set[int | None]] = {}
    for title in titles:
        years.setdefault(name_mark(title.name), set()).add(title.year)
    return {name for name, given in years.items() if len(given) > 1}


@dataclass
class _Batch:
    """The server's items and the catalogue's titles that some titles could mean."""

    work: Work
    kind: str
    sight: Sight
    contested: Collection[str]
    items: Mapping[int, Item]
    known: dict[Item, KnownItem]
    shown: Mapping[int, Shown]
    own: Register[Item]
    visible: Register[Item]
    everyones: Register[Item]
    catalogue: Register[str]
    links: dict[Item, str | None]
    """The catalogue's id for each of the holder's titles that has been noted."""

    @classmethod
    async def around(
        cls,
        work: Work,
        kind: str,
        titles: Sequence[Title],
        sight: Sight,
        contested: Collection[str] = (),
    ) -> "_Batch":
        session, wanted = work.session, set[str]().union(*map(marks, titles))
        listed = await packs.marked(session, kind, wanted)
        catalogue = Register((each.id, each.as_title()) for each in listed)
        wanted = wanted.union(*map(marks, catalogue.titles.values()))
        found = {
            item.id: item for item in await items.marked(session, work.server.id, kind, wanted)
        }
        rows = await items.known(session, sight.holder_id, found)
        known = {found[row.id]: row for row in rows if not found[row.id].merged_into}
        shown = {row.id: Shown.of(row) for row in known.values()}
        own = Register((item, shown[item.id].title) for item in sorted(known, key=lambda i: i.id))
        visible = own
        if sight.channels and found:
            shown = dict(await in_sight(work, kind, found, sight))
            visible = Register((found[id_], each.title) for id_, each in shown.items())
        everyones = Register((item, item.as_title()) for item in found.values())
        return cls(
            work,
            kind,
            sight,
            contested,
            found,
            known,
            shown,
            own,
            visible,
            everyones,
            catalogue,
            {},
        )

    def find(self, title: Title) -> Item | None:
        """The item in sight that the title means."""
        # A title with no year takes this one only if the catalogue knows of no other.
        years = {each.year for each in self.catalogue.namesakes(title).values()} - {title.year}
        loose = name_mark(title.name) not in self.contested and not (title.year and years)
        if item := self.own.find(title, loose=False) or self.visible.find(title, loose=False):
            return item
        # Nobody's year is put on another's title. Whoever types one in a channel is asked instead.
        may_date = title.aliases or self.sight.is_member or not self.sight.channels
        item = self.visible.find(title, loose=loose)
        if item and (title.year is None or (may_date and item in self.own.titles)):
            return item
        # After a merge, a holder may know the item by the other of its two years.
        item = self.everyones.find(title, loose=False)
        known = self.visible.namesakes(title).get(item) if item else None
        if known and known.year and title.year:
            return item
        listed = self.listed(title)
        return self.visible.find(self._with(title, listed), loose=False) if listed else None

    def place(self, title: Title) -> Item:
        if item := self.find(title):
            title = filled(self.visible.titles[item], title)
        else:
            item = self._out_of_sight(self._with(title, self.listed(title)))
        self.note(item, title)
        return item

    def note(self, item: Item, title: Title, *, is_sure: bool = False) -> None:
        """Add to what the holder knows, and to the item itself if that keeps it the same item."""
        self.own.note(item, title)
        self.links[item] = listed = self.listed(self.own.titles[item], item)
        if listed:
            self.own.note(item, self.catalogue.titles[listed])
        title = self.own.titles[item]
        if self.visible is not self.own:
            self.visible.note(item, title)
        before = self.everyones.titles.get(item, title)
        if before.year == title.year or (is_sure and not self.everyones.find(title, loose=False)):
            self.everyones.note(item, title)
            item.catalogue_id = item.catalogue_id or listed

    async def save(self) -> None:
        session, own, everyones = self.work.session, self.own.titles, self.everyones.titles
        fuller: list[tuple[Item | KnownItem, Title]] = [
            (i, everyones[i]) for i in self.links if i.id and i.as_title() != everyones[i]
        ]
        for item, listed in self.links.items():
            known = self.known.get(item)
            if known and (known.as_title(), known.catalogue_id) != (own[item], listed):
                known.catalogue_id = listed
                fuller.append((known, own[item]))
        await items.save(session, fuller)

        where = session, self.work.server.id, self.kind
        new = {item: marks(everyones[item]) for item in self.links if not item.id}
        ids = await items.add(*where, [(everyones[item], item.catalogue_id) for item in new])
        for item, id_ in zip(new, ids, strict=True):
            item.id = id_
        met = [item for item in self.links if item not in self.known]
        titles = {item.id: (own[item], self.links[item]) for item in met}
        await items.add_known(*where, self.sight.holder_id, titles)
        spelt = [(i, marks(own[i]) - marks(everyones[i])) for i in met if own[i] != everyones[i]]
        await items.mark(session, [*new.items(), *spelt])

    def _out_of_sight(self, title: Title) -> Item:
        item = self.everyones.find(title, loose=False)
        if item and (kept := self.items.get(item.merged_into or 0)):
            return kept
        # If it is in sight and did not match, only another's name for it says that it is the same.
        if item is None or item.merged_into or item in self.visible.titles:
            return Item(server_id=self.work.server.id, kind=self.kind)
        return item

    def listed(self, title: Title, item: Item | None = None) -> str | None:
        if not self.catalogue.titles or self.visible.is_ambiguous(title, but=item):
            return None
        return self.catalogue.find(title, loose=name_mark(title.name) not in self.contested)

    def _with(self, title: Title, listed: str | None) -> Title:
        return filled(title, self.catalogue.titles[listed]) if listed else title
