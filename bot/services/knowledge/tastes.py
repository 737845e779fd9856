"""What the engine has learnt of each server's taste, refitted in the background."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import engine
from bot.services.knowledge.describing import describe_title
from bot.services.knowledge.library import Library, Own, Shown, Visible
from bot.services.knowledge.sight import Sight
from bot.services.runtime.cache import Built, Cache
from bot.services.runtime.workers import compute
from bot.sources.identity import likely_twins
from bot.sources.models import load_model
from bot.sources.packs.pack import thaw
from bot.sources.search import TitleIndex
from bot.store import members, ratings, round_queries, servers
from bot.store.clubs import Club
from bot.store.database import Database
from bot.store.members import Member, Trust
from bot.store.ratings import Rating
from bot.store.rounds import Round
from bot.store.servers import Server
from bot.store.titles import items, packs
from bot.store.titles.items import Item, KnownItem
from bot.store.titles.library import Reader
from config.host import HostSettings

SOURCES = (Rating, Item, KnownItem, Trust, Member.cites, Round.settled_at, Round.kind, Club.id)
"""What these caches read. A transaction that writes any of it puts its server's out of date."""

_SERVERS_CACHED, _CATALOGUES_CACHED, _LIBRARIES_CACHED, _VIEWS_CACHED = 256, 4, 64, 32
_PAST_ROUNDS = 100
_MANY_RATINGS = 5000


@dataclass(frozen=True, eq=False)
class _Basis:
    """What a view must have up to date. While none of it changes, the same one is handed out."""

    own: Own
    citing: frozenset[int]
    pack_ids: tuple[int, ...]


@lru_cache(_VIEWS_CACHED)
def _bare(citing: frozenset[int], pack_ids: tuple[int, ...]) -> _Basis:
    return _Basis(Own(), citing, pack_ids)


@dataclass
class View:
    """What one member or channel may know of one kind. Its parts are made off the event loop."""

    visible: Visible
    holder_id: int
    pack_ids: tuple[int, ...]
    knowledge: engine.Knowledge | None = None

    @cached_property
    def index(self) -> TitleIndex:
        titles = sorted((shown.title for shown in self.visible.titles.values()), key=str)
        return TitleIndex((str(title), (title.name, *title.other_names)) for title in titles)

    def learn(self, catalogue: engine.Knowledge | None) -> engine.Knowledge:
        titles, ratings = self.visible.titles, self.visible.ratings
        names = {id_: str(id_) for id_ in titles}
        stars = {
            str(member): {names[id_]: value for id_, value in rated.items() if id_ in names}
            for member, rated in ratings.items()
        }
        if own := stars.get(str(self.holder_id)):
            _share(likely_twins({names[id_]: each.title for id_, each in titles.items()}), [own])
        things = {names[id_]: each.described for id_, each in titles.items()}
        knowledge = engine.Knowledge(stars, things, {}, (), catalogue)
        _ = knowledge.taste
        self.knowledge = knowledge  # Here, since whoever asked may have stopped waiting.
        return knowledge


