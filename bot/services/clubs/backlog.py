"""Adding to a club's backlog, reading it, and taking entries off."""

import asyncio
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.errors import NotAllowed, Refusal
from bot.services.app import Actor, App, Work
from bot.services.clubs import channels, ownership
from bot.services.knowledge.sight import Sight
from bot.services.parsing import lists, names, words
from bot.services.parsing.text import check_length
from bot.services.titles import choices, items, lookups
from bot.sources.titles import Facts, Title, normalise, parse_title, read_players
from bot.store import backlog, owners
from bot.store.clubs import Club
from bot.store.due import JobKind
from bot.store.titles.items import KnownItem, delete_unused
from config import limits
from config.kinds import NO_KIND

PAGE = 15

# A round that waits for a backlog should not open on the first title of several.
_TIME_TO_ADD_MORE = timedelta(minutes=10)
_PLAYER_WORDS = (
    (r" ?\b(?:players?|people|pm|only)\b ?", ""),  # The "p" of "4p" has been read as "pm".
    (r"^solo$", "1"),
    (r"^(?:up to|at most|max) ", "1-"),
    (r"^(?:at least|min(?:ute)?) (\d+)$|^(\d+) ?(?:or more|and up)$", r"\1\2+"),
)


@dataclass(frozen=True)
class Addition:
    """One title that a member added."""

    club: Club
    item: KnownItem
    was_waiting: bool
    owners: Sequence[int]


@dataclass(frozen=True)
class Intake:
    """What became of a list of titles."""

    club: Club
    added: int
    known: int
    picked: int
    """Picked before, and so not waiting."""
    repeated: int
    """Named more than once in the list."""
    unsuitable: int
    """Of another kind, with too long a title, or a link that gives none."""
    waiting: int
    """All that the backlog now lists."""
    owned: int
    """Noted as the sender's own."""


@dataclass(frozen=True)
class Page:
    """Some of the entries that are waiting."""

    club: Club
    items: Sequence[KnownItem]
    number: int
    total: int
    owners: Mapping[int, Sequence[int]]


def label(item: KnownItem) -> str:
    return str(Title(item.title, item.year))


def read_facts(players: str, minutes: int | None, tags: str) -> Facts:
    given = [check_length(tag, limits.TITLE_LENGTH, "A tag") for tag in lists.split(tags, "tag")]
    if len(given) > limits.ITEM_TAGS:
        raise Refusal(f"Give at most {limits.ITEM_TAGS} tags.")
    return Facts(tuple(given), minutes, _read_players(players) if players.strip() else None)


async def read_titles(
    app: App, actor: Actor, club_id: int, text: str, kind: str, *, is_one: bool = False
) -> list[Title]:
    """The titles of a typed list or, if it `is_one`, of a text that is not to be split."""
    kind = await _kind_of_list(app, actor, club_id, kind)
    entries = (
        [text] if is_one else await choices.split(app, actor, kind, text, "title", one_a_line=True)
    )
    if not any(map(str.strip, entries)):
        raise Refusal("Type the title to add.")
    meant = await choices.read(app, actor, kind, entries)
    return [choice.title for choice in meant]


async def read_uploaded(
    app: App, actor: Actor, club_id: int, titles: Sequence[Title], kind: str
) -> list[Title]:
    """The titles of a file, whose plain lines are read as typed ones are."""
    _check_size(len(titles))
    kind = await _kind_of_list(app, actor, club_id, kind)
    return await choices.read_uploaded(app, actor, kind, titles)


async def _kind_of_list(app: App, actor: Actor, club_id: int, typed: str) -> str:
    async with app.read(actor.server_id) as work:
        club = await channels.club(work, club_id)
        await channels.require_belonging(work, actor, club)
        return app.find_kind(typed) if typed else await channels.usual_kind(work, club)


async def add(
    app: App,
    actor: Actor,
    club_id: int,
    title: Title,
    facts: Facts,
    kind: str = "",
    owns: bool | None = None,
) -> Addition:
    """Add one title. Asking for it by name brings back one that has won or been seen."""
    async with app.write(actor.server_id) as work:
        club = await _open_to(app, work, actor, club_id, kind)
        (item,) = await items.resolve(work, club.kind, [title], actor.audience_of(club.channel_id))
        if facts != Facts():
            _correct(item, facts)
        await lookups.want(work, [item])
        repeats = app.kind(club.kind).repeats
        was_waiting = item.id in await backlog.item_ids(work.session, club.id, repeats=repeats)
        await _store(work, actor, club, {item.id})
        await backlog.request(work.session, club.id, item.id)
        if owns is not None:
            await ownership.declare(work, actor, club.id, [item.id], owns=owns)
        owned = await owners.by_item(work.session, club.id, [item.id])
        return Addition(club, item, was_waiting, owned.get(item.id, ()))


