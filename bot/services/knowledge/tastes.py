"""What the engine has learnt of each server's taste, refitted in the background."""

import asyncio
from collections.abc import Container

import engine
from bot.services.knowledge.describing import describe_title
from bot.services.knowledge.fit import is_large, share
from bot.services.knowledge.library import Shown
from bot.services.knowledge.sight import Sight
from bot.services.knowledge.view import View
from bot.services.knowledge.views import NOBODY, VIEWS_CACHED, Views
from bot.services.runtime.cache import Built, Cache
from bot.services.runtime.workers import compute
from bot.sources.identity import likely_twins
from bot.sources.models import load_model
from bot.sources.packs.pack import thaw
from bot.store import members, ratings, round_queries, servers
from bot.store.clubs import Club
from bot.store.database import Database
from bot.store.members import Member, Trust
from bot.store.ratings import Rating
from bot.store.rounds import Round
from bot.store.servers import Server
from bot.store.titles import items, packs
from bot.store.titles.items import Item, KnownItem
from config.host import HostSettings

SOURCES = (Rating, Item, KnownItem, Trust, Member.cites, Round.settled_at, Round.kind, Club.id)
"""What these caches read. A transaction that writes any of it puts its server's out of date."""

_SERVERS_CACHED, _CATALOGUES_CACHED = 256, 4
_PAST_ROUNDS = 100


class Tastes:
    """For each server and kind, a fit of everything to decide by, and views to show from."""

    def __init__(self, database: Database, host: HostSettings) -> None:
        self._database = database
        self._model = load_model(host.model) if host.model else None
        self.views = Views(database)
        self._fits = Cache(self._fit, _SERVERS_CACHED)
        self._catalogues = Cache(self._fit_catalogue, _CATALOGUES_CACHED)
        self._prepared = Cache(self._prepare, VIEWS_CACHED)

    async def shown(
        self, server: Server, kind: str, sight: Sight, about: Container[int] | None = None
    ) -> engine.Knowledge:
        """What may be known within this sight. Call it outside any transaction.

        If it is only `about` some items, a large server's may lack others' latest on the rest.
        """
        view = await self.views.of(server, kind, sight)
        knowledge = await self._learn(view, about)
        if view.is_fit_behind:
            self.prepare(server, kind, sight)
        return knowledge

    def prepare(self, server: Server, kind: str, sight: Sight) -> None:
        """On a large server, start on the index and the fit that a member will soon want."""
        self._prepared.at_hand((server.id, kind, sight), server.taste_version)

    def refit(self, server: Server, kind: str) -> None:
        """Start on what a round will be decided by, if that is out of date."""
        self.prepare(server, kind, NOBODY)
        self._fits.at_hand((server.id, kind), server.taste_version)

    async def current(self, server: Server, kind: str) -> engine.Knowledge:
        """What is known as of this server row. Call it outside any transaction."""
        return await self._fits.current((server.id, kind), server.taste_version)

    def drop(self, server_id: int) -> None:
        """Forget all that was learnt, or is being learnt, of a server."""
        self._drop_fits(server_id)
        self.views.drop(server_id)

    def forget(self, server: Server, member_id: int) -> None:
        """Keep nothing of a member whose rows have just been erased."""
        self._drop_fits(server.id)
        for kind in self.views.forget(server.id, member_id):
            self.prepare(server, kind, NOBODY)

    async def close(self) -> None:
        for part in (self._prepared, self.views, self._fits, self._catalogues):
            await part.close()

    def _drop_fits(self, server_id: int) -> None:
        for cache in (self._fits, self._prepared):
            cache.drop(lambda key: key[0] == server_id)

    async def _learn(self, view: View, about: Container[int] | None) -> engine.Knowledge:
        pack_ids = view.edition.pack_ids
        catalogue = await self._catalogues.current(pack_ids) if pack_ids else None

        def learn() -> engine.Knowledge:
            return (about is not None and view.stand_in(catalogue, about)) or view.learn(catalogue)

        # A member is waiting, so this must not queue behind fits and debates.
        return view.knowledge or await asyncio.to_thread(learn)

    async def _prepare(self, key: tuple[int, str, Sight]) -> Built[None]:
        server_id, kind, sight = key
        async with self._database.read() as session:
            server = await servers.peek(session, server_id)
        view = await self.views.of(server, kind, sight)
        if view.is_large:
            await asyncio.to_thread(view.index)
            await self._learn(view, None if view.is_fit_behind else ())
        return Built(server.taste_version, None, view.is_large)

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
            share(twins, stars.values())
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

        return Built(server.taste_version, await compute(learn), is_large(stars))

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


def _past_round(round_: Round, feedback: dict[str, float]) -> engine.PastRound:
    suggester = round_.winners[0].added_by or round_.starter_id
    return engine.PastRound(
        members=tuple(str(each.member_id) for each in round_.participants),
        picks=tuple(str(option.item_id) for option in round_.winners),
        suggested_by=str(suggester) if suggester else None,
        feedback=feedback,
    )