class Tastes:
    """For each server and kind, a fit of everything to decide by, and views to show from."""

    def __init__(self, database: Database, host: HostSettings) -> None:
        self._database = database
        self._model = load_model(host.model) if host.model else None
        self._fits = Cache(self._fit, _SERVERS_CACHED)
        self._catalogues = Cache(self._fit_catalogue, _CATALOGUES_CACHED)
        self._libraries = Cache(self._read_library, _LIBRARIES_CACHED)
        self._bases = Cache(self._read_basis, _VIEWS_CACHED)
        self._views = Cache(self._view, _VIEWS_CACHED)

    async def shown(self, server: Server, kind: str, sight: Sight) -> engine.Knowledge:
        """What may be known within this sight. Call it outside any transaction."""
        view = await self.view(server, kind, sight)
        if view.knowledge is None:
            catalogue = await self._catalogues.current(view.pack_ids) if view.pack_ids else None
            return await asyncio.to_thread(view.learn, catalogue)
        return view.knowledge

    async def view(self, server: Server, kind: str, sight: Sight) -> View:
        """On a large server it may lack the last few ratings, but never the member's own."""
        version, library = await self._libraries.recent((server.id, kind), server.taste_version)
        basis = await self._bases.current((server.id, kind, sight), server.taste_version)
        has_entered = basis.own.titles or basis.own.ratings or sight.holder_id in library.holders
        if sight.is_member and not has_entered:
            # All who have entered nothing, and see the same channels, may know just the same.
            sight, basis = replace(sight, holder_id=0), _bare(basis.citing, basis.pack_ids)
        return await self._views.current((server.id, kind, sight, basis), version)

    def at_hand(self, server: Server, kind: str) -> engine.Knowledge | None:
        """Whatever is known this instant. If it is out of date, a refit starts."""
        self._libraries.at_hand((server.id, kind), server.taste_version)
        return self._fits.at_hand((server.id, kind), server.taste_version)

    async def recent(self, server: Server, kind: str) -> engine.Knowledge:
        """Like `current`, but on a large server it may lack the last few ratings."""
        return await self._fits.recent((server.id, kind), server.taste_version)

    async def current(self, server: Server, kind: str) -> engine.Knowledge:
        """What is known as of this server row. Call it outside any transaction."""
        return await self._fits.current((server.id, kind), server.taste_version)

    def drop(self, server_id: int) -> None:
        """Forget all that was learnt, or is being learnt, of a server."""
        for cache in (self._fits, self._libraries, self._bases, self._views):
            cache.drop(lambda key: key[0] == server_id)

    def renew(self, server_id: int) -> None:
        """Like `drop`, and start reading the server's titles again before anyone has to wait."""
        held = [key for key in self._libraries.held() if key[0] == server_id]
        self.drop(server_id)
        for key in held:
            self._libraries.at_hand(key)

    async def close(self) -> None:
        for cache in (self._views, self._bases, self._libraries, self._fits, self._catalogues):
            await cache.close()

    async def _read_library(self, key: tuple[int, str]) -> Built[tuple[int, Library]]:
        async with self._database.read() as session:
            version = (await servers.peek(session, key[0])).taste_version
            library = await Library.read(Reader(session, *key))
        return Built(version, (version, library), len(library.ratings) > _MANY_RATINGS)

    async def _read_basis(self, key: tuple[int, str, Sight]) -> Built[_Basis]:
        server_id, kind, sight = key
        last = self._bases.at_hand(key)
        async with self._database.read() as session:
            server = await servers.peek(session, server_id)
            reader = Reader(session, server_id, kind)
            own = await (last.own if last else Own()).renewed(reader, sight)
            basis = _Basis(own, await reader.citing(), await packs.ready_ids(session, kind))
        return Built(server.taste_version, last if last and vars(last) == vars(basis) else basis)

    async def _view(self, key: tuple[int, str, Sight, _Basis]) -> Built[View]:
        server_id, kind, sight, basis = key
        version, kept = await self._libraries.current((server_id, kind))
        # Leave to cite ends at once, however old the rest is.
        library = replace(kept, citing=kept.citing & basis.citing)
        # A member is waiting, so this must not queue behind fits and debates.
        visible = await asyncio.to_thread(library.visible, sight, basis.own)
        return Built(version, View(visible, sight.holder_id, basis.pack_ids))

    async def _fit(self, key: tuple[int, str]) -> Built[engine.Knowledge]:
        server_id, kind = key
        async with self._database.read() as session:
            server = await servers.peek(session, server_id)
            pack_ids = await packs.ready_ids(session, kind)
            stars = await ratings.of_kind(session, server_id, kind)
            titles = {str(i.id): Shown.of(i) async for i in items.of_kind(session, *key)}
            declared = await members.trusts(session, server_id)
            rounds = await round_queries.past(session, server_id, kind, _PAST_ROUNDS)
            felt = await ratings.felt(session, [round_.id for round_ in rounds])
        catalogue = await self._catalogues.current(pack_ids) if pack_ids else None

        def learn() -> engine.Knowledge:
            twins = likely_twins({id_: each.title for id_, each in titles.items()})
            _share(twins, stars.values())
            guessed = titles | {
                undated: titles[undated] | titles[dated] for undated, dated in twins
            }
            things = {id_: each.described for id_, each in guessed.items()}
            trusts = {
                str(member): {str(other): level for other, level in levels.items()}
                for member, levels in declared.items()
            }
            past = [
                _past_round(each, felt.get(each.id, {})) for each in rounds if each.participants
            ]
            return engine.learn(stars, things, trusts, past, catalogue, self._model)

        large = sum(map(len, stars.values())) > _MANY_RATINGS
        return Built(server.taste_version, await compute(learn), large)

    async def _fit_catalogue(self, pack_ids: tuple[int, ...]) -> Built[engine.Knowledge]:
        async with self._database.read() as session:
            things = {t.id: describe_title(t) async for t in packs.titles(session, pack_ids)}
            frozen = await packs.ratings(session, pack_ids)

        def learn() -> engine.Knowledge:
            stars: dict[str, dict[str, float]] = {}
            for pack_id, data in frozen.items():
                for rater, place, value in thaw(data):
                    theirs = stars.setdefault(f"{pack_id}:{rater}", {})
                    theirs[packs.catalogue_id(pack_id, place)] = value
            return engine.learn(stars, things)

        return Built(0, await compute(learn))


def _share(twins: list[tuple[str, str]], histories: Iterable[dict[str, float]]) -> None:
    """Take a rating of "Heat" for one of "Heat (1995)", and back. The guess is never stored."""
    for history in histories:
        for pair in twins:
            for one, other in (pair, pair[::-1]):
                if one in history:
                    history.setdefault(other, history[one])


def _past_round(round_: Round, feedback: dict[str, float]) -> engine.PastRound:
    suggester = round_.winners[0].added_by or round_.starter_id
    return engine.PastRound(
        members=tuple(str(each.member_id) for each in round_.participants),
        picks=tuple(str(option.item_id) for option in round_.winners),
        suggested_by=str(suggester) if suggester else None,
        feedback=feedback,
    )
