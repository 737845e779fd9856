"""From an open round to a proposal."""

import asyncio
from datetime import datetime

import engine
from bot.errors import NeedsTimeZone, Refusal
from bot.services import channels, opening, proposals, rights, schedules, settling, times
from bot.services.app import Actor, App, Work
from bot.services.briefing import brief
from bot.services.threads import compute
from bot.store.rounds import LIVE, Proposal, Round, State

why = proposals.why


async def decide_now(app: App, actor: Actor, round_id: int) -> None:
    async with app.write(actor.server_id) as work:
        round_ = await work.round(round_id)
        rights.require_steering(work, actor, round_)
        if round_.state is not State.OPEN:
            raise Refusal("This round has already closed.")
        if shortfall := _short_of_quorum(work, round_):
            raise Refusal(f"{shortfall} Wait a little, or cancel the round under More.")
        round_.state = State.DECIDING
        await work.changed(round_)


async def extend(app: App, actor: Actor, round_id: int, typed: str) -> datetime:
    """Move the closing time on by a length, or to a clock time."""
    async with app.read(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
    zone = channels.time_zone(work, round_.club)
    try:
        closes_at = await asyncio.to_thread(
            times.parse_moment, typed, work.now, zone, round_.closes_at
        )
    except NeedsTimeZone:
        raise Refusal(
            "I don't know your time zone. Add it, as in 19:00 CET, or give a length."
        ) from None
    if closes_at <= round_.closes_at:
        raise Refusal("That is no later than the round closes already. Decide now ends it sooner.")
    async with app.write(actor.server_id) as work:
        round_ = await rights.open_round(work, round_id)
        rights.require_steering(work, actor, round_)
        round_.closes_at = opening.check_closing(round_.opened_at, closes_at, round_.event_at)
        await work.changed(round_)
    return closes_at


async def cancel(app: App, actor: Actor, round_id: int) -> None:
    async with app.write(actor.server_id) as work:
        round_ = await work.round(round_id)
        rights.require_steering(work, actor, round_)
        if round_.state not in LIVE:
            raise Refusal("This round is already over.")
        await settling.end_undecided(work, round_, "This round was cancelled.")


async def abandon(app: App, server_id: int, round_id: int) -> None:
    """End a round that has no channel to go on in."""
    async with app.background, app.write(server_id) as work:
        round_ = await work.round(round_id)
        if round_.state in LIVE:
            round_.state, round_.ending = State.UNDECIDED, "I lost access to this channel."
            await schedules.lose_channel(work, round_)


async def close_if_due(app: App, server_id: int, round_id: int) -> bool:
    """Close a round whose time is up, and say whether it is waiting for a verdict."""
    async with app.background, app.write(server_id) as work:
        round_ = await work.round(round_id)
        if round_.state is State.OPEN and work.now >= round_.closes_at:
            round_.state = State.DECIDING
            if shortfall := _short_of_quorum(work, round_):
                await settling.end_undecided(work, round_, shortfall)
                await schedules.note_turnout(work, round_)
        return round_.state is State.DECIDING


async def deliberate(app: App, server_id: int, round_id: int) -> None:
    """Let the proxies argue, and keep their verdict unless the round changed meanwhile."""
    async with app.background, app.read(server_id) as work:
        round_ = await work.round(round_id)
        briefed = await brief(work.session, round_, app.kind(round_.kind), work.settings)
    version = round_.version
    knowledge = await app.tastes.current(work.server, round_.kind)
    outcome = await compute(lambda: _propose(briefed, knowledge))

    async with app.background, app.write(server_id) as work:
        round_ = await work.round(round_id)
        if round_.state is not State.DECIDING or round_.version != version:
            return
        await schedules.note_turnout(work, round_)
        if isinstance(outcome, str):
            await settling.end_undecided(work, round_, outcome)
            return
        outcome.number = len(round_.proposals) + 1
        round_.proposals.append(outcome)
        round_.state = State.PROPOSED
        await work.changed(round_)
        if not outcome.winners:
            await settling.end_undecided(work, round_, proposals.view(outcome).headline)
        elif len(round_.participants) == 1:
            await settling.settle(app, work, round_)


def _propose(briefed: engine.Round, knowledge: engine.Knowledge) -> Proposal | str:
    """The proposal, or why there can be none."""
    try:
        return proposals.propose(briefed, knowledge)
    except engine.PalaverError as error:
        return f"I couldn't decide this one: {error}"


def _short_of_quorum(work: Work, round_: Round) -> str | None:
    answered, quorum = len(round_.participants), work.settings.quorum
    if not answered:
        return "Nobody has answered, so there is nothing to decide from."
    if answered < quorum:
        return f"Only {answered} of the {quorum} members needed have answered."
    return None
