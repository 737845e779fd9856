"""What a member tells their proxy about themselves."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

import engine
from bot.errors import Refusal
from bot.services.app import Actor, App
from bot.services.clubs import channels, kinds
from bot.services.parsing import lists
from bot.services.parsing.lengths import parse_length, say_length
from bot.services.parsing.text import check_length
from bot.services.rounds import ledgers
from bot.services.rounds.shapes import date
from bot.services.titles import matching
from bot.sources.list_marks import SET_PHRASE
from bot.sources.search import TitleIndex, lookalikes
from bot.sources.titles import Title
from bot.store import members, round_queries
from bot.store.due import JobKind
from bot.store.members import Member, Trust
from config import limits
from config.kinds import NO_KIND
from engine.tags import bare, matches

_NO_LIMIT = ("", "0", "-", "none", "no limit", "any", "unlimited", "all night", "all day")
_NO_TAGS = ("-", "none", "no", "nothing", "n/a")
_JOINING = re.compile(rf"(?P<dish>{SET_PHRASE.pattern})|,? (?:and|n?or|&) | ?/ ?", re.IGNORECASE)


@dataclass(frozen=True)
class Profile:
    """A member's proxy, for their eyes only."""

    member: Member
    trusts: Mapping[int, float]
    kind: str
    standing: str
    """Owed, even or ahead, in the ledger of the channel they asked in and of its present kind."""
    missed_dates: bool
    """Whether they are owed in its ledger of dates."""


async def profile(app: App, actor: Actor) -> Profile:
    async with app.read(actor.server_id) as work:
        member = await work.session.get(Member, (actor.server_id, actor.id))
        trusts = await members.trusts(work.session, actor.server_id, [actor.id])
        channel = await channels.peek(work, actor)

        async def standing(kind: str) -> str:
            return (
                await ledgers.standing(work, channel.club_id, kind, actor.id) if channel else "even"
            )

        kind = channel.kind if channel else NO_KIND
        return Profile(
            member or Member.new(actor.server_id, actor.id, actor.name),
            trusts.get(actor.id, {}),
            kind,
            await standing(kind),
            await standing(date.KIND) == "owed",
        )


async def set_style(app: App, actor: Actor, style: engine.Style) -> None:
    async with app.write(actor.server_id) as work:
        (await work.member(actor)).style = style.model_dump()


async def set_trust(app: App, actor: Actor, others: Sequence[int], level: float | None) -> None:
    """Declare trust in other members or, with None, take the declaration back."""
    if actor.id in others:
        raise Refusal("Your proxy already trusts you completely. Pick other members.")
    async with app.write(actor.server_id) as work:
        await work.member(actor)
        for other_id in others:
            trust = await work.session.merge(
                Trust(
                    server_id=actor.server_id,
                    member_id=actor.id,
                    other_id=other_id,
                    level=level or 0,
                )
            )
            if level is None:
                await work.session.flush()
                await work.session.delete(trust)


async def set_limits(app: App, actor: Actor, longest: str, avoids: str) -> list[str]:
    """Return the new tags that no title in the member's sight has, and that so do nothing yet."""
    max_minutes = await asyncio.to_thread(_read_stay, longest, actor.locale)
    typed = [] if avoids.strip().casefold() in _NO_TAGS else _read_tags(avoids)
    new = set(typed) - set((await profile(app, actor)).member.avoids)
    known = await _tags_in_sight(app, actor) if new else set()
    idle = [tag for tag in typed if tag in new and not matches([tag], known)]
    index = TitleIndex((tag, [tag]) for tag in sorted(known))
    near = {tag: lookalikes([index], Title(tag)) for tag in idle}
    meant = {tag: matching.settle(tag, others) for tag, others in near.items() if others}
    async with app.write(actor.server_id) as work:
        member = await work.member(actor)
        member.max_minutes, member.avoids = max_minutes, [meant.get(tag, tag) for tag in typed]
    return [tag for tag in idle if meant.get(tag, tag) == tag]


def _read_tags(typed: str) -> list[str]:
    """Each is refused by itself, so "gore and war" is two."""
    parts = lists.split(_JOINING.sub(lambda found: found["dish"] or ", ", typed), "tag")
    if len(parts) > limits.AVOIDED_TAGS:
        raise Refusal(f"You can avoid up to {limits.AVOIDED_TAGS} tags.")
    return [bare(check_length(tag, limits.TITLE_LENGTH, "A tag")) for tag in parts]


async def _tags_in_sight(app: App, actor: Actor) -> set[str]:
    async with app.read(actor.server_id) as work:
        server = work.server
    tags: set[str] = set()
    for kind in await kinds.likely(app, actor, ""):
        seen = (await app.tastes.views.of(server, kind, actor.sight)).items.values()
        tags.update(tag.casefold() for each in seen for tag in each.shown.title.facts.tags)
    return tags


def _read_stay(typed: str, locale: str) -> int | None:
    if typed.strip().casefold() in _NO_LIMIT:
        return None
    stay = parse_length(typed, locale, bare_hours=True)
    if not limits.SHORTEST_STAY <= stay <= limits.LONGEST_STAY:
        raise Refusal(
            f"“{typed}” won't do. Give between {say_length(limits.SHORTEST_STAY)} and "
            f"{say_length(limits.LONGEST_STAY)}, or leave it blank for no limit."
        )
    return stay // timedelta(minutes=1)


async def set_privacy(
    app: App, actor: Actor, *, secret: bool, cites: bool, learns_trust: bool
) -> None:
    async with app.write(actor.server_id) as work:
        member = await work.member(actor)
        member.secret, member.cites, member.learns_trust = secret, cites, learns_trust
        # A job that is closing a round has read the earlier wishes, and would name the member.
        # It is not `work.changed`, which would move the closing time on the card for all to see.
        for round_ in await round_queries.live(work.session, actor.server_id):
            round_.version += 1
            await work.enqueue(JobKind.ROUND, round_.id)
