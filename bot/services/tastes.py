"""What the engine has learnt of each server's taste, refitted in the background."""

import engine
from bot.services.briefing import describe_item, describe_title
from bot.services.cache import Built, Cache
from bot.services.threads import compute
from bot.sources.models import load_model
from bot.sources.packs.pack import thaw
from bot.store import items, members, packs, ratings, round_queries, servers
from bot.store.database import Database
from bot.store.rounds import Round
from bot.store.servers import Server
from config.host import HostSettings

_SERVERS_CACHED, _CATALOGUES_CACHED = 256, 4
_PAST_ROUNDS = 100
_MANY_RATINGS = 5000


class Tastes:
    """One `Knowledge` for each server and kind, and one for each catalogue that they share."""

    def __init__(self, database: Database, host: HostSettings) -> None:
        self._database = database
        self._model = load_model(host.model) if host.model else None
        self._fits = Cache(self._fit, _SERVERS_CACHED)
        self._catalogues = Cache(self._fit_catalogue, _CATALOGUES_CACHED)

    def at_hand(self, server: Server, kind: str) -> engine.Knowledge | None:
        """Whatever is known this instant. If it is out of date, a refit starts."""
        return self._fits.at_hand((server.id, kind), server.taste_version)

    async def recent(self, server: Server, kind: str) -> engine.Knowledge:
        """Like `current`, but on a large server it may lack the last few ratings."""
        return await self._fits.recent((server.id, kind), server.taste_version)

    async def current(self, server: Server, kind: str) -> engine.Knowledge:
        """What is known as of this server row. Call it outside any transaction."""
        return await self._fits.current((server.id, kind), server.taste_version)

    def drop(self, server_id: int) -> None:
        """Forget all that was learnt, or is being learnt, of a server."""
        self._fits.drop(lambda key: key[0] == server_id)

    async def close(self) -> None:
        await self._fits.close()
        await self._catalogues.close()

    async def _fit(self, key: tuple[int, str]) -> Built[engine.Knowledge]:
        server_id, kind = key
        async with self._database.read() as session:
            server = await servers.peek(session, server_id)
            pack_ids = await packs.ready_ids(session, kind)
            stars = await ratings.of_kind(session, server_id, kind)
            things = {str(i.id): describe_item(i) async for i in items.of_kind(session, *key)}
            declared = await members.trusts(session, server_id)
            rounds = await round_queries.past(session, server_id, kind, _PAST_ROUNDS)
            felt = await ratings.felt(session, [round_.id for round_ in rounds])
        catalogue = await self._catalogues.current(pack_ids) if pack_ids else None

        def learn() -> engine.Knowledge:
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


def _past_round(round_: Round, feedback: dict[str, float]) -> engine.PastRound:
    suggester = round_.winners[0].added_by or round_.starter_id
    return engine.PastRound(
        members=tuple(str(each.member_id) for each in round_.participants),
        picks=tuple(str(option.item_id) for option in round_.winners),
        suggested_by=str(suggester) if suggester else None,
        feedback=feedback,
    )
