"""Restarts, deletions, races, slowness and missing permissions."""

import asyncio
import time
from datetime import timedelta

import discord
import pytest

from bot.chat.delivery.polls import Poll
from bot.chat.requests import routing
from bot.errors import Refusal
from bot.services.app import Actor
from bot.services.members import proxies
from bot.services.rounds import answering, ledgers, lifecycle, proposals, steering
from tests.journeys.story import (
    FILMS,
    LOVES_AMELIE,
    LOVES_HEAT,
    argue,
    channel_without,
    delete,
    offline,
    propose,
    saying,
    settle,
    standing,
    winner,
)
from tests.services.driving import advance


def actor(stage, person):
    """The simulator's members take turns, so races are run on the services."""
    return Actor(stage.guild.id, person.id, person.actor.name, stage.channel.id, stage.channel.id)


async def ledger(stage):
    async with stage.bot.app.read(stage.guild.id) as work:
        return await ledgers.current(work, 1, "anything")


def edits(stage, message):
    paths = [request.path for request in stage.env.http_requests if request.method == "PATCH"]
    return sum(path.endswith(f"/{message.shown.id}") for path in paths)


async def test_a_restart_in_any_state_loses_nothing(stage, ana, bo, cy):
    start = await ana.command("decide", closes="5 days")
    await stage.restart()
    card = await ana.fill(start, {"Options": FILMS.replace(", ", "\n")})
    form = await bo.press(card, "Rate")
    await stage.restart()
    await bo.fill(form, {"Heat": "Love it", "Alien": "Fine", "Amélie": "Really not"})
    await ana.choose(card, "Heat")
    await stage.wait(days=4)
    await cy.rate(card, LOVES_AMELIE)
    assert "3 answered" in stage.messages()[0]

    async with offline(stage):
        await stage.env.advance_time(2 * 86400)
    await stage.restart()
    assert len(saying(stage, "Proposal:")) == len(saying(stage, "Go with")) == 1

    async with offline(stage):
        for person in (ana, bo):
            await person.vote(stage.latest("Go with"), yes=False)
    assert winner(stage.latest("Voted down")) == "Heat"
    await ana.press(stage.latest("Proposal:"), "Lock in")

    async with offline(stage):
        await stage.env.advance_time(2 * 86400)
    (asking,) = saying(stage, "How was")
    async with offline(stage):
        await bo.react(asking, "😍")
    assert "Answer for me" in (await ana.command("decide", options=FILMS)).buttons
    await bo.actor.unreact(asking.shown, "😍")


