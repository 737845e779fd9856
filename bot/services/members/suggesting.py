"""Suggestions for one member, or for a club."""

import asyncio
from dataclasses import dataclass, replace
from functools import partial

import engine
from bot.errors import Refusal
from bot.services.app import Actor, App, Work
from bot.services.clubs import channels, kinds
from bot.services.knowledge.describing import describe_member
from bot.services.rounds import memory
from bot.sources.identity import likely_twins
from bot.sources.titles import Title
from bot.store import backlog, clubs, history, members, round_queries
from bot.store.clubs import Channel
from config.kinds import Kind
from engine.taste.ratings import LIKED, NEUTRAL
from engine.taste.reasons import NO_REASON

COUNT = 5
_MOST_REPEATS = 2
_ROUNDS_REMEMBERED = 500
_RECENT_ROUNDS = 5
_DISLIKED = 2


@dataclass(frozen=True)
class Suggestion:
    """A title, and why."""

    title: Title
    reason: str
    is_repeat: bool


@dataclass(frozen=True)
class Suggestions:
    """New titles first and then, where things come round again, a few old favourites."""

    kind: str
    items: list[Suggestion]
    knows_taste: bool
    """Whether a member who asked for themselves has rated anything of this kind."""


async def suggest(app: App, actor: Actor, typed_kind: str, *, for_club: bool) -> Suggestions:
    """From what the member may know. Reasons quote another's history only if they allow it."""
    name, *_ = await kinds.likely(app, actor, typed_kind)
    kind, me = app.kind(name), str(actor.id)
    if not kind.titles:
        raise Refusal(f"There is nothing to suggest under {kind.label}. Give another kind.")
    async with app.read(actor.server_id) as work:
        ids, won = await _club(work, actor, name) if for_club else ({actor.id}, set())
        trusts = (await members.trusts(work.session, actor.server_id, [actor.id])).get(actor.id, {})
        known = await members.among(work.session, actor.server_id, ids | trusts.keys())
        channel = await channels.peek(work, actor)
        past = (await memory.recall(work, channel.club, name, ids)).rounds if channel else ()
        listed = await _in_backlog(work, channel, kind)
    # Others' limits are private, and would show in what is left out.
    people = dict.fromkeys(map(str, ids), engine.Member())
    for member in known:
        if member.id == actor.id:
            trusted = {str(other): level for other, level in trusts.items()}
            people[me] = describe_member(member, kind).model_copy(update={"trusts": trusted})
    # What is meant for the club is no place for another channel's secrets.
    sight = replace(actor.sight, channels=actor.audience.channels) if for_club else actor.sight
    knowledge = await app.tastes.shown(work.server, name, sight)
    history = knowledge.history(me)
    best = partial(
        engine.suggest,
        knowledge,
        people,
        repeats=kind.repeats,
        citing={str(member.id): member.name for member in known if member.cites},
        private=not for_club,
        past=past,
    )

    def choose() -> list[Suggestion]:
        means = _means(knowledge)
        unwanted = {id_ for id_, mean in means.items() if mean <= _DISLIKED}
        unwanted |= {id_ for id_, given in history.items() if given <= _DISLIKED}
        shared = {pick for each in past if me in each.answers for pick in each.picks}
        had = won if for_club else history.keys() | shared
        liked = won if for_club else {id_ for id_, given in history.items() if given >= LIKED}
        found = best(COUNT, but=unwanted | had)
        if kind.repeats and (again := (liked - unwanted) & knowledge.items.keys()):
            found += best(_MOST_REPEATS, candidates=again)
        chosen: dict[str, Suggestion] = {}
        for each in found:
            item = knowledge.item(each.item)
            reason = each.reason
            if reason == NO_REASON and each.item in history:
                reason = f"You gave it {history[each.item]:.2g} stars."
            elif reason == NO_REASON and each.item in listed:
                reason = "It's in this club's backlog."
            elif reason == NO_REASON:
                reason = _plain_reason(each.item, means.get(each.item, 0), knowledge)
            title = Title(item.name or "", item.year)
            chosen.setdefault(str(title), Suggestion(title, reason, each.item in had))
        undated = dict(likely_twins({label: each.title for label, each in chosen.items()}))
        return [each for label, each in chosen.items() if label not in undated]

    return Suggestions(name, await asyncio.to_thread(choose), for_club or bool(history))


def _means(knowledge: engine.Knowledge) -> dict[str, float]:
    """The mean stars of each item that has any."""
    ratings = knowledge.dataset.ratings
    means = ratings.by_item(ratings.stars)[:-1] / ratings.per_item[:-1]
    return dict(zip(knowledge.index.columns, means.tolist(), strict=True))


def _plain_reason(id_: str, mean: float, knowledge: engine.Knowledge) -> str:
    """For a title of which nothing more telling is known."""
    if mean > NEUTRAL:
        return "Liked by those here who know it."
    if id_ in knowledge.items:
        return "It has come up in this server."
    return "A guess from the catalogue."


async def _in_backlog(work: Work, channel: Channel | None, kind: Kind) -> set[str]:
    if channel is None:
        return set()
    waiting = await backlog.item_ids(work.session, channel.club_id, repeats=kind.repeats)
    return set(map(str, waiting))


async def _club(work: Work, actor: Actor, kind: str) -> tuple[set[int], set[str]]:
    """The roster, or else those who answered lately; and what the club has already picked."""
    ids: set[int] = set()
    if channel := await channels.peek(work, actor):
        roster = await clubs.roster(work.session, channel.club_id)
        lately = await history.turnouts(work.session, channel.club_id, kind, _RECENT_ROUNDS)
        ids = roster if len(roster) > 1 else roster.union(*lately)
    if channel is None or not ids:
        raise Refusal(
            "I don't know this club's members yet. Hold a round here first, with /decide."
        )
    won = await round_queries.won_ago(work.session, channel.club_id, kind, _ROUNDS_REMEMBERED)
    return ids, set(map(str, won))
