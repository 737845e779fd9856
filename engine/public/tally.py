"""What the open answers say by themselves, with nothing private weighed in."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from engine.answer import Answer
from engine.public.facts import AGAINST, GLAD, Ground, Level, Turn
from engine.schema import DISLIKED, LIKED, NEUTRAL

_WORTH = {"tick": 4.5, "blank": 2.25, "none": NEUTRAL, "veto": NEUTRAL}
"""Only to order options by their open answers. These are never shown."""
_LEVEL_WITHIN = 0.2
_UNCLEAR_WITHIN = 1.1
"""Among ticks and blanks, a reader cannot see so small a lead in the tallies."""


def feeling(stars: float) -> Level:
    if stars >= LIKED:
        return "love" if stars > 4.5 else "like"
    if stars <= DISLIKED:
        return "hate" if stars < 1.5 else "dislike"
    return "fine"


def level(answer: Answer, option: str) -> Level | None:
    if stars := answer.stars(option):
        return feeling(stars)
    mark = answer.mark(option)
    return mark if mark in ("tick", "blank") else None


def worth(answer: Answer, option: str) -> float:
    return answer.ratings.get(option) or _WORTH[answer.mark(option) or "none"]


def worths(answers: Iterable[Answer], options: Sequence[str]) -> list[list[float]]:
    return [answer.row(options, **_WORTH) for answer in answers]


def turn(answer: Answer, winners: Sequence[str]) -> Turn | None:
    """How a round went for a member, by their answer alone. None where that does not tell."""
    by_stars = sorted(answer.ratings, key=answer.ratings.__getitem__)
    said = [*by_stars[:1], *by_stars[-1:], *answer.ticks]
    turns = {_turn(answer, winner, said) for winner in winners}
    best_first: tuple[Turn, ...] = ("got their way", "met halfway", "gave way")
    return next((each for each in best_first if each in turns), None)


def _turn(answer: Answer, winner: str, said: Sequence[str]) -> Turn | None:
    how = level(answer, winner)
    if how is None:
        return "gave way" if any(map(answer.likes, said)) else None
    if how in (*AGAINST, "blank"):
        return "gave way"
    if better := [option for option in said if answer.prefers(option, winner)]:
        loss = max(answer.stars(option) or LIKED for option in better) - worth(answer, winner)
        return "gave way" if loss > 1 else "met halfway"
    is_their_best = how in GLAD or any(answer.prefers(winner, option) for option in said)
    return "got their way" if is_their_best else None


def totals(answers: Iterable[Answer], options: Sequence[str]) -> dict[str, float]:
    rows = worths(answers, options)
    return dict(zip(options, map(sum, zip([0.0] * len(options), *rows, strict=True)), strict=True))


def _lead(answer: Answer, one: str, other: str) -> float:
    """A tick is neither above *Like it* nor below *Love it*, and a blank is as vague."""
    is_vague = not (answer.prefers(one, other) or answer.prefers(other, one))
    if is_vague and answer.mark(one) and answer.mark(other):
        return 0
    return worth(answer, one) - worth(answer, other)


def ground(
    answers: Sequence[Answer], winner: str, losers: Sequence[str], runner_up: str | None
) -> tuple[Ground, str]:
    """What can be said for the winner, and against which of the losers. The best comes first."""

    def margin(other: str) -> float:
        return sum(_lead(answer, winner, other) for answer in answers)

    best = losers[0]
    is_exact = all({winner, best} <= answer.ratings.keys() or answer.is_empty for answer in answers)
    if margin(best) < -(_LEVEL_WITHIN if is_exact else _UNCLEAR_WITHIN):
        return "behind", best
    if margin(best) < _LEVEL_WITHIN:
        return "level", best
    ours, *fans = (np.array(worths(answers, [winner, *losers])) >= LIKED).sum(axis=0).tolist()
    if len(answers) > 1 and ours > max(fans):
        return "unanimous" if ours == len(answers) else "most_glad", best
    as_popular = [other for other, theirs in zip(losers, fans, strict=True) if theirs >= ours]
    rival = runner_up if runner_up in as_popular else losers[fans.index(max(fans))]
    if len(answers) == 1 or not max(fans) or margin(rival) < _LEVEL_WITHIN:
        beaten = runner_up if runner_up and margin(runner_up) > 0 else best
        return "ahead" if ours else "least_bad", beaten
    won, lost = (Counter(level(each, option) for each in answers) for option in (winner, rival))
    if sum(won[each] - lost[each] for each in AGAINST) < 0:
        return "fewer_against", rival
    return "keener" if won["love"] > lost["love"] + lost["tick"] else "ahead", rival
