"""What to try next: suggestions with reasons, and shortlists from a backlog."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import merge
from itertools import islice

import numpy as np

from engine.knowledge import Knowledge
from engine.limits import ruled_out
from engine.memories import last_answers
from engine.round import Item, Member, PastRound, Round
from engine.taste.features import ItemFeatures
from engine.taste.index import NOTHING
from engine.taste.outlook import appetite, fatigue, grid
from engine.taste.past import PastAnswers
from engine.taste.ratings import LIKED, NEUTRAL, Floats, Scores
from engine.taste.reasons import Reasons, Witness
from engine.taste.variety import ranked, vary
from engine.tuning import TUNING

POOL = 20
"""How many items get a close look for each one that is wanted."""
DISCORD = 0.3
"""Stars taken off for each star of standard deviation among the members."""
VOUCHED = 0.3
"""Stars added when a fully trusted member liked the item."""
FAME = 0.08
"""Stars added for each unit of the log of an item's number of ratings in the catalogue."""
PATIENCE = 0.25
"""Stars added for each unit of the log of the rounds that an entry has waited."""
REBUFF, REBUFF_WAIT = 1.0, 25
"""The stars, and the rounds of waiting, that being turned down costs."""
SHUFFLE = 0.1
WAITING_SHARE = 0.4
"""The part of a shortlist that is kept for the longest waits."""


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
    but: Container[str] = (),
    repeats: bool = False,
    citing: Mapping[str, str] = NOTHING,
    past: Sequence[PastRound] = (),
    private: bool,
) -> list[Suggestion]:
    """Varied items that these members should enjoy, within their limits.

    Reasons name only the members in `citing`. A `private` list, for one member's eyes, also
    quotes that member's own history and leans to what those they trust liked. Answers in
    `past` count if they were open, or are that member's own.
    """
    histories = _histories(knowledge, members)
    witnesses = [Witness(citing[id_], histories[id_]) for id_ in histories if id_ in citing]
    vouched: dict[str, float] = {}
    past, alone = past or knowledge.past, private and len(members) == 1
    if alone:
        [(id_, member)] = members.items()
        witnesses = [Witness("You", histories[id_])]
        for friend, trust in sorted({**knowledge.trusts.get(id_, {}), **member.trusts}.items()):
            if trust > TUNING.default_trust and friend in citing and friend != id_:
                witnesses.append(Witness(citing[friend], knowledge.history(friend), False))
                liked = (
                    item for item, stars in knowledge.history(friend).items() if stars >= LIKED
                )
                vouched |= {item: max(vouched.get(item, 0), VOUCHED * trust) for item in liked}

    said = [
        (item, each.answer)
        for answers in last_answers(past, histories).values()
        for item, each in answers.items()
        if alone or each.answer.named
    ]
    wanted = {item: 1.0 for item, answer in said if answer.likes(item)}
    refused = {item for item, answer in said if alone and answer.dislikes(item)}
    prospects = _prospects(knowledge, list(histories), candidates, vouched | wanted)
    prospects = (id_ for id_ in prospects if id_ not in but and id_ not in refused)
    items = dict(islice(_eligible(knowledge, members, prospects, repeats), POOL * count))
    memory = PastAnswers.of(past, list(histories), list(items), openly=not alone)
    appeal = _appeal(knowledge, histories, memory, items, repeats)
    fame = dict(zip(items, _fame(knowledge, knowledge.index.features_of(list(items))), strict=True))
    scores = {id_: appeal[id_] + fame[id_] + vouched.get(id_, 0) for id_ in items}
    ids = vary(knowledge, scores, count)
    reasons = Reasons(knowledge, ids, witnesses)
    return [Suggestion(id_, reasons.of(id_)) for id_ in ids]


def shortlist(
    knowledge: Knowledge,
    members: Mapping[str, Member],
    backlog: Sequence[Candidate],
    count: int,
    *,
    repeats: bool,
    seed: int,
    past: Sequence[PastRound] = (),
) -> list[str]:
    """Varied entries that suit the members, and a few that have waited longest.

    The whole group sees them, so of the answers in `past` only open ones count.
    """
    histories = _histories(knowledge, members)
    entries = {
        each.id: each
        for each in backlog
        if repeats or each.requested or not _is_spent(each.id, each.item, histories)
    }
    items = {id_: each.item for id_, each in entries.items()}
    items = {id_: knowledge.index.item(id_, items) for id_ in knowledge.index.by_name(items, items)}
    items = _within_limits(items, members)
    memory = PastAnswers.of(past or knowledge.past, list(histories), list(items), openly=True)
    appeal = _appeal(knowledge, histories, memory, items, repeats)
    luck = np.random.default_rng(seed % 2**64).random(len(items))
    scores, waits = {}, {}
    for id_, lot in zip(items, luck, strict=True):
        entry = entries[id_]
        stars = max(appeal[id_], NEUTRAL) if entry.requested else appeal[id_]
        patience = PATIENCE * np.log1p(entry.passed_over) - REBUFF * entry.turned_down
        scores[id_] = stars + patience + SHUFFLE * lot
        waits[id_] = entry.passed_over / (1 + entry.turned_down) - REBUFF_WAIT * entry.turned_down

    order = sorted(scores, key=scores.__getitem__, reverse=True)
    longest = sorted((id_ for id_ in order if waits[id_] > 0), key=lambda id_: -waits[id_])
    overdue = longest[: round(WAITING_SHARE * count)]
    pool = {id_: scores[id_] for id_ in order[: POOL * count] if id_ not in overdue}
    return vary(knowledge, pool, count - len(overdue), items) + overdue


