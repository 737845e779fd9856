"""Suggestions for one member, or for a club."""

from dataclasses import dataclass

import engine
from bot.errors import Refusal
from bot.services import channels, kinds
from bot.services.app import Actor, App, Work
from bot.services.briefing import describe_member
from bot.services.threads import compute
from bot.store import clubs, history, members, round_queries
from bot.store.members import Member

COUNT = 5
_ROUNDS_REMEMBERED = 500
_MOST_SPARES = 20
_RECENT_ROUNDS = 5


@dataclass(frozen=True)
class Suggestions:
    """Items, each with the reason for it."""

    kind: str
    items: list[tuple[engine.Item, str]]
    knows_taste: bool
    """Whether a member who asked for themselves has rated anything of this kind."""


async def suggest(app: App, actor: Actor, typed_kind: str, *, for_club: bool) -> Suggestions:
    """Reasons quote another member's history only if they allow it."""
    async with app.read(actor.server_id) as work:
        name = await kinds.likeliest(work, actor, typed_kind)
        kind = app.kind(name)
        ids, won = await _club(work, actor, name) if for_club else ({actor.id}, set())
        trusted = (await members.trusts(work.session, actor.server_id, [actor.id])).get(
            actor.id, {}
        )
        known = await members.among(work.session, actor.server_id, ids | trusted.keys())
    people = {id_: Member(avoids=[], cites=False, learns_trust=False) for id_ in ids}
    people |= {member.id: member for member in known if member.id in ids}
    spent = set() if kind.repeats else won
    knowledge = await app.tastes.current(work.server, name)
    found = await compute(
        lambda: engine.suggest(
            knowledge,
            {str(id_): describe_member(member, kind) for id_, member in people.items()},
            COUNT + min(len(spent), _MOST_SPARES),
            repeats=kind.repeats,
            citing={str(member.id): member.name for member in known if member.cites},
            private=not for_club,
        )
    )
    fresh = [(knowledge.item(each.item), each.reason) for each in found if each.item not in spent]
    return Suggestions(name, fresh[:COUNT], for_club or bool(knowledge.history(str(actor.id))))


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