async def take_in(
    app: App,
    actor: Actor,
    club_id: int,
    titles: Sequence[Title],
    kind: str = "",
    owned: Collection[Title] = (),
) -> Intake:
    """Add a whole list. What the club has already picked does not come back this way.

    `owned` are those of the titles that the actor has a copy of.
    """
    if not titles:
        raise Refusal(
            "I found nothing there for a backlog. Send a watchlist, a collection or a list of "
            "titles. Ratings go in /me import."
        )
    if not any(title.name for title in titles):
        raise Refusal("I can't tell which titles those links lead to. Put each before its link.")
    _check_size(len(titles))
    (commonest, _), *_ = Counter(title.kind for title in titles).most_common(1)
    async with app.write(actor.server_id) as work:
        club = await _open_to(app, work, actor, club_id, kind, commonest)
        suitable = [
            title
            for title in titles
            if 0 < len(title.name) <= limits.TITLE_LENGTH
            and (title.kind in (None, club.kind) or club.kind == NO_KIND)
        ]
        if not suitable:
            raise Refusal(
                f"This backlog is for the kind {app.kind(club.kind).label}, with titles of up to "
                f"{limits.TITLE_LENGTH} characters, and nothing in that list fits."
            )
    found = await items.resolve_long(
        app, actor.server_id, club.kind, suitable, actor.audience_of(club.channel_id)
    )
    ids, theirs = set(found), set(owned)
    copies = {id_ for id_, title in zip(found, suitable, strict=True) if title in theirs}
    try:
        async with app.write(actor.server_id) as work:
            new = await _store(work, actor, await channels.club(work, club_id), ids)
            if copies:
                await ownership.declare(work, actor, club.id, copies, owns=True)
            repeats = app.kind(club.kind).repeats
            waiting = await backlog.item_ids(work.session, club.id, repeats=repeats)
    except Refusal:
        async with app.write(actor.server_id) as work:
            await delete_unused(work.session, club.channel_id, sorted(ids))
        raise
    return Intake(
        club,
        added=len(new & waiting),
        known=len((ids - new) & waiting),
        picked=len(ids - waiting),
        repeated=len(suitable) - len(ids),
        unsuitable=len(titles) - len(suitable),
        waiting=len(waiting),
        owned=len(copies),
    )


