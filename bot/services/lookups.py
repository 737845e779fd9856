"""Looking up the facts that options lack, in the background and one at a time."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

import aiohttp

from bot.services import items
from bot.services.app import App, Work
from bot.sources.lookups import LookUpError, look_up, rest_seconds
from bot.sources.lookups.service import PAUSE
from bot.sources.titles import Title
from bot.store import items as stored_items
from bot.store import offers
from bot.store.due import JobKind
from bot.store.items import KnownItem

log = logging.getLogger(__name__)

GAP = timedelta(seconds=2)
"""The least rest that a service gets between one look-up and the next."""
TRIES = 5
_REMEMBERED = timedelta(days=90)


async def want(work: Work, some: Iterable[KnownItem]) -> None:
    """Queue those of these options, or entries of a backlog, that a look-up could help."""
    lacking = [item for item in some if _source(work, item) and _is_lacking(work, item)]
    for item in lacking:
        item.look_ups_left = TRIES
    if lacking:
        await work.tend(JobKind.LOOK_UP, work.server.id)


class LookUps:
    """Works through each server's queue, and keeps one pace for all of them."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._resting_until: dict[str, datetime] = {}
        self._asking: set[str] = set()

    async def tend(self, server_id: int, _subject_id: int) -> datetime | None:
        app = self._app
        async with app.read(server_id) as work:
            if (item := await stored_items.next_to_look_up(work.session, server_id)) is None:
                return None
        if (source := _source(work, item)) is None:  # Look-ups have been turned off since.
            async with app.write(server_id) as work:
                await stored_items.stop_looking_up(work.session, server_id, item.kind)
            return work.now
        resting_until = self._resting_until.get(source, work.now)
        if source in self._asking or work.now < resting_until:
            return max(resting_until, work.now + GAP)
        outcome = await self._ask(source, replace(item.as_title(), kind=item.kind))
        async with app.write(server_id) as work:
            if stored := await work.session.get(KnownItem, (item.id, item.holder_id)):
                await _note(work, stored, outcome)
        return work.now

    async def _ask(self, source: str, title: Title) -> Title | LookUpError | None:
        host = self._app.host
        rest = max(GAP, timedelta(seconds=rest_seconds(source, has_contact=host.is_reachable)))
        if host.shard_ids:  # The host's processes share one allowance.
            rest *= (host.shard_count or 1) / len(host.shard_ids)
        self._asking.add(source)
        try:
            async with aiohttp.ClientSession() as session:
                url = next(
                    (str(url) for name, url in host.look_up_urls.items() if name == source), None
                )
                return await look_up(session, source, title, url, contact=host.contact)
        except LookUpError as error:
            rest = max(rest, timedelta(seconds=error.retry_after or PAUSE))
            log.warning("%s Leaving it alone for %s.", error, rest)
            return error
        finally:
            self._asking.remove(source)
            self._resting_until[source] = self._app.clock() + rest


async def _note(work: Work, item: KnownItem, outcome: Title | LookUpError | None) -> None:
    if isinstance(outcome, LookUpError):
        item.look_ups_left = item.look_ups_left - 1 if outcome.retry_after else 0
        return
    item.look_ups_left, item.looked_up_at = 0, work.now
    if outcome:
        await items.enrich(work, item, outcome)
        for round_ in await offers.open_rounds(work.session, item.id):
            await work.changed(round_)


def _source(work: Work, item: KnownItem) -> str | None:
    allowed = work.app.host.look_ups and work.settings.look_ups
    return work.app.kind(item.kind).look_up if allowed else None


def _is_lacking(work: Work, item: KnownItem) -> bool:
    if item.looked_up_at and work.now < item.looked_up_at + _REMEMBERED:
        return False
    kind = work.app.kind(item.kind)
    return not all(getattr(item, fact) for fact in (*kind.facts, *kind.limits))
