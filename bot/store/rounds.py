"""A round and everything said in it."""

from datetime import date, datetime
from enum import StrEnum
from typing import Any, Protocol, Self

from sqlalchemy import JSON, ColumnElement, Enum, Index, UniqueConstraint, and_
from sqlalchemy.orm import Mapped, foreign, mapped_column, relationship

from bot.store.base import (
    NEVER_REUSE_IDS,
    Base,
    Json,
    Snowflake,
    goes_with,
    goes_with_member,
)
from bot.store.clubs import Club
from bot.store.members import Member
from bot.store.titles.items import KnownItem


class State(StrEnum):
    """Where a round stands. The first three are live."""

    OPEN = "open"
    DECIDING = "deciding"
    PROPOSED = "proposed"
    SETTLED = "settled"
    UNDECIDED = "undecided"
    UNDONE = "undone"


LIVE = (State.OPEN, State.DECIDING, State.PROPOSED)


class Shape(StrEnum):
    """What sort of question a round asks."""

    PICK = "pick"
    MOTION = "motion"
    DATE = "date"


class Availability(StrEnum):
    """How well a date suits a member who can make it."""

    YES = "yes"
    IF_NEED_BE = "if need be"


class Origin(StrEnum):
    """How a round came about."""

    ASKED = "asked"
    SCHEDULED = "scheduled"
    RECORDED = "recorded"
    """A pick made without the bot."""


class Rule(StrEnum):
    """What it takes for a proposal to stand."""

    NO_POLL = "no poll"
    SILENCE = "silence"
    """It stands unless half vote no."""
    PROTECTED = "protected"
    """It is a turn for a member whose last was voted down, and fails only at two thirds."""
    MAJORITY = "majority"
    """More than half must vote yes."""
    CHOICE = "choice"
    """It waits for whoever steers the round to choose, until the round's `poll_ends_at`."""


class Option(Base):
    """An item on offer in one round."""

    __tablename__ = "options"

    round_id: Mapped[int] = mapped_column(goes_with("rounds"), primary_key=True)
    item_id: Mapped[int] = mapped_column(goes_with("items"), primary_key=True, index=True)
    holder_id: Mapped[Snowflake]
    """The channel whose spelling and facts it is shown with."""
    item: Mapped[KnownItem] = relationship(
        primaryjoin=lambda: and_(
            foreign(Option.item_id) == KnownItem.id,
            foreign(Option.holder_id) == KnownItem.holder_id,
        ),
        lazy="joined",
        innerjoin=True,
    )
    position: Mapped[int]
    label: Mapped[str]
    description: Mapped[str | None]
    link: Mapped[str | None]
    added_by: Mapped[Snowflake | None]
    """Set only for an option added after the round opened."""
    suggested_by: Mapped[Snowflake | None]
    """Who added it to the round or the backlog, unless they keep their answers secret."""
    topped_up: Mapped[bool] = mapped_column(default=False)
    """Whether it was drawn later, because too little suited those who are coming."""
    owners: Mapped[list[int]] = mapped_column(default=list)
    """The members who have a copy, as the backlog knows them."""
    edited_from: Mapped[str | None]
    """Its earlier label, if it was edited once there were answers."""
    won_ago: Mapped[int | None]
    pick: Mapped[int | None]
    """Its place among the winners, from 0, once the round is settled."""


class Secrecy(Protocol):
    """Whether a member asked for secrecy: in one round, and of their proxy."""

    @property
    def secret(self) -> bool: ...

    @property
    def always_secret(self) -> bool: ...


