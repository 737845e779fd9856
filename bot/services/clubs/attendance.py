"""Who is coming to what a round decides, and who has yet to say."""

from collections.abc import Collection

from bot.errors import Refusal
from bot.services.app import Work
from bot.store import clubs, members
from bot.store.members import Member
from bot.store.rounds import Participant, Round
from config import limits


async def mark_away(work: Work, round_: Round, member_ids: Collection[int]) -> None:
    """Their answers are kept, and count for nothing until they are expected again."""
    await _mark(work, round_, member_ids, away=True)


async def expect(work: Work, round_: Round, member_ids: Collection[int]) -> None:
    """These are coming, whether or not they answer."""
    await _mark(work, round_, member_ids, away=False)


async def carry_over(work: Work, date: Round, pick: Round) -> None:
    """Let a pick start from what members said of its date."""
    await mark_away(work, pick, [each.member_id for each in date.bystanders if each.away])
    await expect(work, pick, [each.member_id for each in date.coming])


async def invited(work: Work, round_: Round) -> set[int]:
    """The club's roster or, after a date, those who could come. It is empty for an open house."""
    has_roster = round_.club.name and not round_.follows_id
    roster = await clubs.roster(work.session, round_.club_id) if has_roster else set()
    # A founder who is alone on the roster must not close the round on the guests.
    if len(roster) < 2 and not round_.follows_id:
        return set()
    return roster | {each.member_id for each in round_.everyone}


def heard(round_: Round) -> set[int]:
    """Those whom the round need not wait for."""
    return {each.member_id for each in round_.everyone if each.answered or each.away}


async def join(work: Work, round_: Round, member: Member) -> Participant:
    """The member's place among those who answer. Answering says that they are coming."""
    if mine := round_.participant(member.id):
        return mine
    check_room(round_, member.id)
    if mine := round_.place_of(member.id):
        mine.answered, mine.away = True, False
        await _regroup(work, round_)
    else:
        round_.participants.append(mine := Participant.new(member))
        round_.top_up_due = round_.drawn
    return mine


def check_room(round_: Round, member_id: int) -> None:
    if round_.place_of(member_id) is None and len(round_.everyone) >= limits.PARTICIPANTS:
        raise Refusal(f"This round is full: {limits.PARTICIPANTS} members have answered.")


async def _regroup(work: Work, round_: Round) -> None:
    """Sort participants from bystanders again, after a change to someone's row."""
    round_.top_up_due = round_.drawn
    await work.session.flush()
    await work.session.refresh(round_, ["participants", "bystanders"])


async def _mark(work: Work, round_: Round, member_ids: Collection[int], *, away: bool) -> None:
    places = {each.member_id: each for each in round_.everyone}
    for member in await members.among(work.session, round_.server_id, member_ids):
        if (place := places.get(member.id)) is None:
            round_.bystanders.append(place := Participant.new(member))
            place.answered = False
        place.away = away
    await _regroup(work, round_)
