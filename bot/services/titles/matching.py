"""Asking about a typed title that is nearly, but not certainly, another."""

import asyncio
from collections.abc import Sequence

from bot.asking import ask
from bot.services.app import Actor, App
from bot.services.runtime.workers import compute
from bot.services.titles import items
from bot.sources.search import TitleIndex, lookalikes
from bot.sources.titles import Title, normalise, parse_title

_MOST_OFFERED = 4


async def doubts(app: App, actor: Actor, kind: str, labels: Sequence[str]) -> dict[str, list[str]]:
    """For each label that needs a question, those that it may mean. Call it outside a transaction.

    They are titles that the member may see, or other entries of the same list.
    """
    titles = {label: parse_title(label) for label in labels}
    sure: set[str] = set()
    async with app.read(actor.server_id) as work:
        for start in range(0, len(labels), items.BATCH):
            some = labels[start : start + items.BATCH]
            found = await items.are_certain(
                work, kind, [titles[each] for each in some], actor.sight
            )
            sure.update(label for label, match in zip(some, found, strict=True) if match)
    indexes = []
    if titles.keys() - sure:
        indexes = await app.autocomplete.indexes(actor.server_id, kind, actor.sight)

    def compare() -> dict[str, list[str]]:
        listed = TitleIndex((label, [title.name]) for label, title in titles.items())
        # Of two entries, the question is about the one that says less, or else the later.
        rank = {label: (not t.year, place) for place, (label, t) in enumerate(titles.items())}
        found = {}
        for label, title in titles.items():
            near = [each for each in lookalikes([listed], title) if rank[each] < rank[label]]
            near = [each for each in near if not _is_sequel(title, titles[each])]
            if label not in sure:
                near += [each for each in lookalikes(indexes, title) if each not in titles]
            if near:
                found[label] = list(dict.fromkeys(near))[:_MOST_OFFERED]
        return found

    return await (compute if len(labels) > items.BATCH else asyncio.to_thread)(compare)


def _is_sequel(one: Title, other: Title) -> bool:
    """Whoever lists both Alien and Aliens means two."""
    shorter, longer = sorted((normalise(one.name), normalise(other.name)), key=len)
    return shorter != longer and longer.startswith(shorter)


def settle(label: str, near: Sequence[str]) -> str:
    """The label that the member meant."""
    choices = {each: each for each in near} | {"Keep it as typed": label}
    return ask(f"Which did you mean by “{label}”?", choices)