async def page(app: App, actor: Actor, club_id: int, number: int) -> Page:
    async with app.read(actor.server_id) as work:
        club = await channels.club(work, club_id)
        repeats = app.kind(club.kind).repeats
        total = await backlog.count(work.session, club.id, repeats=repeats)
        number = min(number, max(total - 1, 0) // PAGE)
        shown = await backlog.page(
            work.session, club.id, repeats=repeats, start=number * PAGE, most=PAGE
        )
        owned = await owners.by_item(work.session, club.id, [item.id for item in shown])
        return Page(club, shown, number, total, owned)


async def matching(app: App, actor: Actor, club_id: int, typed: str, most: int) -> list[str]:
    async with app.read(actor.server_id) as work:
        club = await channels.club(work, club_id)
        repeats, key = app.kind(club.kind).repeats, normalise(parse_title(typed).name)
        found = await backlog.page(
            work.session, club.id, repeats=repeats, most=most, containing=key
        )
        return [label(item) for item in found]


async def remove(app: App, actor: Actor, club_id: int, typed: str) -> tuple[KnownItem, bool]:
    """Say too whether the entry has gone. While others own it, a member takes only their copy."""
    async with app.write(actor.server_id) as work:
        club = await channels.club(work, club_id)
        item = await _find(work, club, typed)
        only_by = None if await channels.runs(work, actor, club.id) else actor.id
        was_theirs = await owners.remove(work.session, club.id, actor.id, [item.id])
        is_shared = await owners.by_item(work.session, club.id, [item.id])
        if was_theirs and is_shared:
            await ownership.changed(work, club.id)
            return item, False
        if only_by and is_shared:
            raise NotAllowed(
                "Others own that, so only they, the club's creator or a manager can remove it."
            )
        only_by = None if was_theirs else only_by
        if not await backlog.remove(work.session, club.id, item_id=item.id, added_by=only_by):
            raise NotAllowed(
                "Only the member who added it, the club's creator or a manager can remove that."
            )
        return item, True


async def clear(app: App, actor: Actor, club_id: int, *, everyones: bool) -> int:
    """Remove all that the actor added, or all there is, and count what leaves the list."""
    async with app.write(actor.server_id) as work:
        club = await channels.club(work, club_id)
        if everyones:
            await channels.require_running(work, actor, club.id)
        repeats = app.kind(club.kind).repeats
        before = await backlog.count(work.session, club.id, repeats=repeats)
        if everyones:
            await backlog.remove(work.session, club.id)
        else:
            await owners.withdraw(work.session, club.id, actor.id)
            await ownership.changed(work, club.id)
        return before - await backlog.count(work.session, club.id, repeats=repeats)


async def change_kind(work: Work, club: Club, kind: str) -> None:
    """An item is of one kind, so entries and past winners follow their club to new items."""
    if kind == club.kind:
        return
    entries = await backlog.page(work.session, club.id)
    old = [*await backlog.winners(work.session, club.id, club.kind), *entries]
    new = await items.resolve(
        work, kind, [item.as_title() for item in old], Sight.alone(club.channel_id)
    )
    old_by_new = {after.id: before.id for before, after in zip(old, new, strict=True)}
    kept = {before.id: old_by_new[after.id] for before, after in zip(old, new, strict=True)}
    for twin in {item.id for item in entries} - set(old_by_new.values()):
        await owners.share(work.session, twin, kept[twin], club.id)
        await backlog.remove(work.session, club.id, item_id=twin)
    await backlog.repoint(work.session, club.id, {was: now for now, was in old_by_new.items()})
    club.kind = kind


async def _open_to(
    app: App, work: Work, actor: Actor, club_id: int, typed_kind: str, hint: str | None = None
) -> Club:
    """The club, if the actor may add to it. A channel's backlog takes its kind on first use."""
    club = await channels.club(work, club_id)
    await channels.require_belonging(work, actor, club)
    kind = app.find_kind(typed_kind) if typed_kind else None
    is_empty = not await backlog.count(work.session, club.id)
    if not club.name and (is_empty or club.kind == NO_KIND):
        channel = await channels.home(work, club.channel_id)
        usual = channel.kind if is_empty else club.kind
        hinted = hint if is_empty and usual == NO_KIND and hint in app.kinds else None
        await change_kind(work, club, kind or hinted or usual)
        if channel.club_id == club.id and channel.kind == NO_KIND:
            channel.kind = club.kind
    elif kind and kind != club.kind:
        raise Refusal(
            f"This backlog is for the kind {app.kind(club.kind).label}. "
            "For another, start a second club with /club create."
        )
    return club


async def _store(work: Work, actor: Actor, club: Club, item_ids: set[int]) -> set[int]:
    """Add those that the backlog lacks, and return them."""
    known = await backlog.item_ids(work.session, club.id)
    _check_size(len(known | item_ids))
    await work.member(actor)
    await backlog.add(work.session, club.id, item_ids - known, (actor.server_id, actor.id))
    await work.enqueue(JobKind.SCHEDULE, club.id, work.now + _TIME_TO_ADD_MORE)
    return item_ids - known


async def _find(work: Work, club: Club, typed: str) -> KnownItem:
    title = parse_title(typed)
    key = normalise(title.name)
    near = await backlog.page(work.session, club.id, containing=key)
    named = [item for item in near if item.key == key]
    found = [item for item in named if item.year == title.year] or ([] if title.year else named)
    if not found:
        listed = await backlog.page(work.session, club.id)
        entries = {label(item): item for item in listed if title.year in (None, item.year)}
        if item := await asyncio.to_thread(names.meant, typed, entries):
            return item
        raise Refusal(f"“{typed[:100]}” isn't in the backlog. /backlog list shows what is.")
    if len({item.year for item in found}) > 1:
        raise Refusal(f"Which one? Give the year too: {' or '.join(map(label, found[:5]))}.")
    return found[0]


def _check_size(size: int) -> None:
    if size > limits.BACKLOG:
        raise Refusal(
            f"A backlog holds {limits.BACKLOG:,} titles, and that would make {size:,}. "
            "Nothing was added."
        )


def _correct(item: KnownItem, facts: Facts) -> None:
    """What a member states outranks what was looked up."""
    item.tags = list(facts.tags) or item.tags
    item.minutes = facts.minutes or item.minutes
    if facts.players:
        item.min_players, item.max_players = facts.players


def _read_players(typed: str) -> tuple[int, int]:
    text = words.english(words.fold(typed))
    for pattern, plain in _PLAYER_WORDS:
        text = re.sub(pattern, plain, text)
    if players := read_players(text):
        return players
    raise Refusal(f"I can't read “{typed[:40]}” as a number of players. Try 4, 2-5 or 3+.")
