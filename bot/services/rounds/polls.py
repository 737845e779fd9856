"""The confirming poll: how long it runs, and what its votes add up to."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from bot.services.app import Work
from bot.store import history
from bot.store.rounds import Proposal, Round, Rule
from config.server import ServerSettings

_SHORTEST = timedelta(minutes=1)
_LONGEST = timedelta(hours=12)
_OF_TIME_LEFT = 3 / 4
"""The rest, before an event, is for another try and for getting there."""

Votes = Mapping[int, bool]
"""Yes or no in Discord's poll, by member id. It is empty where votes are given by button."""


@dataclass(frozen=True)
class Tally:
    """The participants' votes on the proposal that is on the table."""

    rule: Rule
    yes: int
    no: int
    voters: int

    @classmethod
    def of(cls, round_: Round, votes: Votes) -> Self:
        said = [votes.get(each.member_id, each.vote) for each in round_.participants]
        return cls(round_.proposals[-1].rule, said.count(True), said.count(False), len(said))

    @property
    def carried(self) -> bool:
        return 2 * self.yes > self.voters

    @property
    def defeated(self) -> bool:
        if self.rule is Rule.PROTECTED:
            return 3 * self.no > 2 * self.voters
        return self.no > 0 and 2 * self.no >= self.voters

    @property
    def stands(self) -> bool:
        """Whether the proposal would pass if the vote ended now."""
        return self.carried if self.rule is Rule.MAJORITY else not self.defeated


async def rule_for(work: Work, round_: Round, proposal: Proposal) -> Rule:
    """The rule that the verdict calls for, after the server's setting and earlier noes."""
    confirm = work.settings.confirm
    if proposal.rule is Rule.MAJORITY:
        return Rule.MAJORITY
    is_easy = proposal.rule is Rule.NO_POLL and confirm != "always"
    if is_easy or confirm == "never" or len(round_.participants) == 1:
        return Rule.NO_POLL
    if proposal.turn_of:
        denied = await history.denied_turns(work.session, round_.club_id, round_.kind)
        if not denied.isdisjoint(proposal.turn_of):
            return Rule.PROTECTED
    return Rule.SILENCE


def length(settings: ServerSettings, round_: Round, now: datetime) -> timedelta:
    quarter = (round_.closes_at - round_.opened_at) / 4
    usual = settings.poll_length or min(quarter, _LONGEST)
    if round_.event_at and round_.event_at > now:
        usual = min(usual, (round_.event_at - now) * _OF_TIME_LEFT)
    return max(usual, _SHORTEST)
