"""Deciding which item a title means, and adding to what is known of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.services.app import App, Work
from bot.services.threads import compute
from bot.sources.identity import Register, filled, marks, name_mark, tidy
from bot.sources.titles import Title
from bot.store import items, packs
from bot.store.items import Item

BATCH = 100
"""How many titles share their queries, and hold the event loop, at a time."""


async def resolve(work: Work, kind: str, titles: Sequence[Title]) -> list[Item]:
    """The item of each title, made if it is new. An ambiguous title stays as it was typed."""
    contested = _contested(titles)
    return [item for some in _batched(titles) for item in await _place(work, kind, some, contested)]


async def resolve_long(app: App, server_id: int, kind: str, titles: Sequence[Title]) -> set[int]:
    """The ids that `resolve` would give, in transactions short enough to hold up nobody."""
    contested, ids = await compute(lambda: _contested(titles)), set[int]()
    for some in _batched(titles):
        async with app.background, app.write(server_id) as work:
            ids.update(item.id for item in await _place(work, kind, some, contested))
    return ids


async def recognise(work: Work, kind: str, titles: Sequence[Title]) -> list[Item | None]:
    """The item of each of a batch of titles, or None where `resolve` would make one."""
    some = [tidy(title) for title in titles]
    batch = await _Batch.around(work, kind, some, _contested(some))
    return [batch.find(title) for title in some]


async def relink(work: Work, kind: str, some: Sequence[Item]) -> None:
    """Tie items to the packs that are installed now."""
    batch = await _Batch.around(work, kind, [item.as_title() for item in some])
    for item in some:
        batch.link(item)
    await batch.save()


async def enrich(work: Work, item: Item, found: Title) -> None:
    """Add what a look-up found. If it found another of our items, only the facts are taken."""
    found = tidy(found)
    batch = await _Batch.around(work, item.kind, [item.as_title(), found])
    known = batch.ours.find(found, loose=False)
    if known not in (None, item) or batch.ours.is_ambiguous(item.as_title(), but=item):
        found = Title(item.title, facts=found.facts)
    batch.ours.note(item, found)
    batch.link(item)
    await batch.save()


def _batched(titles: Sequence[Title]) -> list[Sequence[Title]]:
    return [titles[start : start + BATCH] for start in range(0, len(titles), BATCH)]


async def _place(
    work: Work, kind: str, titles: Sequence[Title], contested: Collection[str]
) -> list[Item]:
    some = [tidy(title) for title in titles]
    batch = await _Batch.around(work, kind, some, contested)
    placed = [batch.place(title) for title in some]
    await batch.save()
    return placed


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
    ours: Register[Item]
    theirs: Register[str]
    contested: Collection[str]
    stored: dict[Item, tuple[Title, str | None]]

    @classmethod
    async def around(
        cls, work: Work, kind: str, titles: Sequence[Title], contested: Collection[str] = ()
    ) -> "_Batch":
        wanted = set[str]().union(*map(marks, titles))
        twins = await packs.marked(work.session, kind, wanted)
        theirs = Register((twin.id, twin.as_title()) for twin in twins)
        wanted = wanted.union(*map(marks, theirs.titles.values()))
        found = await items.marked(work.session, work.server.id, kind, wanted)
        ours = Register((item, item.as_title()) for item in found)
        stored = {item: (title, item.catalogue_id) for item, title in ours.titles.items()}
        return cls(work, kind, ours, theirs, contested, stored)

    def find(self, title: Title) -> Item | None:
        # An item with no year takes this one only if the catalogue knows of no other.
        years = {each.year for each in self.theirs.namesakes(title).values()} - {title.year}
        loose = name_mark(title.name) not in self.contested and not (title.year and years)
        item = self.ours.find(title, loose=loose)
        if item is None and (twin := self._twin(title)):
            item = self.ours.find(filled(title, self.theirs.titles[twin]), loose=False)
        return item

    def place(self, title: Title) -> Item:
        item = self.find(title) or Item(server_id=self.work.server.id, kind=self.kind)
        self.ours.note(item, title)
        if item.catalogue_id is None:
            self.link(item)
        return item

    def link(self, item: Item) -> None:
        item.catalogue_id = self._twin(self.ours.titles[item], item)
        if item.catalogue_id:
            self.ours.note(item, self.theirs.titles[item.catalogue_id])

    async def save(self) -> None:
        changed = [
            (item, title)
            for item, title in self.ours.titles.items()
            if self.stored.get(item) != (title, item.catalogue_id)
        ]
        if any(item in self.stored for item, _ in changed):
            self.work.tastes_changed()
        if changed:
            self.work.titles_changed()
            await items.save(self.work.session, changed)

    def _twin(self, title: Title, item: Item | None = None) -> str | None:
        if not self.theirs.titles or self.ours.is_ambiguous(title, but=item):
            return None
        return self.theirs.find(title, loose=name_mark(title.name) not in self.contested)