def _histories(knowledge: Knowledge, members: Mapping[str, Member]) -> Scores:
    return {
        id_: {**knowledge.history(id_), **members[id_].ratings, **members[id_].seen}
        for id_ in sorted(members)
    }


def _is_spent(id_: str, item: Item, histories: Scores) -> bool:
    """Whether it has won already, or more than half of the members have seen it."""
    return bool(item.won_ago) or 2 * sum(id_ in each for each in histories.values()) > len(
        histories
    )


def _prospects(
    knowledge: Knowledge,
    members: Sequence[str],
    candidates: Collection[str] | None,
    vouched: Mapping[str, float],
) -> Iterator[str]:
    """Every item there is, roughly from the best down."""
    index, rows = knowledge.index, knowledge.rows(members)

    def rank(ids: Sequence[str], features: ItemFeatures) -> Iterator[tuple[str, float]]:
        stars = knowledge.taste.mean_stars(rows, features) + _fame(knowledge, features)
        if vouched:
            stars += np.nan_to_num(grid([vouched], ids)[0])
        return ranked(ids, stars)

    if candidates is not None:
        ids = index.by_name(set(candidates))
        return (id_ for id_, _ in rank(ids, index.features_of(ids)))
    sources = [rank(index.ids, index.features[:-1])]
    if theirs := index.catalogue:
        everything = rank(theirs.ids, theirs.features[:-1].in_server())
        sources.append(each for each in everything if each[0] not in index.catalogue_ids)
    return (id_ for id_, _ in merge(*sources, key=lambda each: -each[1]))


def _fame(knowledge: Knowledge, features: ItemFeatures) -> Floats:
    """The best estimates among thousands of obscure items are mostly luck."""
    if not knowledge.catalogue:
        return np.zeros(len(features))
    return np.asarray(
        FAME * np.log1p(knowledge.catalogue.dataset.ratings.per_item[features.catalogue_columns])
    )


def _eligible(
    knowledge: Knowledge, members: Mapping[str, Member], ids: Iterator[str], repeats: bool
) -> Iterable[tuple[str, Item]]:
    histories = _histories(knowledge, members)
    while batch := {id_: knowledge.item(id_) for id_ in islice(ids, 10 * POOL)}:
        for id_, item in _within_limits(batch, members).items():
            if repeats or not _is_spent(id_, item, histories):
                yield id_, item


def _within_limits(items: dict[str, Item], members: Mapping[str, Member]) -> dict[str, Item]:
    """One member alone chooses for a group of unknown size, so any number of players will do."""
    limits = {
        id_: Item.model_construct(
            tags=item.tags, minutes=item.minutes, players=item.players if len(members) > 1 else None
        )
        for id_, item in items.items()
    }
    round_ = Round.model_construct(options=tuple(items), members=dict(members), items=limits)
    barred = ruled_out(round_)
    return {id_: item for id_, item in items.items() if id_ not in barred}


def _appeal(
    knowledge: Knowledge,
    histories: Scores,
    memory: PastAnswers | None,
    items: Mapping[str, Item],
    repeats: bool,
) -> dict[str, float]:
    """The members' mean appetite for each item, less a little where they differ."""
    ids, people = list(items), histories or {"": NOTHING}
    stars = knowledge.taste.stars(
        knowledge.rows(people)[:, None], knowledge.index.features_of(ids, items)
    )
    seen = grid(people.values(), ids)
    wishes = appetite(stars, seen, list(items.values()), repeats=repeats)
    if memory:
        recalled = memory.from_lookalikes(lambda id_: knowledge.index.item(id_, items))
        recalled += memory.from_same_items(wishes + recalled, fatigue(list(items.values())))
        wishes += recalled * np.isnan(seen)
    return dict(zip(ids, wishes.mean(axis=0) - DISCORD * wishes.std(axis=0), strict=True))
