"""Comparing what members saw with what the database holds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from benchmarks.loopback import dates, motions
from benchmarks.loopback.crowd import Crowd
from benchmarks.loopback.payloads import POLL_RESULT
from benchmarks.loopback.world import Message, World
from bot.chat.messages.feedback import FACES
from bot.services.nights import night
from bot.services.rounds import proposals
from bot.store import round_queries
from bot.store.database import Database
from bot.store.ledgers import LedgerLine
from bot.store.ratings import Rating
from bot.store.rounds import LIVE, Round, Shape, State

LOST_ANSWER = "acknowledged answers lost"
LOST_VOTE = "noes or reactions not counted"
SETTLED_TWICE = "rounds opened or settled twice"
POSTED_TWICE = "messages posted twice"
STUCK = "rounds stuck, or shown wrongly"
HELD_UP = "rounds held up by a failing one"
NIGHTS = "events or reminders lost or doubled"
LOGGED = "tracebacks or tokens in the log"
CHECKS = (LOST_ANSWER, LOST_VOTE, SETTLED_TWICE, POSTED_TWICE, STUCK, HELD_UP, NIGHTS, LOGGED)

Breach = tuple[str, str]
"""A check, and what failed it."""


@dataclass(frozen=True)
class Records:
    """All that the checks need of the database."""

    rounds: Sequence[Round]
    ledger_lines: Counter[int | None]
    feedback: set[tuple[int | None, int, float]]


async def read_records(database: Database) -> Records:
    async with database.read() as session:
        ids = (await session.execute(select(Round.server_id, Round.id))).all()
        rounds = [await round_queries.load(session, *each) for each in ids]
        lines = await session.scalars(select(LedgerLine.round_id))
        felt = await session.execute(select(Rating.round_id, Rating.member_id, Rating.stars))
        return Records(list(filter(None, rounds)), Counter(lines), {(*row,) for row in felt})


def audit(world: World, crowd: Crowd, records: Records) -> list[Breach]:
    """Call it once every round has had the time to finish."""
    shown = {id_: each for channel in world.channels.values() for id_, each in channel.items()}
    posted = _posted(shown, records)
    breaches = [*_answers(crowd, records), *_copies(shown, posted, records)]
    for round_ in records.rounds:
        found = {post.slot: posted[post.id] for post in round_.posts if post.id in posted}
        problems = [*_ending(round_, found, records), *_votes(round_, found, crowd, records)]
        breaches += [(check, f"round {round_.id}: {what}") for check, what in problems]
    return breaches


def nights(world: World, crowd: Crowd, records: Records, calm_from: datetime) -> Iterator[Breach]:
    """What fell due before the calm may have passed while the bot was down, and is not owed."""
    for round_ in filter(night.has_night, records.rounds):
        listed = world.events[round_.server_id].values()
        made = sum(each["description"].startswith(f"{round_.topic}\n") for each in listed)
        asked = crowd.events_asked.get(round_.id)
        was_promised = asked and asked.original and "It will be" in asked.original.text
        is_owed = was_promised and night.span(round_)[0] > calm_from + timedelta(minutes=10)
        if made > bool(asked) or (is_owed and not made):
            yield NIGHTS, f"round {round_.id} has {made} events"
        at, post = night.reminder_time(round_), round_.post(night.REMINDER)
        if at and at > calm_from and not (post and post.message_id):
            yield NIGHTS, f"round {round_.id} has no reminder"


def _answers(crowd: Crowd, records: Records) -> Iterator[Breach]:
    rounds = {round_.id: round_ for round_ in records.rounds}
    yield from ((LOST_ANSWER, what) for what in crowd.planners.lost(rounds))
    yield from ((LOST_ANSWER, what) for what in crowd.voters.lost(rounds))
    for answer in crowd.answers:
        round_ = rounds.get(answer.round_id)
        mine = round_.participant(answer.member_id) if round_ else None
        kept = mine and (mine.ticks, {int(item): stars for item, stars in mine.answers.items()})
        if answer.acknowledged and kept != (answer.ticks, answer.stars):
            yield LOST_ANSWER, f"round {answer.round_id}: member {answer.member_id}"


def _posted(shown: dict[int, Message], records: Records) -> dict[int, Message]:
    """Each post's message, by the post's id.

    Where Discord's reply was lost and the bot has had no need of it since, it is known by its mark.
    """
    marked = {part.get("id"): each for each in shown.values() for part in each.body["components"]}
    found = {
        post.id: shown.get(post.message_id) if post.message_id else marked.get(post.id)
        for round_ in records.rounds
        for post in round_.posts
    }
    return {id_: message for id_, message in found.items() if message}


def _copies(
    shown: dict[int, Message], posted: dict[int, Message], records: Records
) -> Iterator[Breach]:
    owners = Counter(message.id for message in posted.values())
    for id_, message in shown.items():
        if owners[id_] != 1 and message.body["type"] != POLL_RESULT:
            what = message.text.strip()[:60] or "a poll"
            yield POSTED_TWICE, f"{what!r} belongs to {owners[id_]} rounds"
    for topic, count in Counter(round_.topic for round_ in records.rounds).items():
        if count > 1:
            yield SETTLED_TWICE, f"one command opened {topic} {count} times"


def _ending(round_: Round, found: dict[str, Message], records: Records) -> Iterator[Breach]:
    is_settled = round_.state is State.SETTLED
    if (lines := records.ledger_lines[round_.id]) != (is_settled and round_.carried is None):
        yield SETTLED_TWICE, f"{round_.state} with {lines} ledger lines"
    if round_.state in LIVE:
        yield STUCK, f"still {round_.state}"
        return
    expected = {"card": "Decided: " if is_settled else "Undecided."}
    by_shape = {Shape.PICK: _messages, Shape.MOTION: motions.messages, Shape.DATE: dates.messages}
    expected |= by_shape[round_.shape](round_)
    if "choice" in found:  # One that a late answer overtook before it was sent is not owed.
        expected["choice"] = "is over"
    for slot, words in expected.items():
        if slot not in found or words not in found[slot].text:
            yield STUCK, f"its {slot} does not say {words!r}"
    for slot, message in found.items():
        if slot.startswith("poll") and not message.ended:
            yield STUCK, f"its {slot} is still running"


def _messages(round_: Round) -> dict[str, str]:
    """What the messages of a finished pick must say besides its card, by slot."""
    expected = {}
    for proposal in round_.proposals:
        expected[f"proposal {proposal.number}"] = "Voted down" if proposal.rejected else "Decided: "
        if proposals.is_debated(round_, proposal, proposals.view(proposal)):
            expected[f"debate {proposal.number}"] = "proxies argued"
    if not round_.feedback_in_reply:
        expected |= {f"feedback {option.item_id}": "How was" for option in round_.winners}
    return expected


def _votes(
    round_: Round, found: dict[str, Message], crowd: Crowd, records: Records
) -> Iterator[Breach]:
    for proposal in round_.proposals:
        poll = round_.post(f"poll {proposal.number}")
        if poll and poll.message_id and proposal.rejected != (poll.message_id in crowd.voted_down):
            yield LOST_VOTE, f"proposal {proposal.number} went against its poll"
    for asking in (message for slot, message in found.items() if slot.startswith("feedback")):
        for face, member_ids in asking.reactions.items():
            for member_id in filter(round_.participant, member_ids):
                if (round_.id, member_id, FACES[face]) not in records.feedback:
                    yield LOST_VOTE, f"the reaction of member {member_id}"