class Participant(Base):
    """A member's answer in one round: tonight's wish, not a lasting rating."""

    __tablename__ = "participants"
    __table_args__ = (goes_with_member(), Index(None, "server_id", "member_id"))

    round_id: Mapped[int] = mapped_column(goes_with("rounds"), primary_key=True)
    member_id: Mapped[Snowflake] = mapped_column(primary_key=True)
    server_id: Mapped[Snowflake]
    member: Mapped[Member] = relationship(lazy="joined", innerjoin=True)
    answered: Mapped[bool] = mapped_column(default=True)
    """False for one who has only said whether they are coming."""
    away: Mapped[bool] = mapped_column(default=False)
    """Whether they can't come, which suspends all the rest."""
    secret: Mapped[bool] = mapped_column(default=False)
    ticks: Mapped[list[int]] = mapped_column(default=list)
    shown: Mapped[list[int]] = mapped_column(default=list)
    """The options in the menus that they ticked from."""
    answers: Mapped[dict[str, float]] = mapped_column(default=dict)
    """Stars by item id."""
    vetoes: Mapped[list[int]] = mapped_column(default=list)
    reasons: Mapped[dict[str, str]] = mapped_column(JSON, default=dict)
    """The id of one of the kind's reasons, by item id."""
    swayed: Mapped[dict[str, int]] = mapped_column(JSON, default=dict)
    """By item id, the member whose argument changed their answer."""
    dates: Mapped[dict[str, str]] = mapped_column(JSON, default=dict)
    """An `Availability` for each of the round's slots that they can make."""
    position: Mapped[str | None]
    """Their vote on a motion."""
    first_position: Mapped[str | None]
    objection: Mapped[str | None]
    """Their reason for a block."""
    questions: Mapped[int] = mapped_column(default=0)
    """How many of their proxy's questions they have answered."""
    prompts: Mapped[int] = mapped_column(default=0)
    """The same for prompts of any sort."""
    vote: Mapped[bool | None]
    """On the current proposal."""
    turn: Mapped[str | None]
    """How the settled round went for them, if they answered openly."""
    pinged_for: Mapped[int | None]
    """The late option that they were told of. They are told of only one."""

    @classmethod
    def new(cls, member: Member) -> Self:
        """Someone who has said nothing yet."""
        nothing: Json = {
            "ticks": [],
            "shown": [],
            "vetoes": [],
            "answers": {},
            "reasons": {},
            "swayed": {},
            "dates": {},
            "answered": True,
            "away": False,
        }
        return cls(
            member=member, member_id=member.id, secret=False, questions=0, prompts=0, **nothing
        )

    @property
    def always_secret(self) -> bool:
        return self.member.secret

    def replace_item(self, old: int, new: int | None) -> None:
        """Let what they said of one option count for another, or with None for none.

        Where they spoke of both, what they said of the other stands.
        """
        for name in ("ticks", "shown", "vetoes"):
            ids = (new if each == old else each for each in getattr(self, name))
            setattr(self, name, list(dict.fromkeys(filter(None, ids))))
        for name in ("answers", "reasons", "swayed"):
            by_item = dict(getattr(self, name))
            if (said := by_item.pop(str(old), None)) and new:
                by_item.setdefault(str(new), said)
            setattr(self, name, by_item)


