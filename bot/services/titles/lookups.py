"""Looking up the facts that options lack, in the background and one at a time."""

import logging
from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from typing import TypeVar

import aiohttp

from bot.services.app import Actor, App, Work
from bot.services.titles import items
from bot.sources.lookups import LookUpError, look_up, name_ids, rest_seconds, tmdb
from bot.sources.lookups.service import PAUSE
from bot.sources.titles import Blurb, Title
from bot.store.due import JobKind
from bot.store.titles import items as stored_items
from bot.store.titles import offers
from bot.store.titles.items import KnownItem
from config import limits

log = logging.getLogger(__name__)

Found = TypeVar("Found")

GAP = timedelta(seconds=2)
"""The least rest that a service gets between one look-up and the next."""
TRIES = 5
_NAMES_KEPT = 200
_REMEMBERED = timedelta(days=90)
_STILL_READ = timedelta(days=1)
_TMDB = "tmdb"


async def want(work: Work, some: Iterable[KnownItem]) -> None:
    """Queue those of these options, or entries of a backlog, that a look-up could help."""
    await _queue(work, [item for item in some if _source(work, item) and _is_lacking(work, item)])


async def want_blurbs(work: Work, picks: Iterable[KnownItem]) -> None:
    """Queue the picks that have not had their best chance of a description and a cover."""

    def is_wanted(item: KnownItem) -> bool:
        if (source := _source(work, item)) == _TMDB:
            return not item.blurb or item.blurb["source"] != _TMDB
        return source is not None and not _is_fresh(work, item)

    await _queue(work, list(filter(is_wanted, picks)))


async def handle(app: App, server_id: int, _subject_id: int) -> datetime | None:
    """Look up the next item in a server's queue."""
    async with app.read(server_id) as work:
        if (item := await stored_items.next_to_look_up(work.session, server_id)) is None:
            return None
    if (source := _source(work, item)) is None:  # Look-ups have been turned off since.
        async with app.write(server_id) as work:
            await stored_items.stop_looking_up(work.session, server_id, item.kind)
        return work.now
    resting_until = app.look_ups.resting_until.get(source, work.now)
    if source in app.look_ups.asking or work.now < resting_until:
        return max(resting_until, work.now + GAP)
    title = replace(item.as_title(), kind=item.kind)
    secret = app.host.tmdb_token if source == _TMDB else None
    token = secret.get_secret_value().strip() if secret else None
    outcome = await _ask(
        app,
        source,
        lambda session, url: look_up(
            session, source, title, url, contact=app.host.contact, token=token
        ),
    )
    async with app.write(server_id) as work:
        if stored := await work.session.get(KnownItem, (item.id, item.holder_id)):
            await _note(work, stored, source, outcome)
    return work.now


async def names(app: App, actor: Actor, aliases: Collection[tuple[str, str]]) -> list[Title]:
    """The titles with these ids, as far as they can be had now.

    A member is waiting, so this may take the queue's next turn ahead of time.
    """
    if not aliases:
        return []
    async with app.read(actor.server_id) as work:
        if not _are_allowed(work):
            return []
    pace, source = app.look_ups, "wikidata"
    free_at = max(
        pace.refusing_until.get(source, work.now),
        pace.resting_until.get(source, work.now) - _rest(app, source),
    )
    wanted = [alias for alias in aliases if alias not in pace.named]
    if wanted and free_at <= work.now and source not in pace.asking:
        found = await _ask(
            app,
            source,
            lambda session, url: name_ids(session, wanted, url, contact=app.host.contact),
        )
        if not isinstance(found, LookUpError):
            kept = list(pace.named.items())[-_NAMES_KEPT:]
            pace.named = dict(kept) | {title.aliases[0]: title for title in found}
    return [pace.named[alias] for alias in aliases if alias in pace.named]


async def _ask(
    app: App, source: str, request: Callable[[aiohttp.ClientSession, str | None], Awaitable[Found]]
) -> Found | LookUpError:
    pace, rest = app.look_ups, _rest(app, source)
    pace.asking.add(source)
    try:
        async with aiohttp.ClientSession() as session:
            return await request(session, app.host.look_up_url(source))
    except LookUpError as error:
        rest = max(rest, timedelta(seconds=error.retry_after or PAUSE))
        pace.refusing_until[source] = app.clock() + rest
        log.warning("%s Leaving it alone for %s.", error, rest)
        return error
    finally:
        pace.asking.remove(source)
        now = app.clock()
        pace.resting_until[source] = max(now, pace.resting_until.get(source, now)) + rest


def _rest(app: App, source: str) -> timedelta:
    host = app.host
    rest = max(GAP, timedelta(seconds=rest_seconds(source, has_contact=host.is_reachable)))
    if host.shard_ids:  # The host's processes share one allowance.
        rest *= (host.shard_count or 1) / len(host.shard_ids)
    return rest


async def _note(
    work: Work, item: KnownItem, source: str, outcome: Title | LookUpError | None
) -> None:
    if isinstance(outcome, LookUpError):
        item.look_ups_left = item.look_ups_left - 1 if outcome.retry_after else 0
        return
    item.look_ups_left = 0
    if outcome and outcome.blurb:
        await _keep_blurb(work, item, outcome.blurb)
    if source == _TMDB:
        return
    item.looked_up_at = work.now
    if outcome:
        await items.enrich(work, item, outcome)
        for round_ in await offers.open_rounds(work.session, item.id):
            await work.changed(round_)


async def _keep_blurb(work: Work, item: KnownItem, blurb: Blurb) -> None:
    item.blurb = asdict(replace(blurb, text=blurb.text[: limits.TEXT_LENGTH]))
    item.blurb_expires_at = work.now + tmdb.KEPT if blurb.source == _TMDB else None
    if item.blurb_expires_at:
        await work.enqueue(JobKind.SERVER, work.server.id, item.blurb_expires_at)
    for round_id in await offers.just_closed(work.session, item.id, work.now - _STILL_READ):
        await work.enqueue(JobKind.ROUND, round_id)


async def _queue(work: Work, some: Collection[KnownItem]) -> None:
    for item in some:
        item.look_ups_left = TRIES
    if some:
        await work.enqueue(JobKind.LOOK_UP, work.server.id)


def _source(work: Work, item: KnownItem) -> str | None:
    """Facts come from the kind's own source. TMDB is asked only once none is to be had there."""
    if not (_are_allowed(work) and (source := work.app.kind(item.kind).look_up)):
        return None
    is_for_show = item.kind == "film" and work.app.host.tmdb_token and not _is_lacking(work, item)
    return _TMDB if is_for_show else source


def _are_allowed(work: Work) -> bool:
    return work.app.host.look_ups and work.settings.look_ups


def _is_fresh(work: Work, item: KnownItem) -> bool:
    return item.looked_up_at is not None and work.now < item.looked_up_at + _REMEMBERED


def _is_lacking(work: Work, item: KnownItem) -> bool:
    if _is_fresh(work, item):
        return False
    kind = work.app.kind(item.kind)
    return not all(getattr(item, fact) for fact in (*kind.facts, *kind.limits))
