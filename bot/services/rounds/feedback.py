"""How a pick turned out. Feedback becomes a lasting rating, and tilts the next round."""

from collections.abc import Mapping

import engine
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.rounds import ledgers, options
from bot.store import members, ratings
from bot.store.ratings import Rating
from bot.store.rounds import Option, Round, State


async def give(app: App, actor: Actor, round_id: int, item_id: int, stars: int) -> Option:
    """Feedback in private, which takes the place of any reaction."""
    async with app.write(actor.server_id) as work:
        round_ = await rights.settled_round(work, round_id)
        option = options.require(round_, item_id)
        await work.member(actor)
        await _record(work, round_, item_id, {actor.id: stars}, by_reaction=False)
        return option


async def take_reactions(
    app: App,
    server_id: int,
    round_id: int,
    item_id: int,
    stars: Mapping[int, float],
    *,
    complete: bool,
) -> None:
    """Keep the stars that reactions show. If they are `complete`, a missing one was taken back."""
    async with app.write(server_id) as work:
        round_ = await work.round(round_id)
        if round_.state is not State.SETTLED:
            return
        known = await members.among(work.session, server_id, stars)
        given: dict[int, float | None] = {member.id: stars[member.id] for member in known}
        for rating in await _given(work, round_, item_id):
            if not rating.by_reaction or given.get(rating.member_id) == rating.stars:
                given.pop(rating.member_id, None)
            elif complete:
                given.setdefault(rating.member_id, None)
        if given:
            await _record(work, round_, item_id, given, by_reaction=True)


async def _given(work: Work, round_: Round, item_id: int) -> list[Rating]:
    given = await ratings.feedback_on(work.session, round_.id)
    return [rating for rating in given if rating.item_id == item_id]


async def _record(
    work: Work, round_: Round, item_id: int, stars: Mapping[int, float | None], *, by_reaction: bool
) -> None:
    before = {rating.member_id: rating for rating in await _given(work, round_, item_id)}
    for member_id, value in stars.items():
        rating = before.get(member_id) or Rating(
            server_id=work.server.id,
            member_id=member_id,
            item_id=item_id,
            round_id=round_.id,
            holder_id=options.require(round_, item_id).holder_id,
        )
        if value is None:
            await work.session.delete(rating)
        else:
            rating.stars, rating.by_reaction, rating.at = value, by_reaction, work.now
            work.session.add(rating)

    def with_feedback(entry: engine.Entry) -> engine.Entry:
        for member_id, value in stars.items() if entry.winner == str(item_id) else ():
            entry = entry.with_feedback(str(member_id), value)
        return entry

    await ledgers.revise(work, round_, with_feedback)
