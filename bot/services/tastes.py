"""A cache of what the engine has learnt of each server's taste, refitted in the background."""

import asyncio
import logging
from collections import OrderedDict
from dataclasses import dataclass

import engine
from bot.services.briefing import describe_item
from bot.services.threads import compute
from bot.store import items, members, ratings, round_queries, servers
from bot.store.database import Database
from bot.store.rounds import Round
from bot.store.servers import Server
from config.host import HostSettings

log = logging.getLogger(__name__)

_CACHED = 256
_PAST_ROUNDS = 100

Key = tuple[int, str]


@dataclass(frozen=True)
class _Fit:
    version: int
    knowledge: engine.Knowledge


class Tastes:
    """One `Knowledge` for each server and kind, of which the most recently used are kept."""

    def __init__(self, database: Database, host: HostSettings) -> None:
        self._database = database
        self._host = host
        self._fits: OrderedDict[Key, _Fit] = OrderedDict()
        self._fitting: dict[Key, asyncio.Task[_Fit]] = {}
        self._slots = asyncio.Semaphore(2)

    def at_hand(self, server: Server, kind: str) -> engine.Knowledge | None:
        """Whatever is known this instant. If it is out of date, a refit starts."""
        fit = self._fits.get((server.id, kind))
        if fit is None or fit.version < server.taste_version:
            self._refit((server.id, kind))
        return fit.knowledge if fit else None

    async def current(self, server: Server, kind: str) -> engine.Knowledge:
        """What is known as of this server row. Call it outside any transaction."""
        fit = self._fits.get((server.id, kind))
        while fit is None or fit.version < server.taste_version:
            fitting = self._refit((server.id, kind))
            await asyncio.wait([fitting])
            fit = None if fitting.cancelled() else fitting.result()
        if (server.id, kind) in self._fits:
            self._fits.move_to_end((server.id, kind))
        return fit.knowledge

    def drop(self, server_id: int) -> None:
        """Forget all that was learnt, or is being learnt, of a server."""
        for key in [key for key in self._fits if key[0] == server_id]:
            del self._fits[key]
        for key, fitting in self._fitting.items():
            if key[0] == server_id:
                fitting.cancel()

    async def close(self) -> None:
        await asyncio.gather(*self._fitting.values(), return_exceptions=True)

    def _refit(self, key: Key) -> asyncio.Task[_Fit]:
        if key not in self._fitting:
            self._fitting[key] = asyncio.create_task(self._fit(*key))
            self._fitting[key].add_done_callback(lambda task: self._finished(key, task))
        return self._fitting[key]

    def _finished(self, key: Key, task: asyncio.Task[_Fit]) -> None:
        del self._fitting[key]
        if not task.cancelled() and (error := task.exception()):
            log.warning("Could not learn the taste of server %d", key[0], exc_info=error)

    async def _fit(self, server_id: int, kind: str) -> _Fit:
        async with self._slots:
            async with self._database.read() as session:
                server = await servers.peek(session, server_id)
                stars = await ratings.of_kind(session, server_id, kind)
                things = await items.of_kind(session, server_id, kind)
                trusts = await members.trusts(session, server_id)
                past = await round_queries.past(session, server_id, kind, _PAST_ROUNDS)
                felt = await ratings.felt(session, [round_.id for round_ in past])
            knowledge = await compute(
                lambda: engine.learn(
                    stars,
                    {str(item.id): describe_item(item) for item in things},
                    {
                        str(member): {str(other): level for other, level in levels.items()}
                        for member, levels in trusts.items()
                    },
                    [_past_round(round_, felt.get(round_.id, {})) for round_ in past],
                )
            )
        self._fits[server_id, kind] = fit = _Fit(server.taste_version, knowledge)
        if len(self._fits) > _CACHED:
            self._fits.popitem(last=False)
        return fit


def _past_round(round_: Round, feedback: dict[str, float]) -> engine.PastRound:
    suggester = round_.winners[0].added_by or round_.starter_id
    return engine.PastRound(
        members=tuple(str(each.member_id) for each in round_.participants),
        picks=tuple(str(option.item_id) for option in round_.winners),
        suggested_by=str(suggester) if suggester else None,
        feedback=feedback,
    )
