"""Which questions are worth a member's time. They rest on `Forecast`, and so give nothing away."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.errors import RoundError
from engine.knowledge import Knowledge
from engine.limits import misfits, not_at_hand, refused_by
from engine.round import Round
from engine.schema import LIKED
from engine.taste.beliefs import Beliefs
from engine.taste.forecast import Forecast
from engine.taste.ratings import Flags, Floats, Indices

GUMBEL = np.pi / 6**0.5
"""Makes a softmax of totals over their deviation the chance that each is the largest."""
LEDGER_WORTH = 4.0
"""What it is worth to learn a member's best, beside 1 for their best question about the pick."""
IN_REACH = 2.0
"""How many standard deviations from winning, or from losing, an option is still in question."""
DIGITS = 6
LATE, OPEN, BARRED, RATED = range(4)


def questions(
    round_: Round, knowledge: Knowledge | None = None, beliefs: Beliefs | None = None
) -> dict[str, list[str]]:
    """`questions_for` each member. Pass the round's `beliefs` if they are at hand."""
    members = sorted(round_.members)
    if not members or (beliefs and beliefs.given.all()):
        return {member: [] for member in members}
    ranked = _Ranking.of(round_, knowledge, members, beliefs)
    return dict(zip(members, ranked.orders, strict=True))


def questions_for(round_: Round, member: str, knowledge: Knowledge | None = None) -> list[str]:
    """The options that a member has not rated, ticked ones included, the most useful first."""
    return _Ranking.of(round_, knowledge, [member]).orders[0]


def next_question(round_: Round, member: str, knowledge: Knowledge | None = None) -> str | None:
    """The option most worth asking a member about, or None if no answer is likely to matter."""
    return next(iter(worth_asking(round_, member, knowledge)), None)


def worth_asking(round_: Round, member: str, knowledge: Knowledge | None = None) -> list[str]:
    """The `next_question`, and after it the other options on which an answer could tip the pick."""
    ranked = _Ranking.of(round_, knowledge, [member])
    close = (ranked.tiers == OPEN) & _in_question(ranked.forecast, ranked.total, round_.picks)
    matters = dict(zip(round_.options, (close | (ranked.tiers == LATE))[0], strict=True))
    [order] = ranked.orders
    return [*order[:1], *filter(matters.get, order[1:])] if any(matters.values()) else []


@dataclass(frozen=True, eq=False)
class _Ranking:
    orders: list[list[str]]
    tiers: Indices
    forecast: Forecast
    total: Floats
    """The forecast's, with minus infinity for what cannot win."""

    @classmethod
    def of(
        cls,
        round_: Round,
        knowledge: Knowledge | None,
        members: Sequence[str],
        beliefs: Beliefs | None = None,
    ) -> Self:
        if strangers := set(members) - round_.members.keys():
            raise RoundError.at(["members"], f"unknown member {min(strangers)!r}")
        options = round_.options
        forecast = Forecast.of(round_, knowledge or Knowledge.of(round_), members, beliefs)
        marks, barred = forecast.marks, _barred(round_, members)
        late = [id_ in round_.items and round_.items[id_].added_by is not None for id_ in options]
        tiers = np.where(barred, BARRED, np.where(late & ~marks.marked, LATE, OPEN))
        tiers[marks.given] = RATED

        total = np.where(barred, -np.inf, forecast.total)
        total[barred.all(axis=1)] = 0
        worth = _to_the_pick(forecast, total, round_.picks)
        if round_.keeps_ledger and marks.ticked.any():
            worth += LEDGER_WORTH * _to_the_ledger(forecast, barred)
        # Members who open their forms together would otherwise all get the same five of many ties.
        lots = _hashes(members)[:, None] * _hashes(map(round_.title, options))
        orders = np.lexsort((lots, -total.round(DIGITS), -worth.round(DIGITS), tiers))
        counts = (tiers != RATED).sum(axis=1).tolist()
        named = zip(np.array(options, object)[orders].tolist(), counts, strict=True)
        return cls([order[:count] for order, count in named], tiers, forecast, total)


def _barred(round_: Round, members: Sequence[str]) -> Flags:
    """What each member knows cannot win: by their own limits, or for a cause that is no secret."""
    public = misfits(round_).union(not_at_hand(round_), round_.rejected)
    known = [public | refused_by(round_, round_.members[id_]) for id_ in members]
    barred = np.zeros((len(members), len(round_.options)), bool)
    for row, options in enumerate(known):
        if options:
            barred[row] = [option in options for option in round_.options]
    return barred


def _to_the_pick(forecast: Forecast, total: Floats, picks: int) -> Floats:
    """The doubt about the member's wish, times the doubt whether the option wins. At most 1."""
    scale = GUMBEL / np.sqrt(forecast.doubt.mean(axis=1, keepdims=True))
    odds = np.exp(scale * (total - total.max(axis=1, keepdims=True)))
    loses = (1 - odds / odds.sum(axis=1, keepdims=True)) ** picks
    worth = forecast.variance * loses * (1 - loses)
    return np.asarray(worth / worth.max(axis=1, keepdims=True).clip(1e-9))


def _to_the_ledger(forecast: Forecast, barred: Flags) -> Floats:
    """The doubt whether a tick is the member's only five. What they give up is measured from it."""
    five = (forecast.stars - LIKED).clip(0, 1 - 1e-9) * (forecast.marks.ticked & ~barred)
    rated_five = (forecast.marks.stars > LIKED).any(axis=1, keepdims=True)
    return np.asarray(five * (1 - five).prod(axis=1, keepdims=True) * ~rated_five)


def _in_question(forecast: Forecast, total: Floats, picks: int) -> Flags:
    """Where an option is near the line between winning and losing.

    With nothing to choose between, it matters only whether the member has answered at all.
    """
    marks, rows = forecast.marks, np.arange(len(total))[:, None]
    choice = np.isfinite(total).sum(axis=1, keepdims=True) > picks
    if not choice.any():
        return ~marks.marked
    order = np.argsort(-total, axis=1, kind="stable")
    last_in, first_out = order[:, picks - 1 : picks], order[:, picks : picks + 1]
    total = np.maximum(total, -1e9)
    rival = np.where(total >= total[rows, last_in], first_out, last_in)
    reach = IN_REACH * np.sqrt(forecast.doubt + forecast.doubt[rows, rival])
    return np.where(choice, np.abs(total - total[rows, rival]) < reach, ~marks.marked)


def _hashes(ids: Iterable[str]) -> NDArray[np.uint64]:
    digests = (blake2b(id_.encode(errors="replace"), digest_size=8).digest() for id_ in ids)
    return np.frombuffer(b"".join(digests), "<u8")
