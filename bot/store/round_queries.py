"""Finding rounds."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Select,
    bindparam,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncSession
from sqlalchemy.orm import Session, raiseload, selectinload, undefer
from sqlalchemy.orm.attributes import set_committed_value
from sqlalchemy.orm.interfaces import ORMOption

from bot.store.base import Json
from bot.store.rounds import LIVE, Option, Origin, Post, Proposal, Round, Shape, State

IS_PICK = Round.shape == Shape.PICK
_WAS_HELD = Round.origin != Origin.RECORDED
_PARTS = (
    Round.options,
    Round.participants,
    Round.bystanders,
    Round.cases,
    Round.proposals,
    Round.posts,
)
_THIS = Round.id == bindparam("round")
_VERSION = select(Round.version).where(_THIS)
_NEW_POST = Post.slot, Post.channel_id, Post.made_at
_ADD_POST = (
    insert(Post)
    .from_select(
        [Post.round_id, *_NEW_POST],
        select(Round.id, *(bindparam(each.key, type_=each.type) for each in _NEW_POST)).where(
            _THIS
        ),
    )
    .returning(Post.id)
)
_TIME_POLL = update(Round).where(
    _THIS,
    Round.state == State.PROPOSED,
    ~exists().where(Proposal.round_id == Round.id, Proposal.number > bindparam("proposal")),
)
_AMEND_POST = update(Post).where(Post.id == bindparam("post"))


async def load(session: AsyncSession, server_id: int, round_id: int) -> Round | None:
    """The whole round, if it is this server's."""
    return await session.run_sync(_load, {"id": round_id, "server": server_id})


def _load(session: Session, which: dict[str, int]) -> Round | None:
    head, parts = _loading()
    round_, *has = session.execute(head, which).first() or [None]
    for (name, query), has_any in zip(parts.items(), has, strict=False):
        if name not in vars(round_):
            set_committed_value(round_, name, session.scalars(query, which) if has_any else ())
    return round_


@cache
def _loading() -> tuple[Select[*tuple[Any, ...]], dict[str, Select[Any]]]:
    """`selectinload` would build its queries anew each time, and run them for empty parts too."""
    this = Round.id == bindparam("id")
    head = select(Round, *(part.any() for part in _PARTS))
    return head.where(this, Round.server_id == bindparam("server")), {
        part.key: select(part.entity)
        .join_from(Round, part)
        .where(this)
        .order_by(*part.property.order_by)
        for part in _PARTS
    }


async def version(session: AsyncSession, round_id: int) -> int | None:
    return await (await session.connection()).scalar(_VERSION, {"round": round_id})


async def time_poll(connection: AsyncConnection, round_: Round, ends_at: datetime) -> bool:
    """Say whether this copy's last proposal was still on the table."""
    which = {"round": round_.id, "proposal": len(round_.proposals)}
    return bool((await connection.execute(_TIME_POLL, which | {"poll_ends_at": ends_at})).rowcount)


async def ahead(session: AsyncSession, club_id: int, now: datetime) -> Sequence[int]:
    """The ids of the club's rounds that are live, or settled for a time to come."""
    to_come = (Round.state == State.SETTLED) & (Round.event_at > now)
    query = select(Round.id).where(Round.club_id == club_id, Round.state.in_(LIVE) | to_come)
    return (await session.scalars(query)).all()


async def following(session: AsyncSession, round_id: int) -> int | None:
    """The pick for the date that this round found, if one is going on or stands."""
    stands = Round.state.in_([*LIVE, State.SETTLED])
    return await session.scalar(select(Round.id).where(Round.follows_id == round_id, stands))


async def live(session: AsyncSession, server_id: int) -> Sequence[Round]:
    query = select(Round).where(Round.server_id == server_id, Round.state.in_(LIVE))
    return (await session.scalars(query)).all()


async def count_live(session: AsyncSession, server_id: int, channel_id: int) -> tuple[int, int]:
    """How many rounds are live in the server, and in the channel."""
    counts = select(func.count(), func.count().filter(Round.channel_id == channel_id))
    result = await session.execute(
        counts.where(Round.server_id == server_id, Round.state.in_(LIVE))
    )
    in_server, in_channel = result.one()
    return in_server, in_channel


async def proposed(session: AsyncSession, server_id: int, club_id: int) -> set[int]:
    """The ids of the items that the club is voting on."""
    query = select(Proposal.winners).join(Round).where(Round.server_id == server_id, IS_PICK)
    query = query.where(Round.club_id == club_id, Round.state == State.PROPOSED, ~Proposal.rejected)
    return {item_id for winners in await session.scalars(query) for item_id in winners}


