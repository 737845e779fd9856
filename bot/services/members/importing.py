"""Keeping the ratings from a member's file."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby

from bot.asking import ask
from bot.errors import Refusal
from bot.services.app import Actor, App, Work
from bot.services.clubs import kinds
from bot.services.knowledge.sight import Sight
from bot.services.members import rating
from bot.services.runtime.workers import compute
from bot.services.titles import items
from bot.sources.identity import name_mark, name_marks
from bot.sources.reading import Rating, Reading, quoted
from bot.store import ratings

MOST_NAMESAKES = 100
_MOST_CHOICES = 25

Batch = tuple[str, list[Rating]]
"""Some ratings of one kind."""


@dataclass
class Imported:
    """What an import did."""

    kinds: Counter[str] = field(default_factory=Counter)
    """How many items of each kind it rated."""
    new: int = 0
    changed: int = 0
    outdated: int = 0
    """Rows that were passed over, since the member has rated the title here more lately."""
    repeated: int = 0
    """Rows that name the same item as another row does."""
    unknown_kind: int = 0
    kind_here: str | None = None
    """The kind that was typed, or else that of the channel's rounds."""


@contextmanager
def alone(app: App, actor: Actor) -> Iterator[None]:
    """Let a member import, export or be forgotten only one at a time, as background work."""
    who = actor.server_id, actor.id
    if who in app.busy:
        raise Refusal("I'm still working on your data. Try again once I have replied.")
    app.busy.add(who)
    try:
        with app.database.background.work():
            yield
    finally:
        app.busy.remove(who)


async def keep(app: App, actor: Actor, reading: Reading, typed_kind: str) -> Imported:
    """Store one member's ratings, a few at a time. Every refusal comes before the first write."""
    if not reading.rated:
        hint = " For titles that you want, use /backlog import." if reading.candidates else ""
        raise Refusal(f"I found no ratings in this file.{hint}")
    if len(reading.rated) > rating.MOST_RATINGS:
        raise rating.too_many(len(reading.rated))
    async with app.read(actor.server_id) as work:
        kind = await kinds.meant(work, actor, typed_kind)
        held = await ratings.count(work.session, actor.server_id, actor.id)
    unsaid = "" if all(each.title.kind for each in reading.rated) else kind or _ask_kind(app)
    batches = await compute(lambda: _batches(reading.rated, unsaid))
    done = Imported(unknown_kind=sum(len(some) for name, some in batches if name not in app.kinds))
    done.kind_here = kind
    batches = [batch for batch in batches if batch[0] in app.kinds]
    if held + len(reading.rated) > rating.MOST_RATINGS:
        await _check_room(app, actor, batches, held)

    rated: set[int] = set()
    for kind, some in batches:
        async with app.write(actor.server_id) as work:
            await work.member(actor)
            found = await items.resolve_batch(
                work, kind, [each.title for each in some], Sight.alone(actor.id)
            )
            stars = {id_: row for id_, row in zip(found, some, strict=True) if id_ not in rated}
            await _record(work, actor, stars, done)
        rated |= stars.keys()
        done.kinds[kind] += len(stars)
        done.repeated += len(some) - len(stars)
    for kind in done.kinds:
        app.tastes.refit(work.server, kind)
        app.tastes.prepare(work.server, kind, actor.sight)
    return done


async def _record(work: Work, actor: Actor, rows: Mapping[int, Rating], done: Imported) -> None:
    """A rating given here stands against one that is dated earlier, or that a file gave before."""
    before = await ratings.given(work.session, actor.server_id, actor.id, rows)
    news = {}
    for item_id, row in rows.items():
        was, value = before.get(item_id), row.stars
        is_older = was and was.stars != was.imported and row.on and row.on < was.at.date()
        if was and (is_older or was.imported == value):
            done.outdated += was.stars != value
            continue
        news[item_id] = ratings.Given(value, work.now, value)
        done.new += was is None
        done.changed += was is not None and was.stars != value
    if news:
        await ratings.save(work.session, actor.server_id, actor.id, actor.id, news)


def _ask_kind(app: App) -> str:
    rateable = {kind.label: name for name, kind in app.kinds.items() if kind.titles}
    return ask("What does this file rate?", dict(list(rateable.items())[:_MOST_CHOICES]))


def _batches(rated: Sequence[Rating], default_kind: str) -> list[Batch]:
    """Namesakes share a batch, since each tells that the others are ambiguous."""
    names: Counter[str] = Counter()
    keyed = []
    for each in rated:
        marks = name_marks(each.title)
        names.update(set(marks))
        if max(map(names.__getitem__, marks)) > MOST_NAMESAKES:
            name = quoted(each.title.name)
            raise Refusal(f"This file has over {MOST_NAMESAKES} titles called {name}. Trim it.")
        keyed.append(((each.title.kind or default_kind, name_mark(each.title.name)), each))
    keyed.sort(key=lambda pair: pair[0])
    batches: list[Batch] = []
    for (kind, _), group in groupby(keyed, key=lambda pair: pair[0]):
        namesakes = [each for _, each in group]
        if batches and batches[-1][0] == kind and len(batches[-1][1] + namesakes) <= items.BATCH:
            batches[-1][1].extend(namesakes)
        else:
            batches.append((kind, namesakes))
    return batches


async def _check_room(app: App, actor: Actor, batches: Sequence[Batch], total: int) -> None:
    """Count only what is new, so that a large export can be sent again."""
    for kind, some in batches:
        async with app.read(actor.server_id) as work:
            known = await items.recognise(
                work, kind, [each.title for each in some], Sight.alone(actor.id)
            )
            ids = [item.id for item in known if item]
            held = await ratings.given(work.session, actor.server_id, actor.id, ids)
        total += sum(item is None or item.id not in held for item in known)
    if total > rating.MOST_RATINGS:
        raise rating.too_many(total)
