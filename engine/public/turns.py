"""Who is promised a turn, and whose turn it is, by the open answers alone.

The ledger's credit follows from guesses and secret answers, so asking it would give them away.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile
from statistics import fmean

from engine.answer import Answer
from engine.public import tally
from engine.public.facts import Turn
from engine.round import PastRound
from engine.situation import Situation

CLEARLY_MORE = 0.5
"""A loss this many stars above the group's is plain to see from open answers."""
_KEPT = 0.9
"""How much of an earlier sacrifice still counts a round later."""


def promised(
    answers: Mapping[str, Answer], winners: Sequence[str], missed: Collection[str]
) -> set[str]:
    """Those who plainly gave way more than the rest."""
    if sum(not answer.is_empty for answer in answers.values()) < 2:
        return set()
    return {
        id_
        for id_, more in _sacrifices(answers, winners, set(missed)).items()
        if more >= CLEARLY_MORE and tally.turn(answers[id_], winners) == "gave way"
    }


def waits(situation: Situation, members: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Those of these members who are due a turn, and how often running they gave way.

    That is 0 where they did so before, but not last time.
    """
    round_, credit = situation.round, situation.ledger.credit
    if not any(earlier.answers for earlier in round_.past):  # Then the ledger is all there is.
        yield from (
            (id_, 0) for id_ in members if credit.get(id_, 0) > 0 and round_.members[id_].cites
        )
        return
    latest_first = [(each, _open(each)) for each in reversed(round_.past) if each.picks]
    gave = [_sacrifices(said, each.picks, set(each.options)) for each, said in latest_first]
    went = [(each, _how_it_went(each, said)) for each, said in latest_first]
    for id_ in members:
        turns = [by_member.get(id_) for each, by_member in went if id_ in each.answers]
        balance = sum(_KEPT**ago * each.get(id_, 0) for ago, each in enumerate(gave))
        if id_ in credit and balance >= CLEARLY_MORE and "gave way" in turns:
            times = len(list(takewhile(lambda it: it == "gave way", turns)))
            missed_last = id_ not in round_.past[-1].answers
            yield id_, 0 if times == 1 and missed_last else times


def _how_it_went(earlier: PastRound, said: Mapping[str, Answer]) -> dict[str, Turn | None]:
    """A round that everyone lost was nobody's sacrifice, and the group was not told that it was."""
    turns = {id_: tally.turn(answer, earlier.picks) for id_, answer in said.items()}
    return turns if list(turns.values()).count("gave way") < len(earlier.answers) else {}


def _open(earlier: PastRound) -> dict[str, Answer]:
    return {id_: each.without_vetoes() for id_, each in earlier.answers.items() if each.named}


def _sacrifices(
    answers: Mapping[str, Answer], winners: Sequence[str], missed: set[str]
) -> dict[str, float]:
    """Each member's loss in stars, less the mean."""

    def loss(answer: Answer) -> float:
        said = missed.intersection((*answer.ratings, *answer.ticks))
        best = max((tally.worth(answer, option) for option in said), default=0)
        return max(best - max(tally.worth(answer, winner) for winner in winners), 0)

    losses = {id_: loss(answer) for id_, answer in answers.items()}
    mean = fmean(losses.values() or [0])
    return {id_: lost - mean for id_, lost in losses.items()}
