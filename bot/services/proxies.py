"""What a member tells their proxy about themselves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import engine
from bot.errors import Refusal
from bot.services import channels, options
from bot.services.app import Actor, App
from bot.services.rounds import standing
from bot.store import members
from bot.store.members import Member, Trust
from config import limits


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
            member or Member(avoids=[]),
            trusts.get(actor.id, {}),
            await standing.of(work, channel.club_id, channel.kind, actor.id) if channel else "even",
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


async def set_limits(
    app: App, actor: Actor, max_minutes: int | None, avoids: Sequence[str]
) -> None:
    if len(avoids) > limits.AVOIDED_TAGS:
        raise Refusal(f"You can avoid up to {limits.AVOIDED_TAGS} tags.")
    tags = [options.check_length(tag, limits.TITLE_LENGTH, "A tag").casefold() for tag in avoids]
    async with app.write(actor.server_id) as work:
        member = await work.member(actor)
        member.max_minutes, member.avoids = max_minutes, tags


async def set_privacy(
    app: App, actor: Actor, *, secret: bool, cites: bool, learns_trust: bool
) -> None:
    async with app.write(actor.server_id) as work:
        member = await work.member(actor)
        member.secret, member.cites, member.learns_trust = secret, cites, learns_trust
