"""Putting a motion, and amending it."""

import asyncio
import re
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel

from bot.errors import Incomplete, Refusal
from bot.services import rights
from bot.services.app import Actor, App, Work
from bot.services.clubs import channels
from bot.services.parsing import times, zones
from bot.services.parsing.text import check_length
from bot.services.rounds import opening
from bot.services.rounds.opening import Plan, Terms
from bot.services.rounds.shapes.motion import for_engine
from bot.store.rounds import Round, Shape
from config import limits
from engine.motions import count
from engine.motions.format import Position, Rule
from engine.tuning import CROWD

KIND = "(motion)"
"""No kind's file can have this name."""


class NoQuestion(Incomplete):
    """There is nothing to vote on yet."""

    remedy = "Write the motion"


@dataclass(frozen=True)
class Arguments:
    """What a member typed to put a motion."""

    question: str
    details: str = ""
    closes: str = ""
    rule: Rule = "majority"
    quorum: int | None = None
    voters_id: int | None = None
    secret: bool | None = None
    time_zone: str = ""


class Block(BaseModel):
    """A block that an amendment cleared."""

    name: str | None
    """None if the vote is secret."""
    reason: str | None
    """None once a manager has removed it."""


class Amendment(BaseModel, frozen=True):
    """A wording that was replaced, and the votes on it."""

    question: str
    details: str | None
    at: datetime
    voters: list[int]
    votes: int
    tally: dict[Position, int] | None
    """None where so few voted in secret that amending would be a way to read their votes."""
    last_case: int = 0
    """The id of the latest case that had been made by then."""
    blocks: dict[int, Block] = {}
    """By member id. They are left out where the tally is."""


def amendments(round_: Round) -> list[Amendment]:
    return list(map(Amendment.model_validate, round_.amendments))


async def start(app: App, actor: Actor, arguments: Arguments) -> Round:
    """Open a motion. The caller is to show its card."""
    async with app.read(actor.server_id) as work:
        rights.require_starting(work, actor)
        known_zone = await channels.zone_here(work, actor)
    question, details = _wording(arguments.question, arguments.details)
    zone = known_zone or await zones.read(arguments.time_zone)
    closes_at = work.now + max(work.settings.round_length, opening.UNHURRIED)
    if arguments.closes.strip():
        closes_at = await asyncio.to_thread(
            times.parse_moment, arguments.closes, now=work.now, zone=zone, locale=actor.locale
        )
    opening.check_closing(work.now, closes_at, None)
    async with app.write(actor.server_id) as work:
        club = await channels.club_here(work, actor, zone)
        plan = Plan(
            club=club,
            kind=KIND,
            channel_id=actor.channel_id,
            closes_at=closes_at,
            topic=question,
            starter_id=actor.id,
            secret=arguments.secret,
            shape=Shape.MOTION,
            terms=Terms(details, arguments.rule, arguments.quorum, arguments.voters_id),
        )
        round_ = await opening.open_round(app, work, plan, [])
        await opening.expect_card(work, round_)
        return round_


async def to_amend(app: App, actor: Actor, round_id: int) -> Round:
    """The motion, if the actor may amend it."""
    async with app.read(actor.server_id) as work:
        return await _amendable(work, actor, round_id)


async def amend(
    app: App, actor: Actor, round_id: int, wording: int, question: str, details: str
) -> Round:
    """Keep the cases, clear the votes, and give the motion its whole time again."""
    async with app.write(actor.server_id) as work:
        round_ = await _amendable(work, actor, round_id)
        if wording != len(round_.amendments):
            raise Refusal("Someone amended this motion meanwhile. Start again from its card.")
        if (new := _wording(question, details)) == (round_.topic, round_.details):
            raise Refusal("That is how the motion reads already, so I've kept the votes.")
        votes = for_engine(round_).positions
        is_telling = round_.secret and len(votes) < CROWD
        blocks = {
            each.member_id: Block(
                name=None if round_.secret else each.member.name, reason=each.objection
            )
            for each in round_.participants
            if each.position == "block"
        }
        old = Amendment(
            question=round_.topic,
            details=round_.details,
            at=work.now,
            voters=list(map(int, votes)),
            votes=len(votes),
            tally=None if is_telling else count.tally(votes.values()),
            last_case=max((case.id for case in round_.cases), default=0),
            blocks={} if is_telling else blocks,
        )
        round_.amendments = [*round_.amendments, old.model_dump(mode="json")]
        round_.topic, round_.details = new
        round_.participants.clear()
        for absent in round_.bystanders:  # Their vote was only set aside, and must not come back.
            absent.answered, absent.position = False, None
            absent.first_position = absent.objection = None
        period, round_.opened_at = round_.closes_at - round_.opened_at, work.now
        round_.closes_at = opening.closing_time(work.now, period, round_.event_at)
        await work.changed(round_)
        return round_


async def _amendable(work: Work, actor: Actor, round_id: int) -> Round:
    round_ = await rights.open_motion(work, round_id)
    rights.require_steering(work, actor, round_)
    if len(round_.amendments) >= limits.AMENDMENTS:
        raise Refusal("A motion can be amended twice. Cancel this one and put a new one.")
    return round_


def _wording(question: str, details: str) -> tuple[str, str | None]:
    if not (question := check_length(question, limits.TITLE_LENGTH, "A question")):
        raise NoQuestion("Say what we are to vote on.")
    lines = (" ".join(line.split()) for line in details.strip().splitlines())
    details = re.sub(r"\n{3,}", "\n\n", "\n".join(lines))
    if len(details) > limits.DETAILS_LENGTH:
        raise Refusal(
            f"Details can be {limits.DETAILS_LENGTH:,} characters long; “{details[:30]}…” has "
            f"{len(details):,}. Put the rest behind a link."
        )
    return question, details or None
