"""Which messages a round should have in its state, in order."""

import logging
from collections.abc import Awaitable
from datetime import datetime, timedelta

import discord

from bot.chat.delivery import calls
from bot.chat.delivery.debates import show_debate
from bot.chat.delivery.feedback import ask_feedback, feedback_slot
from bot.chat.delivery.outbox import THREAD_ARCHIVED, Outbox, digest, is_final
from bot.chat.delivery.polls import Poll
from bot.chat.messages import proposal as proposals
from bot.chat.messages.card import card
from bot.chat.network import TROUBLE
from bot.chat.permissions import Abilities
from bot.services.app import App
from bot.services.jobs import timetable
from bot.services.rounds import lifecycle, opening, polls
from bot.services.rounds.proposals import still_stands
from bot.services.rounds.proposals import view as view_of
from bot.store.rounds import LIVE, Option, Post, Proposal, Round, State
from config.server import ServerSettings

log = logging.getLogger(__name__)

_RETRY = timedelta(seconds=30)


class Publisher:
    """One pass over a round's messages. It changes only those that are missing or out of date."""

    def __init__(
        self, app: App, outbox: Outbox, round_: Round, settings: ServerSettings, may: Abilities
    ) -> None:
        self._app = app
        self._outbox = outbox
        self._round = round_
        self._settings = settings
        self._may = may
        self._now = app.clock()
        self._wakes: list[datetime] = []

    async def publish(self) -> datetime | None:
        """Return when the round next needs looking at."""
        round_ = self._round
        await self._side_step(self._card())
        for proposal in round_.proposals:
            await self._proposal(proposal)
        self._wakes += filter(None, [lifecycle.due_at(round_)])
        if (remind_at := timetable.reminder_time(round_)) and not self._must_wait(remind_at):
            await self._side_step(calls.remind(self._app, self._outbox, round_))
        await self._side_step(calls.tell_of_late_options(self._outbox, round_))
        if round_.paused_schedule:
            await calls.tell_of_pause(self._outbox, round_)
        for option in round_.winners:
            await self._feedback(option)
        return min(self._wakes, default=None)

    async def _side_step(self, step: Awaitable[None]) -> None:
        """Take a step whose failure must not hold up the round."""
        try:
            await step
        except TROUBLE as error:
            if isinstance(error, discord.HTTPException) and error.code == THREAD_ARCHIVED:
                raise
            log.warning("A message of round %d is out of date", self._round.id, exc_info=True)
            if not (isinstance(error, discord.HTTPException) and is_final(error)):
                self._wakes.append(self._now + _RETRY)

    def _must_wait(self, until: datetime) -> bool:
        if self._now < until:
            self._wakes.append(until)
        return self._now < until

    async def _card(self) -> None:
        round_ = self._round
        panel = card(round_, self._app.kind(round_.kind))
        await self._outbox.find("card")
        if (post := round_.post("card")) and not post.deleted and post.digest != digest(panel):
            not_before = self._card_not_before(post)
            if not_before and self._must_wait(not_before):
                return
        pings = calls.opening_pings(getattr(self._may.channel, "guild", None), round_)
        await self._outbox.show("card", panel, needed=round_.state in LIVE, pings=pings)

    def _card_not_before(self, post: Post) -> datetime | None:
        if post.message_id is None:  # The command that opened the round may be posting it.
            return self._round.opened_at + opening.REPLY_GRACE
        if post.edited_at and self._round.state is State.OPEN:  # Merge a burst of answers.
            return post.edited_at + timedelta(seconds=self._app.host.edit_seconds)
        return None

    async def _proposal(self, proposal: Proposal) -> None:
        round_ = self._round
        slot = f"proposal {proposal.number}"
        on_the_table = round_.state is State.PROPOSED and not proposal.rejected
        poll = Poll(self._outbox, round_, proposal.number, self._may)
        if not on_the_table:
            passed = not proposal.rejected and round_.state in (State.SETTLED, State.UNDONE)
            await self._side_step(poll.end(passed=passed))
        voters = [discord.Object(each.member_id) for each in round_.participants]
        pings = discord.AllowedMentions.none()
        pings.users = voters[: proposals.MOST_PINGS] if proposal.number == 1 else False

        view = view_of(proposal, stands=still_stands(round_.state, proposal))

        async def show() -> Post | None:
            panel = proposals.proposal_panel(round_, proposal, view, by_button=poll.by_button)
            return await self._outbox.show(slot, panel, needed=on_the_table, pings=pings)

        if post := await show():
            await self._side_step(
                show_debate(self._outbox, round_, proposal, view, post, self._may)
            )
        if post and on_the_table:
            is_new = await poll.post(
                proposal, post, polls.length(self._settings, round_, self._now)
            )
            if is_new or round_.poll_ends_at is None:
                round_.poll_ends_at = await lifecycle.start_poll(
                    self._app, round_.server_id, round_.id, proposal.number
                )
                await show()
                if not is_new:  # Votes may have come while the bot did not know the poll.
                    self._wakes.append(self._now)

    async def _feedback(self, option: Option) -> None:
        round_ = self._round
        is_settled = round_.state is State.SETTLED
        is_due = is_settled and round_.feedback_at and not self._must_wait(round_.feedback_at)
        if is_due or round_.post(feedback_slot(option)):
            await ask_feedback(self._app, self._outbox, round_, option, self._may)
