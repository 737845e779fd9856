"""A member's lasting ratings: one title at a time, or by the taste quiz."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.services import items, kinds, options
from bot.services.answering import QUESTIONS
from bot.services.app import Actor, App, Work
from bot.sources.titles import Title, parse_title
from bot.store import items as stored_items
from bot.store import packs, ratings
from bot.store.items import Item
from config import limits
from engine.taste.questions import quiz

MOST_RATINGS = 25_000
"""Of one member in one server."""
MOST_PASSED = 50
"""How many titles a member can leave blank before the quiz gives up."""
_LOOKALIKES = 3


@dataclass(frozen=True)
class Rated:
    """A title, and the member's stars for it."""

    kind: str
    title: Title
    stars: float | None
    lookalikes: tuple[str, ...] = ()
    """What they may have meant, if the title was new."""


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


async def record(
    work: Work, actor: Actor, stars: Mapping[int, float], *, overrule: bool = True
) -> dict[int, float]:
    """Store stars by item id, and return those that counted before.

    Unless told to `overrule`, giving the same stars again leaves later feedback in force.
    """
    await work.member(actor)
    rows = await ratings.given(work.session, actor.server_id, actor.id, stars)
    before = {item_id: list(by_round.values())[-1] for item_id, by_round in rows.items()}
    news = {
        item_id: value
        for item_id, value in stars.items()
        if rows.get(item_id, {}).get(ratings.NO_ROUND) != value
        or (overrule and before[item_id] != value)
    }
    if news:
        await ratings.put(work.session, actor.server_id, actor.id, news, work.now)
        work.tastes_changed()
    return before | {item_id: stars[item_id] for item_id in stars.keys() - news.keys()}


async def peek(app: App, actor: Actor, typed_kind: str, typed: str) -> Rated:
    """How the member has rated a title so far."""
    async with app.read(actor.server_id) as work:
        return (await _find(work, actor, typed_kind, typed))[0]


async def rate(app: App, actor: Actor, typed_kind: str, typed: str, stars: float) -> Rated:
    async with app.write(actor.server_id) as work:
        rated, known = await _find(work, actor, typed_kind, typed)
        [item] = await items.resolve(work, rated.kind, [rated.title])
        await _record_within_limit(work, actor, {item.id: stars})
    rated = replace(rated, title=item.as_title(), stars=stars)
    if known or item.catalogue_id:
        return rated
    close = await app.finder.titles(actor.server_id, rated.kind, typed, _LOOKALIKES + 1)
    others = [label for label in close if label != str(rated.title)]
    return replace(rated, lookalikes=tuple(others[:_LOOKALIKES]))


async def take_back(app: App, actor: Actor, typed_kind: str, typed: str) -> Rated:
    async with app.write(actor.server_id) as work:
        rated, item = await _find(work, actor, typed_kind, typed)
        if item is None or rated.stars is None:
            label = app.kind(rated.kind).label
            raise Refusal(f"You have no rating of “{rated.title}” under {label} to take back.")
        await ratings.take_back(work.session, actor.server_id, actor.id, item.id)
        await stored_items.delete_unused(work.session, [item.id])
        work.tastes_changed()
        work.titles_changed()
    return replace(rated, stars=None)


async def ask(app: App, actor: Actor, typed_kind: str, passed: int, *, at_once: bool) -> Quiz:
    """The quiz's next titles, after those that were `passed` over as unknown."""
    async with app.read(actor.server_id) as work:
        kind = await kinds.likeliest(work, actor, typed_kind)
    knowledge = app.tastes.at_hand(work.server, kind) if at_once else None
    knowledge = knowledge or await app.tastes.current(work.server, kind)
    count = min(passed + QUESTIONS, MOST_PASSED)
    ids = (await asyncio.to_thread(quiz, knowledge, str(actor.id), count))[passed:]
    found = {id_: knowledge.item(id_) for id_ in ids}
    return Quiz(kind, {id_: Title(each.name or "", each.year) for id_, each in found.items()})


async def answer(app: App, actor: Actor, kind: str, stars: Mapping[str, float]) -> int:
    """Keep the quiz's answers, and count them. A title that has gone meanwhile is passed over."""
    async with app.write(actor.server_id) as work:
        found = {id_: await _quizzed(work, kind, id_) for id_ in stars}
        given = {item.id: stars[id_] for id_, item in found.items() if item}
        if given:
            await _record_within_limit(work, actor, given)
    return len(given)


async def _quizzed(work: Work, kind: str, id_: str) -> Item | None:
    if id_.isdecimal():
        item = await work.session.get(Item, int(id_))
        return item if item and item.server_id == work.server.id else None
    twin = await packs.title(work.session, id_)
    return (await items.resolve(work, kind, [twin.as_title()]))[0] if twin else None


async def _find(work: Work, actor: Actor, typed_kind: str, typed: str) -> tuple[Rated, Item | None]:
    kind = await kinds.here(work, actor, typed_kind)
    title = parse_title(options.check_length(typed, limits.TITLE_LENGTH, "A title"))
    if not title.name:
        raise Refusal("Type the title that you want to rate.")
    [item] = await items.recognise(work, kind, [title])
    if item is None:
        return Rated(kind, title, None), None
    stars = (await ratings.of_items(work.session, [item.id])).get(str(actor.id), {})
    return Rated(kind, title, stars.get(str(item.id))), item


async def _record_within_limit(work: Work, actor: Actor, stars: Mapping[int, float]) -> None:
    adds = len(await record(work, actor, stars)) < len(stars)
    if (
        adds
        and (held := await ratings.count(work.session, actor.server_id, actor.id)) > MOST_RATINGS
    ):
        raise too_many(held)
