"""Whether the group should be asked to confirm a verdict, and how firmly."""

from collections.abc import Sequence

from pydantic import BaseModel

from engine.answer import Answer
from engine.limits import refused
from engine.picks import Pick
from engine.schema import LOWEST, NEUTRAL


class Confirmation(BaseModel, frozen=True):
    """It follows from secret answers too. Only what it means for the poll may be shown."""

    contested: bool = False
    """Turns changed the pick, or the answers leave doubt about it."""
    needs_majority: bool = False
    """So many are against it that silence must not settle it."""
    turn_of: tuple[str, ...] = ()
    """The members to whom the pick is a turn."""


def confirmation(picks: Sequence[Pick]) -> Confirmation:
    if not picks:
        return Confirmation()
    round_, winners = picks[0].situation.round, [pick.entry.winner for pick in picks]
    answers, gainers = picks[0].situation.answers, _gainers(picks[0])
    is_leftover = bool(refused(round_))
    losers = picks[-1].ranking[1:]
    return Confirmation(
        contested=bool(gainers) or any(_is_doubted(answers, each, losers) for each in winners),
        needs_majority=any(
            _is_opposed(answers, winner, is_leftover=is_leftover) for winner in winners
        ),
        turn_of=tuple(id_ for id_ in gainers if _wants(picks[0], id_)),
    )


def _is_doubted(answers: Sequence[Answer], winner: str, losers: Sequence[str]) -> bool:
    glad = sum(answer.likes(winner) for answer in answers)
    if 2 * glad < len(answers) or any(answer.dislikes(winner) for answer in answers):
        return True
    # Only a guess can put an option that someone left blank above one that all are glad of.
    is_blank = any(answer.mark(winner) == "blank" for answer in answers)
    return is_blank and any(all(answer.likes(each) for answer in answers) for each in losers)


def _is_opposed(answers: Sequence[Answer], winner: str, *, is_leftover: bool) -> bool:
    against = [answer for answer in answers if answer.dislikes(winner)]
    firmly = sum(answer.stars(winner) == LOWEST for answer in against)
    return 3 * firmly > 2 * len(answers) or (is_leftover and 2 * len(against) > len(answers))


def _wants(pick: Pick, member: str) -> bool:
    """A pick that is only less bad for a member is not their turn, and does not use it up."""
    situation, winner = pick.situation, pick.entry.winner
    row = situation.members.index(member)
    if (answer := situation.answers[row]).mark(winner):
        return answer.likes(winner)
    return bool(pick.stars[row, situation.options.index(winner)] > NEUTRAL)


def _gainers(pick: Pick) -> tuple[str, ...]:
    """Those who are owed, and are better off than if everyone had counted the same."""
    situation, debate = pick.situation, pick.outcome.debate
    if debate is None or not debate.say.tipped:
        return ()
    plain = situation.best(pick.stars.mean(axis=0))
    gains = pick.stars[:, situation.options.index(pick.entry.winner)] - pick.stars[:, plain]
    return tuple(
        member
        for member, gain in zip(situation.members, gains.tolist(), strict=True)
        if gain > 0 and situation.ledger.standing(member) == "owed"
    )
