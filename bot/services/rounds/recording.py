"""Mending a club's history: a pick that was made without the bot, or one that fell through."""

from datetime import timedelta

from bot.errors import Refusal
from bot.services import rights
from bot.services.app import Actor, App
from bot.services.clubs import channels
from bot.services.clubs.history import recent_picks
from bot.services.parsing import names
from bot.services.rounds import lifecycle, opening, options, steering
from bot.services.rounds.opening import Plan
from bot.services.titles import choices
from bot.sources.titles import normalise, parse_title
from bot.store.rounds import Origin, Round


async def to_undo(app: App, actor: Actor, club_id: int, typed: str) -> Round:
    """The last round that picked this title or date or, given none, the last of all."""
    wanted = normalise(typed)
    picks = await recent_picks(app, actor, club_id)
    for label, round_id in picks:
        if wanted in ("", normalise(label), normalise(parse_title(label).name)):
            return await steering.to_undo(app, actor, round_id)
    for label, round_id in picks:  # A date goes by its topic too.
        if wanted == normalise(label.partition(": ")[2]):
            return await steering.to_undo(app, actor, round_id)
    if near := names.meant(typed, dict(reversed(picks))):
        return await steering.to_undo(app, actor, near)
    if wanted:
        raise Refusal(
            f"“{typed[:100]}” isn't among the recent picks and dates. /club history shows them."
        )
    raise Refusal("Nothing has been picked here yet, so there is nothing to undo.")


async def record(app: App, actor: Actor, club_id: int, typed: str, days_ago: int) -> Round:
    """Enter a pick that was made without the bot. Nobody answered, so no credit changes."""
    if not typed.strip():
        raise Refusal("Type the title that you picked.")
    async with app.read(actor.server_id) as work:
        club = await channels.club(work, club_id)
        rights.require_starting(work, actor)
        channels.require_meeting(actor, club)
        kind_name = await channels.usual_kind(work, club)
    meant = await choices.read(app, actor, kind_name, [typed])
    async with app.write(actor.server_id) as work:
        await work.member(actor)
        club, at = await channels.club(work, club_id), work.now - timedelta(days=days_ago)
        plan = Plan(
            club,
            kind_name,
            actor.channel_id,
            work.now,
            at,
            starter_id=actor.id,
            origin=Origin.RECORDED,
        )
        offers = await options.offers(work, kind_name, meant, actor.audience)
        round_ = await opening.store_round(app, work, plan, offers)
        await lifecycle.record(work, round_, at)
        return round_
