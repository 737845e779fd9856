"""Opening a round."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import partial

from bot.errors import Incomplete, Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.clubs import attendance, channels, kinds
from bot.services.parsing import plans, times, zones
from bot.services.parsing.text import check_length
from bot.services.parsing.times import Moment
from bot.services.rounds import options, shortlists
from bot.services.rounds.options import Offer
from bot.services.titles import choices
from bot.store import round_queries
from bot.store.clubs import Club
from bot.store.due import JobKind
from bot.store.rounds import Origin, Post, Round, Shape, State
from config import limits
from config.kinds import NO_KIND

# The card is the reply to the command. If that reply is lost, the card is posted after this.
REPLY_GRACE = timedelta(seconds=10)
UNHURRIED = timedelta(days=1)
"""The least usual length of a vote, and of a pick after a date, which few are watching for."""


class NoOptions(Incomplete):
    """There is nothing to choose among yet."""

    remedy = "Give the options"


class NoRoom(Refusal):
    """Too many rounds are going already."""


@dataclass(frozen=True)
class Arguments:
    """What a member typed to start a round."""

    topic: str = ""
    options: str = ""
    closes: str = ""
    when: str = ""
    kind: str = ""
    club: str = ""
    picks: int = 1
    secret: bool | None = None
    time_zone: str = ""
    one_a_line: bool = False
    """Whether the options were typed in a form that asked for one a line."""
    follows: int | None = None
    """The round that found the date, whose time and people this one takes."""


@dataclass(frozen=True)
class Terms:
    """What a motion says besides its question, and how it is decided."""

    details: str | None = None
    rule: str = "majority"
    quorum: int | None = None
    voters_id: int | None = None


@dataclass(frozen=True)
class Plan:
    """A round about to open."""

    club: Club
    kind: str
    channel_id: int
    closes_at: datetime
    event_at: datetime | None = None
    topic: str = ""
    starter_id: int | None = None
    picks: int = 1
    secret: bool | None = None
    origin: Origin = Origin.ASKED
    shape: Shape = Shape.PICK
    event_day: date | None = None
    time_zone: str | None = None
    follows_id: int | None = None
    drawn: bool = False
    terms: Terms | None = None


async def start(app: App, actor: Actor, arguments: Arguments) -> Round:
    """Open a round at a member's request. The caller is to show its card."""
    async with app.read(actor.server_id) as work:
        rights.require_starting(work, actor)
        remembered = await channels.peek(work, actor)
        named = await channels.named_club(work, actor, arguments.club) if arguments.club else None
        if named:
            channels.require_meeting(actor, named)
        after = await date_found(work, arguments.follows) if arguments.follows else None
        club = after.club if after else named or (remembered.club if remembered else None)
        known_zone = channels.time_zone(work, club)
        usual = named.kind if named else await kinds.meant(work, actor, "") or NO_KIND
    kind = app.find_kind(arguments.kind) if arguments.kind else None
    lines = await choices.split(
        app, actor, kind or usual, arguments.options, "option", one_a_line=arguments.one_a_line
    )
    options.check_count(len(lines))
    drawn = []
    if not lines and club and kind in (None, club.kind):
        kind, drawn = club.kind, await shortlists.draw(app, club, arguments.picks, after)
    if not (lines or drawn):
        why = "Nothing in the backlog suits those who are coming. " * bool(after)
        raise NoOptions(f"{why}Give me at least one option to choose from.")
    zone = known_zone or await zones.read(arguments.time_zone)
    # A question of dates or money is no reason for the channel to forget what it usually picks.
    one_off = (
        None
        if kind
        else await asyncio.to_thread(plans.kind_of, lines, app.kind(usual), actor.locale)
    )
    if after and lines and app.kind(one_off or usual).pros_and_cons:
        one_off = NO_KIND  # The channel's last vote does not make a vote of what to do that night.
    can_wait = after or app.kind(one_off or kind or usual).pros_and_cons
    length = max(work.settings.round_length, UNHURRIED * bool(can_wait))
    closes_at, event = await asyncio.to_thread(
        _read_times, arguments, after, work.now, zone, length, actor.locale
    )
    meant = await choices.read(app, actor, one_off or kind or usual, lines)

    async with app.write(actor.server_id) as work:
        channel = await channels.here(work, actor)
        if named:
            channel.club = await channels.named_club(work, actor, arguments.club)
            channel.kind = channel.club.kind
        channel.kind = kind or channel.kind
        club = await channels.club_here(work, actor, zone)
        after = after and await date_found(work, after.id)
        plan = Plan(
            club=after.club if after else club,
            kind=one_off or channel.kind,
            channel_id=actor.channel_id,
            closes_at=closes_at,
            event_at=event.at if event else None,
            topic=arguments.topic,
            starter_id=actor.id,
            picks=arguments.picks,
            secret=arguments.secret,
            event_day=event.day if event and event.whole_day else None,
            time_zone=event.zone if event else None,
            follows_id=arguments.follows,
            drawn=bool(drawn),
        )
        if drawn:
            offers = await shortlists.offers(work, plan.club, drawn)
        else:
            offers = await options.offers(work, plan.kind, meant, actor.audience)
        round_ = await open_round(app, work, plan, offers)
        if round_.options and len(round_.options) < plan.picks:
            raise Refusal(
                f"I can't pick {plan.picks} out of {len(round_.options)}. "
                "Give more options, or pick fewer."
            )
        if after:
            await attendance.carry_over(work, after, round_)
        await expect_card(work, round_)
    app.tastes.refit(work.server, round_.kind)
    return round_


