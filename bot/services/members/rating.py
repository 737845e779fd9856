"""A member's lasting ratings: one title at a time, or by the taste quiz."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.services.app import Actor, App, Work
from bot.services.clubs import kinds
from bot.services.knowledge.library import Shown
from bot.services.titles import choices, items, matching
from bot.sources.identity import filled
from bot.sources.titles import Title, parse_title
from bot.store import ratings
from bot.store.titles import items as stored_items
from bot.store.titles import packs
from config import limits
from config.kinds import NO_KIND
from engine.taste.quiz import quiz

MOST_RATINGS = 25_000
"""Of one member in one server."""
MOST_PASSED = 50
"""How many titles a member can leave blank before the quiz gives up."""


@dataclass(frozen=True)
class Rated:
    """A title, and the member's stars for it."""

    kind: str
    title: Title
    stars: float | None


@dataclass(frozen=True)
class Quiz:
    """Titles worth asking a member about, by their ids in the server or the catalogue."""

    kind: str
    titles: Mapping[str, Title]


def too_many(count: int) -> Refusal:
    return Refusal(
        f"I can keep {MOST_RATINGS:,} ratings for a member, and that would make {count:,}. "
        "Nothing was changed."
    )


async def peek(app: App, actor: Actor, typed_kind: str, typed: str) -> Rated:
    """How the member has rated a title so far."""
    rated, _ = await _find(app, actor, typed_kind, typed)
    return rated


async def rate(app: App, actor: Actor, typed_kind: str, typed: str, stars: float) -> Rated:
    """Rate a title. One that is nearly another is asked about first."""
    rated, _ = await _find(app, actor, typed_kind, typed)
    label = str(rated.title)
    if near := (await matching.doubts(app, actor, rated.kind, [label])).get(label):
        label = matching.settle(label, near)
    async with app.write(actor.server_id) as work:
        title = await _record(work, actor, rated.kind, parse_title(label), stars)
    app.tastes.prepare(work.server, rated.kind, actor.sight)
    return Rated(rated.kind, title, stars)


async def take_back(app: App, actor: Actor, typed_kind: str, typed: str) -> Rated:
    rated, item_id = await _find(app, actor, typed_kind, typed)
    if item_id is None or rated.stars is None:
        label = app.kind(rated.kind).label
        raise Refusal(f"You have no rating of “{rated.title}” under {label} to take back.")
    async with app.write(actor.server_id) as work:
        await ratings.take_back(work.session, actor.server_id, actor.id, item_id)
        await stored_items.delete_unused(work.session, actor.id, [item_id])
    return replace(rated, stars=None)


async def ask(app: App, actor: Actor, typed_kind: str, passed: int) -> Quiz:
    """The quiz's next titles, after those that were `passed` over as unknown."""
    kind, *_ = await kinds.likely(app, actor, typed_kind)
    async with app.read(actor.server_id) as work:
        server = work.server
    knowledge = await app.tastes.shown(server, kind, actor.sight)
    count = min(passed + limits.FORM_OPTIONS, MOST_PASSED)
    ids = (await asyncio.to_thread(quiz, knowledge, str(actor.id), count))[passed:]
    found = {id_: knowledge.item(id_) for id_ in ids}
    return Quiz(kind, {id_: Title(each.name or "", each.year) for id_, each in found.items()})


async def answer(app: App, actor: Actor, kind: str, stars: Mapping[str, float]) -> int:
    """Keep the quiz's answers, and count them. A title that has gone meanwhile is passed over."""
    async with app.write(actor.server_id) as work:
        found = [(await _quizzed(work, actor, kind, id_), value) for id_, value in stars.items()]
        return len([await _record(work, actor, kind, t, value) for t, value in found if t])


async def _quizzed(work: Work, actor: Actor, kind: str, id_: str) -> Title | None:
    if id_.isdecimal():
        shown = (await items.in_sight(work, kind, [int(id_)], actor.sight)).get(int(id_))
        return shown.title if shown else None
    listed = await packs.title(work.session, id_)
    return listed.as_title() if listed else None


async def _find(app: App, actor: Actor, typed_kind: str, typed: str) -> tuple[Rated, int | None]:
    """Where no kind has been chosen, a title is of the kind that the member knows it under."""
    if not typed.strip():
        raise Refusal("Type the title that you want to rate.")
    likely, found = await kinds.likely(app, actor, typed_kind), []
    [choice] = await choices.follow_links(app, actor, likely[0], [typed])
    title = choice.title
    async with app.read(actor.server_id) as work:
        for kind in likely:
            [match] = await items.recognise(work, kind, [title], actor.sight)
            if match:
                given = await ratings.given(work.session, actor.server_id, actor.id, [match.id])
                stars = given[match.id].stars if given else None
                found.append((Rated(kind, filled(match.shown.title, title), stars), match.id))
        unknown = await kinds.meant(work, actor, typed_kind) or NO_KIND
    if found:
        return max(found, key=lambda each: each[0].stars is not None)
    for kind in likely if len(likely) > 1 else ():
        if await matching.doubts(app, actor, kind, [str(title)]):
            return Rated(kind, title, None), None
    return Rated(unknown, title, None), None


async def _record(work: Work, actor: Actor, kind: str, title: Title, stars: float) -> Title:
    await work.member(actor)
    [match] = await items.recognise(work, kind, [title], actor.sight)
    if match and _is_a_channels_secret(actor, match.shown):
        item_id, title, among = match.id, match.shown.title, match.shown.channels
        holder_id = actor.home_id if actor.home_id in among else min(among)
    else:
        [item] = await items.resolve(work, kind, [title], actor.sight)
        item_id, title, holder_id = item.id, item.as_title(), actor.id
    whose = work.session, actor.server_id, actor.id
    before = (await ratings.given(*whose, [item_id])).get(item_id)
    if not before and (held := await ratings.count(*whose)) >= MOST_RATINGS:
        raise too_many(held + 1)
    given = ratings.Given(stars, work.now, before and before.imported)
    await ratings.save(*whose, holder_id, {item_id: given})
    return title


def _is_a_channels_secret(actor: Actor, shown: Shown) -> bool:
    """Rating it must not carry it out of there, however many do."""
    is_hidden = shown.channels.isdisjoint(actor.access.public)
    return shown.is_only_there and is_hidden and not shown.catalogue_id