async def won_ago(session: AsyncSession, club_id: int, kind: str, rounds: int) -> dict[int, int]:
    """For each winner of the club's last few rounds, how many rounds ago it last won."""
    ago = func.row_number().over(order_by=(Round.settled_at.desc(), Round.id.desc()))
    last = (
        select(Round.id, ago.label("ago"))
        .where(*_settled(club_id, kind))
        .order_by(Round.settled_at.desc(), Round.id.desc())
        .limit(rounds)
        .subquery()
    )
    query = (
        select(Option.item_id, func.min(last.c.ago))
        .join(last, last.c.id == Option.round_id)
        .where(Option.pick.is_not(None))
        .group_by(Option.item_id)
    )
    return dict((await session.execute(query)).all())


async def awaiting_next_round(session: AsyncSession, club_id: int, kind: str) -> Sequence[Round]:
    query = select(Round).where(*_settled(club_id, kind), _WAS_HELD, Round.feedback_at.is_(None))
    return (await session.scalars(query)).all()


async def past(session: AsyncSession, server_id: int, kind: str, most: int) -> Sequence[Round]:
    """The server's latest settled rounds, oldest first, with their winners and participants."""
    which = {"server": server_id, "kind": kind, "most": most}
    return [each async for each in await session.stream_scalars(_past(), which)][::-1]


@cache
def _past() -> Select[Round]:
    return (
        select(Round)
        .where(Round.server_id == bindparam("server"), Round.kind == bindparam("kind"))
        .where(Round.state == State.SETTLED, _WAS_HELD, IS_PICK)
        .order_by(Round.settled_at.desc(), Round.id.desc())
        .limit(bindparam("most"))
        .options(
            raiseload(Round.club),
            with_winners(),
            selectinload(Round.participants),
        )
        .execution_options(yield_per=20)
    )


def with_winners() -> ORMOption:
    """Of each round's options, load only those that were picked."""
    return selectinload(Round.options.and_(Option.pick.is_not(None)))


async def entries(session: AsyncSession, proposal: Proposal) -> Json:
    await session.refresh(proposal, ["entries"])
    return proposal.entries


async def load_briefs(session: AsyncSession, proposal: Proposal) -> None:
    await session.refresh(proposal, ["briefs"])


async def proposal(
    session: AsyncSession, server_id: int, round_id: int, number: int
) -> tuple[Round, Proposal] | None:
    """A proposal with its briefs, and its round without the answers, which may be many."""
    query = (
        select(Round, Proposal)
        .join(Round.proposals)
        .where(Round.id == round_id, Round.server_id == server_id, Proposal.number == number)
        .options(undefer(Proposal.briefs))
    )
    return (await session.execute(query)).first()


async def posts(session: AsyncSession, message_ids: Sequence[int]) -> Sequence[Post]:
    return (await session.scalars(select(Post).where(Post.message_id.in_(message_ids)))).all()


async def add_post(connection: AsyncConnection, post: Post, replaced: Post | None) -> int | None:
    """Return its id, or None if its round is gone."""
    if replaced:
        await connection.execute(delete(Post).where(Post.id == replaced.id))
    values = {each.key: getattr(post, each.key) for each in _NEW_POST}
    return await connection.scalar(_ADD_POST, {"round": post.round_id, **values})


async def amend_post(
    connection: AsyncConnection, post_id: int, facts: Mapping[str, object]
) -> None:
    await connection.execute(_AMEND_POST, {"post": post_id, **facts})


async def watched(
    session: AsyncSession, in_shard: ColumnElement[bool], feedback_since: datetime
) -> list[tuple[int, int]]:
    """Server and round ids where Discord may hold votes or reactions, or have lost a card.

    The live ones' messages are marked as out of date, since only an edit shows that one is gone.
    """
    is_live = Round.state.in_(LIVE)
    live_ids = select(Round.id).where(in_shard, is_live)
    await session.execute(
        update(Post).where(Post.round_id.in_(live_ids), Post.slot == "card").values(digest=None)
    )
    query = select(Round.server_id, Round.id).where(
        in_shard, or_(is_live, Round.feedback_at >= feedback_since)
    )
    return [(server_id, round_id) for server_id, round_id in await session.execute(query)]


def _settled(club_id: int, kind: str) -> list[ColumnElement[bool]]:
    return [Round.club_id == club_id, Round.kind == kind, IS_PICK, Round.settled_at.is_not(None)]
