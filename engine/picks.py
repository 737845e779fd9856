"""Choose a round's winners one after another, settling each before the next."""

from dataclasses import dataclass, replace

from argumentation.graph import Floats, Indices
from engine.limits import fitting
from engine.methods import METHODS, check_method
from engine.methods.contract import Outcome
from engine.situation import Situation
from engine.social import turns
from engine.social.ledger import Entry
from engine.taste.lazy import lazy


@dataclass(frozen=True, eq=False)
class Pick:
    """One winner, and how it came about."""

    situation: Situation
    outcome: Outcome
    stars: Floats
    """The beliefs after any debate."""
    entry: Entry

    @lazy
    def ranking(self) -> list[str]:
        options = self.situation.options
        return [options[column] for column in self.situation.rank(self.outcome.scores)]

    @property
    def tied_with(self) -> list[str]:
        return self.ranking[1 : len(self.situation.leaders(self.outcome.scores))]


def pick(situation: Situation) -> list[Pick]:
    """As many picks as the round asks for, or as there are options left."""
    round_ = situation.round
    check_method(round_)
    method = METHODS[round_.method]
    picks: list[Pick] = []
    for _ in range(min(round_.picks, len(situation.allowed)) if round_.members else 0):
        if picks:
            last = picks[-1].entry
            left = _left(situation, [each.entry.winner for each in picks])
            if not left.size:
                break
            situation = replace(situation, ledger=situation.ledger.settle(last), allowed=left)
        outcome = method.choose(situation)
        winner, debate = situation.best(outcome.scores), outcome.debate
        stars = debate.stars if debate else situation.beliefs.stars
        if method.keeps_ledger and round_.keeps_ledger:
            taken = [round_.options.index(each.entry.winner) for each in picks]
            entry = turns.entry(
                situation, stars, [*taken, winner], debate.say.cost if debate else 0
            )
        else:
            entry = Entry(winner=round_.options[winner])
        # Only the first pick's graph is shown, and in a large round each is tens of megabytes.
        kept = replace(outcome, debate=None) if picks else outcome
        picks.append(Pick(situation, kept, stars, entry))
    return picks


def _left(situation: Situation, picked: list[str]) -> Indices:
    """The allowed columns that can still be picked after these options."""
    options = [situation.options[column] for column in situation.allowed]
    fit = set(fitting(situation.round, [each for each in options if each not in picked], picked))
    return situation.allowed[[option in fit for option in options]]
