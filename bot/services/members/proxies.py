"""What a member tells their proxy about themselves."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

import engine
from bot.errors import Refusal
from bot.services.app import Actor, App
from bot.services.clubs import channels
from bot.services.parsing.lengths import parse_length, say_length
from bot.services.parsing.text import check_length
from bot.services.rounds import ledgers
from bot.store import members
from bot.store.members import Member, Trust
from config import limits
from engine.tags import bare

_NO_LIMIT = ("", "0", "-", "none", "no limit", "any", "unlimited", "all night", "all day")


@dataclass(frozen=True)
class Profile:
    """A member's proxy, for their eyes only."""

    member: Member
    trusts: Mapping[int, float]
    standing: str
    """Owed, even or ahead, in the ledger of the channel they asked in."""


async def profile(app: App, actor: Actor) -> Profile:
    async with app.read(actor.server_id) as work:
        member = await work.session.get(Member, (actor.server_id, actor.id))
        trusts = await members.trusts(work.session, actor.server_id, [actor.id])
        channel = await channels.peek(work, actor)
        return Profile(
            member or Member.new(actor.server_id, actor.id, actor.name),
            trusts.get(actor.id, {}),
            await ledgers.standing(work, channel.club_id, channel.kind, actor.id)
            if channel
            else "even",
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


async def set_limits(app: App, actor: Actor, longest: str, avoids: Sequence[str]) -> None:
    max_minutes = await asyncio.to_thread(_read_stay, longest, actor.locale)
    if len(avoids) > limits.AVOIDED_TAGS:
        raise Refusal(f"You can avoid up to {limits.AVOIDED_TAGS} tags.")
    tags = [bare(check_length(tag, limits.TITLE_LENGTH, "A tag")) for tag in avoids]
    async with app.write(actor.server_id) as work:
        member = await work.member(actor)
        member.max_minutes, member.avoids = max_minutes, tags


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
