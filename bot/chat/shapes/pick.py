"""A pick in the channel: its card, each proposal with its debate and poll, and feedback."""

import discord

from bot.chat.delivery import calls
from bot.chat.delivery.debates import show_debate
from bot.chat.delivery.feedback import ask_feedback, feedback_slot
from bot.chat.delivery.polls import Poll
from bot.chat.delivery.progress import Delivery
from bot.chat.messages import proposal as proposals
from bot.chat.messages.card import card
from bot.chat.messages.night import time_of
from bot.chat.parts import Panel
from bot.chat.shapes.contract import Presenter
from bot.chat.text import bold, plain
from bot.services.app import App
from bot.services.clubs.history import Past
from bot.services.rounds import lifecycle, polls
from bot.services.rounds.proposals import view_now
from bot.store.rounds import Option, Origin, Post, Proposal, Round, State


class Pick(Presenter):
    """A choice among titles."""

    def card(self, app: App, round_: Round) -> Panel:
        return card(round_, app.kind(round_.kind))

    async def publish(self, delivery: Delivery) -> None:
        round_ = delivery.round
        for proposal in round_.proposals:
            await _proposal(delivery, proposal)
        await delivery.side_step(calls.tell_of_late_options(delivery.outbox, round_))
        for option in round_.winners:
            await _feedback(delivery, option)

    def history(self, app: App, past: Past, most: int) -> list[str]:
        round_, kind = past.round, app.kind(past.round.kind)
        is_usual = round_.topic == kind.topic or round_.topic.endswith(f": {kind.topic}")
        topic = "" if is_usual else f"{plain(round_.topic, most)} → "
        day = time_of(round_, "D")
        recorded = "recorded" if round_.origin is Origin.RECORDED else None
        lines = [
            (f"{kind.emoji} {topic}{bold(each.label, most)}", past.receptions.get(each.item_id))
            for each in round_.winners
        ]
        return [" · ".join(filter(None, [title, day, recorded, how])) for title, how in lines]


async def _proposal(delivery: Delivery, proposal: Proposal) -> None:
    round_, outbox = delivery.round, delivery.outbox
    slot = f"proposal {proposal.number}"
    on_the_table = round_.state is State.PROPOSED and not proposal.rejected
    poll = Poll(outbox, round_, proposal.number, delivery.may)
    if not on_the_table:
        passed = not proposal.rejected and round_.state in (State.SETTLED, State.UNDONE)
        await delivery.side_step(poll.end(passed=passed))
    voters = [discord.Object(each.member_id) for each in round_.participants]
    pings = discord.AllowedMentions.none()
    pings.users = voters[: proposals.MOST_PINGS] if proposal.number == 1 else False

    view = view_now(round_, proposal)
    length = polls.length(delivery.settings, round_, delivery.now)
    expected_end = delivery.now + length

    async def show() -> Post | None:
        kind, ends_at = delivery.app.kind(round_.kind), round_.poll_ends_at or expected_end
        panel = proposals.proposal_panel(
            round_, proposal, view, kind, ends_at, by_button=poll.by_button
        )
        return await outbox.show(slot, panel, needed=on_the_table, pings=pings)

    if post := await show():
        await delivery.side_step(show_debate(outbox, round_, proposal, view, post, delivery.may))
    if post and on_the_table:
        is_new = await poll.post(proposal, post, length)
        if is_new or round_.poll_ends_at is None:
            await lifecycle.start_poll(delivery.app, round_, delivery.settings, expected_end)
            await show()
            if not is_new:  # Votes may have come while the bot did not know the poll.
                delivery.wakes.append(delivery.now)


async def _feedback(delivery: Delivery, option: Option) -> None:
    round_ = delivery.round
    is_settled = round_.state is State.SETTLED
    is_due = is_settled and round_.feedback_at and not delivery.must_wait(round_.feedback_at)
    if is_due or round_.post(feedback_slot(option)):
        await ask_feedback(delivery.app, delivery.outbox, round_, option, delivery.may)