async def test_slow_work_fails_no_interaction_and_holds_up_nobody(stage, ana, bo, monkeypatch):
    proposal = await propose(stage, {ana: LOVES_HEAT, bo: LOVES_AMELIE})
    explain, stalls = proposals.account, []

    async def watch_the_loop():
        while True:
            before = time.perf_counter()
            await asyncio.sleep(0.02)
            stalls.append(time.perf_counter() - before)

    monkeypatch.setattr(routing, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(proposals, "account", lambda *a, **k: time.sleep(1) or explain(*a, **k))
    watching = asyncio.create_task(watch_the_loop())
    account = await bo.press(proposal, "Why?")
    watching.cancel()
    callback = [each for each in stage.env.http_requests if each.path.endswith("/callback")][-1]
    assert callback.json["type"] == discord.InteractionResponseType.deferred_channel_message.value
    assert account.private
    assert "Amélie" in account
    assert len(stalls) > 10

    await ana.command("decide", options="Kim, Emma")
    (card,) = saying(stage, "Kim")
    assert (await bo.press(card, "Rate")).buttons == ["Open the form"]
    assert "Decide now" not in (await bo.press(card, "More")).buttons
    assert "glad of **Kim**" in await bo.choose(card, "Kim")
    assert "You've left" in await bo.press(card, "More", "Leave")


@pytest.mark.usefixtures("polled")
async def test_a_deleted_card_proposal_or_poll_is_posted_again(stage, ana, bo):
    await delete(stage, await ana.command("decide", options=FILMS))
    async with offline(stage):
        await delete(stage, stage.latest("Closes"))
    (card,) = stage.messages()
    for person in (ana, bo):
        await person.choose(card, "Heat")
    await argue(card, "Heat", ana, bo)
    await ana.decide_now(card)

    stage.env.backend.delete_channel(stage.channel.threads[0].id)
    await delete(stage, stage.latest("Proposal:"))
    await delete(stage, stage.latest("Go with"))
    async with offline(stage):
        await delete(stage, stage.latest("Go with"))
    (poll,) = saying(stage, "Go with")
    for person in (ana, bo):
        await person.vote(poll, yes=True)
    assert len(saying(stage, "## Decided: Heat")) == 1


async def test_without_its_channel_a_round_ends_quietly(stage, ana):
    doomed = stage.guild.create_text_channel("doomed")
    await ana.choose(await ana.within(doomed).command("decide", options=FILMS), "Heat")
    stage.env.backend.delete_channel(doomed.id)
    await stage.env.settle()
    before = len(stage.env.http_requests)
    await stage.wait(days=2)
    assert len(stage.env.http_requests) == before
    assert (await stage.bot.app.round(stage.guild.id, 1)).state == "undecided"


async def test_decide_now_twice_as_the_timer_fires_makes_one_proposal(stage, ana, bo, cy):
    answers = {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE}
    card = await ana.command("decide", options=FILMS)
    for person, stars in answers.items():
        await person.rate(card, stars)
    await stage.env.advance_time(3600)
    app, ids = stage.bot.app, (stage.guild.id, 1)
    presses = [steering.decide_now(app, actor(stage, ana), 1) for _ in range(2)]
    outcomes = await asyncio.gather(
        *presses, stage.bot.dispatcher.run_due(), return_exceptions=True
    )
    assert any(isinstance(outcome, Refusal) for outcome in outcomes)
    await asyncio.gather(advance(app, *ids), advance(app, *ids))
    await stage.wait(seconds=1)
    await stage.wait(hours=1)
    assert len(saying(stage, "## Decided")) == len(saying(stage, "Go with")) == 1
    once = await ledger(stage)
    await ana.press(stage.latest("## Decided"), "We didn't do it", "Yes, undo it")
    await settle(stage, answers)
    assert await ledger(stage) == once


@pytest.mark.parametrize("host_options", [{"edit_seconds": 2}])
async def test_thirty_answers_at_once_are_each_kept_once_and_edits_are_merged(stage, ana):
    card = await ana.command("decide", options=FILMS)
    heat = int(card.choices["Heat"])
    crowd = [stage.join(f"Guest {number}") for number in range(30)]
    for person in crowd[:5]:
        await person.choose(card, "Heat")
    taps = [actor(stage, person) for person in (*crowd[5:], crowd[-1])]
    await asyncio.gather(*(answering.tick(stage.bot.app, each, 1, [heat], [heat]) for each in taps))
    await stage.wait(seconds=2)
    assert "**30 answered:**" in stage.messages()[0]
    assert edits(stage, card) == 2


@pytest.mark.usefixtures("polled")
async def test_a_failed_post_is_tried_again_and_the_poll_waits_for_it(stage, ana, bo):
    stage.expects_errors = True
    card = await ana.command("decide", options=FILMS)
    for person in (ana, bo):
        await person.choose(card, "Heat")
    stage.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await ana.decide_now(card)
    await stage.wait(hours=1)
    assert len(stage.messages()) == 1
    stage.env.backend.faults.clear()
    await stage.wait(hours=1)
    assert len(saying(stage, "Proposal:")) == len(saying(stage, "Go with")) == 1


async def test_going_secret_while_a_round_is_being_decided_is_in_time(stage, ana, bo, monkeypatch):
    compute, wishes = lifecycle.compute, {"secret": True, "cites": False, "learns_trust": False}

    async def interrupted(decide):
        monkeypatch.setattr(lifecycle, "compute", compute)
        await proxies.set_privacy(stage.bot.app, actor(stage, bo), **wishes)
        return await compute(decide)

    monkeypatch.setattr(lifecycle, "compute", interrupted)
    proposal = await propose(stage, {ana: LOVES_HEAT, bo: LOVES_AMELIE})
    assert "**Heat** · 1 love it\n" in proposal


@pytest.mark.parametrize(("held_up", "corrections"), [(0, 0), (60, 1)])
async def test_a_proposal_is_edited_only_if_its_poll_was_held_up(
    stage, ana, bo, monkeypatch, held_up, corrections
):
    app, post = stage.bot.app, Poll.post

    async def slowly(*arguments):
        later = app.clock() + timedelta(seconds=held_up)
        monkeypatch.setattr(app, "clock", lambda: later)
        return await post(*arguments)

    monkeypatch.setattr(Poll, "post", slowly)
    proposal = await propose(stage, {ana: LOVES_HEAT, bo: LOVES_AMELIE})
    ends_at = (await app.round(stage.guild.id, 1)).poll_ends_at
    assert f"The vote ends <t:{int(ends_at.timestamp())}:R>" in proposal
    assert edits(stage, proposal) == corrections


@pytest.mark.parametrize(
    ("denied", "named"),
    [
        (["create_public_threads", "attach_files"], "Attach Files and Create Public Threads"),
        (["send_polls", "add_reactions"], "Create Polls and Add Reactions"),
        (["read_message_history"], "Read Message History"),
    ],
)
@pytest.mark.usefixtures("polled")
async def test_a_missing_permission_is_named_once_and_worked_around(stage, denied, named):
    channel = channel_without(stage, *denied)
    reader = stage.guild.create_role("Readers", permissions=discord.Permissions(administrator=True))
    ana, bo = (stage.join(name, [reader]).within(channel) for name in ("Di", "Ed"))
    proposal = await propose(stage, {ana: LOVES_HEAT, bo: LOVES_HEAT}, argued="Heat")
    (argued,) = saying(
        stage, "How the proxies", channel.threads[0] if "send_polls" in denied else channel
    )
    assert bool(argued.shown.attachments) == ("attach_files" not in denied)
    for person in (ana, bo):
        if "attach_files" in denied:
            await person.vote(stage.latest("Go with", channel), yes=True)
        else:
            await person.press(proposal, "Yes")
    await stage.wait(days=1)
    asking = stage.latest("How was Heat?", channel)
    assert bool(asking.shown.reactions) == ("attach_files" in denied)
    assert "Thanks" in await bo.press(asking, "Answer in private", "😍 Loved it")
    await ana.command("decide", options=FILMS)
    assert len(saying(stage, f"I lack {named}", channel)) == 1


async def test_a_round_in_a_thread_counts_for_its_channel_and_debates_in_a_reply(
    stage, ana, bo, cy
):
    await propose(stage, {ana: {"A": 5}, bo: {"A": 5}}, "A", argued="A")
    thread = stage.channel.threads[0]
    people = [person.within(thread) for person in (ana, bo, cy)]
    answers = dict(zip(people, (LOVES_HEAT, LOVES_HEAT, LOVES_AMELIE), strict=True))
    await settle(stage, answers, argued="Heat")
    assert len(saying(stage, "How the proxies", thread)) == 2
    assert await standing(cy) == "owed"


async def test_where_the_bot_cannot_post_no_round_starts(stage):
    channel = channel_without(stage, "send_messages")
    owner = stage.guild.create_role("Owners", permissions=discord.Permissions(administrator=True))
    refusal = await stage.join("Di", [owner]).within(channel).command("decide", options=FILMS)
    assert "Send Messages" in refusal
    assert not stage.messages(channel)


async def test_late_feedback_counts_once_for_its_own_round(stage, ana, bo, cy):
    answers = {ana: LOVES_HEAT, bo: LOVES_HEAT, cy: LOVES_AMELIE}
    later = {ana: {"X": 5, "Y": 3}, bo: {"X": 4, "Y": 3}, cy: {"X": 5, "Y": 1}}
    await settle(stage, answers)
    await stage.wait(days=1)
    asking = stage.latest("How was Heat?")
    await settle(stage, later, "X, Y")
    await bo.react(asking, "😖")
    await stage.restart()
    await bo.press(asking, "Answer in private", "😖 Really not for me")
    late = await ledger(stage)
    await ana.press(stage.latest("## Decided: X"), "We didn't do it", "Yes, undo it")
    assert (await ledger(stage)).mood[str(bo.id)] > 0
    await settle(stage, later, "X, Y")
    assert await ledger(stage) == late
