"""What a member has yet to try."""

from enum import Enum, auto

from sqlalchemy import exists, select

from bot.services.app import Actor, App
from bot.services.clubs import channels
from bot.store.members import Member
from bot.store.ratings import NO_ROUND, Rating


class Tip(Enum):
    """In the order in which they are given."""

    DECIDE = auto()
    STYLE = auto()
    IMPORT = auto()
    SUGGEST = auto()


async def next_tip(app: App, actor: Actor) -> Tip:
    has_rated = exists().where(
        Rating.server_id == actor.server_id,
        Rating.member_id == actor.id,
        Rating.round_id == NO_ROUND,
    )
    async with app.read(actor.server_id) as work:
        if await channels.peek(work, actor) is None:
            return Tip.DECIDE
        member = await work.session.get(Member, (actor.server_id, actor.id))
        if member is None or member.style is None:
            return Tip.STYLE
        return Tip.SUGGEST if await work.session.scalar(select(has_rated)) else Tip.IMPORT
