"""Installing and removing catalogue packs, in steps short enough not to hold up a running bot."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Callable, Sequence

from bot.errors import SetupError
from bot.services.app import App
from bot.services.titles import items
from bot.sources.identity import tidy
from bot.sources.packs import Pack
from bot.sources.packs.pack import freeze
from bot.store import due, servers
from bot.store.due import JobKind
from bot.store.titles import items as stored_items
from bot.store.titles import packs
from bot.store.titles.packs import InstalledPack

_STEP = 500
# SQLite keeps no queue between processes: a writer that waits looks again every 0.1 s at most.
_BREATH_SECONDS = 0.02

Progress = Callable[[int, int], None]


async def installed(app: App) -> list[InstalledPack]:
    return [pack for pack in await _every(app) if pack.ready]


async def install(app: App, pack: Pack, progress: Progress) -> bool:
    """Put a pack in place of any other edition of it, and say whether anything changed."""
    ratings = freeze(pack.ratings)
    digest = hashlib.sha256(ascii(pack.titles).encode() + ratings).hexdigest()
    earlier = [each for each in await _every(app) if each.name == pack.name]
    if same := [each for each in earlier if each.ready and each.digest == digest]:
        await _delete(app, [each for each in earlier if each not in same])
        return False
    stored = InstalledPack(
        name=pack.name,
        kind=pack.kind,
        digest=digest,
        title_count=len(pack.titles),
        rating_count=len(pack.ratings),
        ratings=ratings,
    )
    async with app.database.write() as session:
        session.add(stored)
    raters = Counter(rating.title for rating in pack.ratings)
    for start in range(0, len(pack.titles), _STEP):
        places = enumerate(pack.titles[start : start + _STEP], start)
        some = [(place, tidy(title), raters[place]) for place, title in places]
        async with app.database.write() as session:
            await packs.add_titles(session, stored.id, some)
        progress(start + len(some), len(pack.titles))
        await asyncio.sleep(_BREATH_SECONDS)
    await _switch(app, pack.name, stored.id)
    await _delete(app, earlier)
    return True


async def remove(app: App, name: str) -> None:
    every = await _every(app)
    if not (doomed := [pack for pack in every if pack.name == name]):
        names = ", ".join(pack.name for pack in every if pack.ready) or "none"
        raise SetupError(f"No pack called {name} is installed. Installed: {names}.")
    await _switch(app, name, None)
    await _delete(app, doomed)


async def handle_links(app: App, server_id: int, _subject_id: int) -> None:
    """Tie a server's items to the packs as they now stand, and have its taste learnt afresh."""
    async with app.read(server_id) as work:
        holdings = await stored_items.holdings(work.session, server_id)
    for holding in holdings:
        last: int | None = 0
        while last is not None:
            async with app.write(server_id) as work:
                some = await stored_items.after(
                    work.session, server_id, *holding, last, items.BATCH
                )
                await items.relink(work, some)
            last = some[-1].id if len(some) == items.BATCH else None
    async with app.write(server_id) as work:
        work.server.taste_version += 1  # Packs are no server's, so their writing was not noticed.


async def _every(app: App) -> Sequence[InstalledPack]:
    async with app.database.read() as session:
        return await packs.every(session)


async def _switch(app: App, name: str, pack_id: int | None) -> None:
    """Make this the one edition in use, and let every server know."""
    async with app.database.write() as session:
        for pack in await packs.every(session):
            if pack.name == name:
                pack.ready = pack.id == pack_id
        await due.ask(
            session, JobKind.LINKS, [(id_, id_) for id_ in await servers.ids(session)], app.clock()
        )


async def _delete(app: App, doomed: Sequence[InstalledPack]) -> None:
    for pack in doomed:
        for place in range(0, pack.title_count, 4 * _STEP):
            async with app.database.write() as session:
                await packs.delete_titles(session, pack.id, place)
            await asyncio.sleep(_BREATH_SECONDS)
        async with app.database.write() as session:
            await session.delete(pack)