class Case(Base):
    """A member's signed argument about an option, or a rebuttal of another case."""

    __tablename__ = "cases"
    __table_args__ = (goes_with_member(), Index(None, "server_id", "member_id"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    round_id: Mapped[int] = mapped_column(goes_with("rounds"), index=True)
    server_id: Mapped[Snowflake]
    member_id: Mapped[Snowflake]
    member: Mapped[Member] = relationship(lazy="joined", innerjoin=True)
    item_id: Mapped[int]
    """It is 0 on a motion without options."""
    parent_id: Mapped[int | None] = mapped_column(goes_with("cases"), index=True)
    supports: Mapped[bool]
    text: Mapped[str]
    edited: Mapped[bool] = mapped_column(default=False)
    agreed: Mapped[list[int]] = mapped_column(default=list)
    disagreed: Mapped[list[int]] = mapped_column(default=list)
    passed: Mapped[list[int]] = mapped_column(default=list)


class Proposal(Base):
    """One verdict put to the group."""

    __tablename__ = "proposals"

    round_id: Mapped[int] = mapped_column(goes_with("rounds"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    winners: Mapped[list[int]]
    rule: Mapped[Rule] = mapped_column(
        Enum(Rule, native_enum=False, length=16), default=Rule.SILENCE
    )
    turn_of: Mapped[list[int]] = mapped_column(default=list)
    """The members to whom it is a turn. It follows from secret answers too."""
    rejected: Mapped[bool] = mapped_column(default=False)
    lapsed: Mapped[bool] = mapped_column(default=False)
    """Whether it was rejected for want of yeses, and not by noes."""
    facts: Mapped[Json]
    """What the group may know of it. All that is one member's stands under their id."""
    entries: Mapped[Json] = mapped_column(deferred=True, deferred_raiseload=True)
    """What settling would write in the ledger, by item id."""
    briefs: Mapped[Json] = mapped_column(deferred=True, deferred_raiseload=True)
    """By member id, what each proxy had been told, for *Why?*."""


class Post(Base):
    """A message of a round. It is stored before it is sent, so that it is never sent twice."""

    __tablename__ = "posts"
    __table_args__ = (UniqueConstraint("round_id", "slot"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    round_id: Mapped[int] = mapped_column(goes_with("rounds"))
    slot: Mapped[str]
    channel_id: Mapped[Snowflake]
    message_id: Mapped[Snowflake | None] = mapped_column(index=True)
    digest: Mapped[str | None]
    """Of what the message shows."""
    deleted: Mapped[bool] = mapped_column(default=False)
    made_at: Mapped[datetime]
    edited_at: Mapped[datetime | None]


TAKES_PART = Participant.answered & ~Participant.away


def _owned(*order_by: Any, **join: Any) -> Any:
    return relationship(
        lazy="raise", order_by=order_by, cascade="all, delete-orphan", passive_deletes=True, **join
    )


def _people(which: ColumnElement[bool]) -> Any:
    return _owned(
        Participant.member_id,
        primaryjoin=lambda: and_(Round.id == Participant.round_id, which),
        overlaps="participants,bystanders",
    )


class Round(Base):
    """One question put to a group."""

    __tablename__ = "rounds"
    __table_args__ = (
        Index(None, "server_id", "state"),
        Index(None, "club_id", "kind", "settled_at"),
        NEVER_REUSE_IDS,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    server_id: Mapped[Snowflake] = mapped_column(goes_with("servers"))
    club_id: Mapped[int] = mapped_column(goes_with("clubs"))
    club: Mapped[Club] = relationship(lazy="joined", innerjoin=True)
    channel_id: Mapped[Snowflake]
    starter_id: Mapped[Snowflake | None]
    origin: Mapped[Origin] = mapped_column(
        Enum(Origin, native_enum=False, length=16), default=Origin.ASKED
    )
    shape: Mapped[Shape] = mapped_column(
        Enum(Shape, native_enum=False, length=16), default=Shape.PICK
    )
    kind: Mapped[str]
    topic: Mapped[str]
    edited_from: Mapped[str | None]
    """Its earlier topic, if that was edited once there were answers."""
    picks: Mapped[int]
    secret: Mapped[bool]
    missing: Mapped[list[str]] = mapped_column(default=list)
    """The missing permissions that this round's card names."""
    state: Mapped[State] = mapped_column(
        Enum(State, native_enum=False, length=16), default=State.OPEN
    )
    ending: Mapped[str | None]
    """Why it ended undecided."""
    unanswered: Mapped[bool] = mapped_column(default=False)
    """Whether that was for want of answers."""
    paused_schedule: Mapped[bool] = mapped_column(default=False)
    """Whether this was the unanswered round after which the club's schedule paused."""
    version: Mapped[int] = mapped_column(default=0)
    opened_at: Mapped[datetime]
    closes_at: Mapped[datetime]
    quiet_at: Mapped[datetime | None]
    """When it closes if nothing more happens, once its whole roster has answered."""
    event_at: Mapped[datetime | None]
    event_day: Mapped[date | None]
    """Set where it is for a whole day. `event_at` is then the last minute of that day."""
    slots: Mapped[list[str]] = mapped_column(default=list)
    """The dates to choose among, in ISO 8601: a day alone, or a time with its offset."""
    needed: Mapped[list[int]] = mapped_column(default=list)
    """The members whom the date must suit."""
    time_zone: Mapped[str | None]
    """The zone that the slots, or the event's time, were typed in."""
    follows_id: Mapped[int | None] = mapped_column(index=True)
    """The round that found its date."""
    drawn: Mapped[bool] = mapped_column(default=False)
    """Whether its options came from the backlog."""
    top_up_due: Mapped[bool] = mapped_column(default=False)
    """Whether the turnout has changed since they were last checked against it."""
    details: Mapped[str | None]
    voting_rule: Mapped[str | None]
    quorum: Mapped[int | None]
    voters_id: Mapped[Snowflake | None]
    """The role that it takes to vote on a motion."""
    amendments: Mapped[list[Json]] = mapped_column(JSON, default=list)
    """Each earlier wording of a motion, with the votes that were cleared."""
    carried: Mapped[bool | None]
    poll_ends_at: Mapped[datetime | None]
    settled_at: Mapped[datetime | None]
    feedback_at: Mapped[datetime | None]
    feedback_in_reply: Mapped[bool] = mapped_column(default=False)
    """Whether the club meets so often that its next round asks in private how this one was."""
    may_be_cited: Mapped[bool] = mapped_column(default=True)
    """Whether its card said that open answers may be cited in later rounds."""

    options: Mapped[list[Option]] = _owned(Option.position)
    participants: Mapped[list[Participant]] = _people(TAKES_PART)
    bystanders: Mapped[list[Participant]] = _people(~TAKES_PART)
    """Those who can't come, and those who are coming and have not answered."""
    cases: Mapped[list[Case]] = _owned(Case.id)
    proposals: Mapped[list[Proposal]] = _owned(Proposal.number)
    posts: Mapped[list[Post]] = _owned(Post.id)

    def option(self, item_id: int | None) -> Option | None:
        return next((option for option in self.options if option.item_id == item_id), None)

    def participant(self, member_id: int) -> Participant | None:
        return next((each for each in self.participants if each.member_id == member_id), None)

    def place_of(self, member_id: int) -> Participant | None:
        return next((each for each in self.everyone if each.member_id == member_id), None)

    @property
    def everyone(self) -> list[Participant]:
        return [*self.participants, *self.bystanders]

    @property
    def coming(self) -> list[Participant]:
        return [each for each in self.everyone if not each.away]

    def hides(self, participant: Secrecy) -> bool:
        """Whether their answers are secret: by their choice, their proxy's or the round's."""
        return self.secret or participant.secret or participant.always_secret

    def predates_wording(self, case: Case) -> bool:
        """Whether a case was made before the motion's last amendment."""
        return any(case.id <= old.get("last_case", 0) for old in self.amendments)

    def post(self, slot: str) -> Post | None:
        return next((post for post in self.posts if post.slot == slot), None)

    def labels(self, item_ids: list[int]) -> list[str]:
        return [option.label for option in map(self.option, item_ids) if option]

    @property
    def winners(self) -> list[Option]:
        picked = {option.pick: option for option in self.options if option.pick is not None}
        return [picked[place] for place in sorted(picked)]