async def can_follow(app: App, actor: Actor, round_id: int) -> bool:
    """Refuse if the actor cannot start a pick for this date, and say if a backlog could fill it."""
    async with app.read(actor.server_id) as work:
        rights.require_starting(work, actor)
        return await shortlists.has_playable(work, await date_found(work, round_id))


async def date_found(work: Work, round_id: int) -> Round:
    """The round that found a date, if a pick can be opened for it."""
    round_ = await work.round(round_id)
    if round_.state is not State.SETTLED or round_.event_at is None:
        raise Refusal("That date has been called off.")
    if round_.event_at < work.now + 2 * limits.SHORTEST_ROUND:
        raise Refusal("That date has come already. /decide starts a round without one.")
    if await round_queries.following(work.session, round_id):
        raise Refusal("There is a round for that date already. Cancel or undo it to start afresh.")
    return round_


async def expect_card(work: Work, round_: Round) -> None:
    """Leave the card to the command that opened the round, for as long as that may take."""
    round_.posts.append(Post(slot="card", channel_id=round_.channel_id, made_at=work.now))
    await work.enqueue(JobKind.ROUND, round_.id, work.now + REPLY_GRACE)


async def open_round(app: App, work: Work, plan: Plan, offers: Sequence[Offer]) -> Round:
    """Open a new round. The caller is to enqueue its job."""
    await check_room(work, plan.channel_id)
    if offers and app.kind(plan.kind).pros_and_cons:
        plan, offers = _as_motion(plan, offers)
    round_ = await store_round(app, work, plan, offers)
    if app.kind(plan.kind).feedback == "at the next round":
        for last in await round_queries.awaiting_next_round(work.session, plan.club.id, plan.kind):
            last.feedback_at = work.now
            await work.changed(last)
    return round_


async def store_round(app: App, work: Work, plan: Plan, offers: Sequence[Offer]) -> Round:
    topic = check_length(plan.topic, limits.TITLE_LENGTH, "A topic")
    round_ = Round(
        server_id=work.server.id,
        club=plan.club,
        channel_id=plan.channel_id,
        starter_id=plan.starter_id,
        origin=plan.origin,
        shape=plan.shape,
        kind=plan.kind,
        topic=topic or app.kind(plan.kind).topic,
        picks=plan.picks,
        secret=work.settings.secret if plan.secret is None else plan.secret,
        opened_at=work.now,
        closes_at=plan.closes_at,
        event_at=plan.event_at,
        event_day=plan.event_day,
        time_zone=plan.time_zone,
        follows_id=plan.follows_id,
        drawn=plan.drawn,
        options=[],
        participants=[],
        bystanders=[],
        cases=[],
        proposals=[],
        posts=[],
    )
    if terms := plan.terms:
        round_.details, round_.voting_rule = terms.details, terms.rule
        round_.quorum, round_.voters_id = terms.quorum, terms.voters_id
    if plan.shape is Shape.MOTION:
        round_.quorum = round_.quorum or max(limits.USUAL_QUORUM, work.settings.quorum)
    work.session.add(round_)
    await work.session.flush()
    await options.add_to(work, round_, offers)
    return round_


def closing_time(now: datetime, length: timedelta, event_at: datetime | None) -> datetime:
    """Half of the time before a near event is left for the poll."""
    length = min(length, (event_at - now) / 2) if event_at else length
    return now + max(length, limits.SHORTEST_ROUND)


def check_closing(opened_at: datetime, closes_at: datetime, event_at: datetime | None) -> datetime:
    if not limits.SHORTEST_ROUND <= closes_at - opened_at <= limits.LONGEST_ROUND:
        raise Refusal(f"A round lasts between a minute and {limits.LONGEST_ROUND.days} days.")
    if event_at and closes_at > event_at:
        raise Refusal("The round would close after the event. Close it earlier.")
    return closes_at


async def check_room(work: Work, channel_id: int) -> None:
    in_server, in_channel = await round_queries.count_live(work.session, work.server.id, channel_id)
    for place, count, most in (
        ("channel", in_channel, limits.OPEN_ROUNDS_PER_CHANNEL),
        ("server", in_server, limits.OPEN_ROUNDS_PER_SERVER),
    ):
        if count >= most:
            raise NoRoom(f"This {place} already has {most} rounds going. Finish one first.")


def _as_motion(plan: Plan, offers: Sequence[Offer]) -> tuple[Plan, Sequence[Offer]]:
    """Proposals are voted on. A single one is the motion's question, and no option."""
    plan = replace(plan, shape=Shape.MOTION)
    if len({offer.item.id for offer in offers}) > 1 or plan.picks > 1:
        return plan, offers
    only = offers[0]
    details = "\n".join(filter(None, [plan.topic, only.description, only.link]))
    return replace(plan, topic=only.label, terms=Terms(details or None), drawn=False), []


def _read_times(
    arguments: Arguments,
    after: Round | None,
    now: datetime,
    zone: str | None,
    usual: timedelta,
    locale: str,
) -> tuple[datetime, Moment | None]:
    """When the round closes, and when its event is."""
    read = partial(times.read_moment, now=now, zone=zone, locale=locale)
    event = None
    if arguments.when.strip():
        event = read(arguments.when, is_event=True)
    elif after and after.event_at:
        event = Moment(after.event_at, after.event_day, zone=after.time_zone)
    event_at = event.at if event else None
    if event_at and event_at - now > limits.FURTHEST_EVENT:
        raise Refusal(f"The event must be within {limits.FURTHEST_EVENT.days} days.")
    if not arguments.closes.strip():
        return closing_time(now, usual, event_at), event
    return check_closing(now, read(arguments.closes).at, event_at), event
