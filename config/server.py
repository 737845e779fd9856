"""A server's settings, which its admins change with `/config`."""

from datetime import timedelta
from typing import Literal

from pydantic import BaseModel, Field

from config import limits
from config.kinds import NO_KIND


class ServerSettings(BaseModel, frozen=True):
    """Only what differs from these defaults is stored."""

    manager_role: int | None = Field(None, description="May steer any round or club")
    starter_role: int | None = Field(None, description="Needed to start a round")
    channels: tuple[int, ...] = Field((), description="Where rounds may be held", max_length=50)
    time_zone: str | None = Field(None, description="For clock times, unless a club has its own")
    round_length: timedelta = Field(
        timedelta(hours=1),
        description="How long a round stays open",
        ge=limits.SHORTEST_ROUND,
        le=limits.LONGEST_ROUND,
    )
    confirm: Literal["contested", "always", "never"] = Field(
        "contested", description="Which picks are confirmed by a poll"
    )
    poll_length: timedelta | None = Field(
        None,
        description="How long the confirming poll runs",
        ge=timedelta(minutes=1),
        le=timedelta(days=7),
    )
    feedback_after: timedelta = Field(
        timedelta(days=1),
        description="How long after the event feedback is asked",
        ge=timedelta(),
        le=timedelta(days=60),
    )
    quorum: int = Field(1, description="Answers needed to decide", ge=1, le=limits.PARTICIPANTS)
    vetoes: int = Field(1, description="Vetoes for each member in a round", ge=0, le=5)
    secret: bool = Field(False, description="Whether rounds are secret by default")
    method: str = Field("deliberate", description="How rounds are decided")
    aggregator: str = Field("average", description="How the published social methods add up")
    kind: str = Field(NO_KIND, description="The kind of round in a new channel")
    retention: timedelta | None = Field(
        None,
        description="How long finished rounds are kept",
        ge=timedelta(days=30),
        le=timedelta(days=3650),
    )
    look_ups: bool = Field(True, description="Whether titles are looked up for facts")

    def allows(self, channel_id: int, parent_id: int | None) -> bool:
        """Whether rounds may be held in a channel or, given its parent, a thread."""
        return not self.channels or channel_id in self.channels or parent_id in self.channels
