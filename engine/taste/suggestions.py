"""What to try next: suggestions with reasons, and shortlists from a backlog."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.knowledge import NOTHING, Knowledge
from engine.limits import ruled_out
from engine.round import Item, Member, Round


@dataclass(frozen=True)
class Suggestion:
    """An item of the server or of the catalogue (`Knowledge.item` finds both), and why."""

    item: str
    reason: str


@dataclass(frozen=True)
class Candidate:
    """An entry of a backlog."""

    id: str
    item: Item
    passed_over: int = 0
    """Rounds since it was added or last shortlisted."""
    turned_down: int = 0
    """Times that everyone rated it low."""
    requested: bool = False
    """Whether someone added it again after it won or was seen."""


def suggest(
    knowledge: Knowledge,
    members: Mapping[str, Member],
    count: int = 5,
    *,
    candidates: Collection[str] | None = None,
    repeats: bool = False,
    citing: Mapping[str, str] = NOTHING,
    private: bool,
) -> list[Suggestion]:
    """The items that these members should enjoy most."""
    pool = set(knowledge.items if candidates is None else candidates)
    if not repeats:
        pool = pool.difference(*map(knowledge.history, members))
    items = {id_: knowledge.item(id_) for id_ in sorted(pool)}
    pool -= (
        ruled_out(Round(options=tuple(items), members=dict(members), items=items))
        if items
        else set()
    )
    ids = sorted(pool)
    stars = knowledge.estimate(list(members), ids).sum(axis=0)
    return [Suggestion(ids[index], "Worth a try.") for index in np.argsort(-stars)[:count]]


def shortlist(
    knowledge: Knowledge,
    members: Mapping[str, Member],
    backlog: Sequence[Candidate],
    count: int,
    *,
    repeats: bool,
    seed: int,
) -> list[str]:
    """Entries that suit the members, with a chance for those that have waited."""
    fresh = [each for each in backlog if repeats or each.requested or not each.item.won_ago]
    score = knowledge.estimate(list(members), [each.id for each in fresh]).sum(axis=0)
    score = score / max(len(members), 1) + np.random.default_rng(seed).random(len(fresh)) / 4
    score += [each.passed_over / 10 - each.turned_down for each in fresh]
    return [fresh[index].id for index in np.argsort(-score)[:count]]
