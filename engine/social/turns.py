"""How the ledger tilts a round, and what a pick adds to it. The formulas are ours."""

from dataclasses import dataclass

import numpy as np

from argumentation.graph import Floats
from engine.limits import out_of_reach
from engine.schema import HIGHEST, LIKED, LOWEST, NEUTRAL
from engine.situation import Situation
from engine.social import style
from engine.social.ledger import Entry, Share
from engine.taste.ratings import Flags
from engine.taste.ticks import Marks
from engine.tuning import TUNING

ROUNDING = 1e-9
ABHORRED = 1.5


@dataclass(frozen=True, eq=False)
class Say:
    """How much each member counts tonight."""

    weights: Floats
    cost: float = 0.0
    """What the purse pays for the winner under these weights."""
    tipped: bool = False
    """Whether credit changed the winner."""


def weigh(situation: Situation, stars: Floats) -> Say:
    """Tilt the weights towards those who are owed, as far as the purse can pay."""
    members, ledger = situation.members, situation.ledger
    equal = np.full(len(members), 1 / len(members))
    if not situation.round.keeps_ledger:
        return Say(equal)
    credit = np.array([ledger.credit.get(member, 0.0) for member in members])
    credit = np.where(situation.rated, credit, np.minimum(credit, 0))
    mood = np.array([ledger.mood.get(member, 0.0) for member in members]) * situation.rated
    claim = credit + mood + TUNING.style_offset * (situation.persuasiveness - style.NEUTRAL)
    if not (claim.any() or credit.any()):
        return Say(equal)
    plain = situation.leaders(equal @ stars)
    # A turn that is bought on a guess misses its member more often, and costs the others the same.
    given = situation.beliefs.given[situation.rated]
    guessed = given.size - np.count_nonzero(given)
    caution = 1 - TUNING.guess_caution * guessed / max(given.size, 1)
    for tilt in (each * caution for each in TUNING.tilts):
        weights = np.exp(tilt * claim)
        weights /= weights.sum()
        winner = situation.best(weights @ stars)
        if [winner] == plain:
            return Say(weights)
        gain = stars[:, winner] - stars[:, plain[0]]
        cost = max(0.0, -gain.mean()) / max(gain.max(), ROUNDING)
        if cost <= ledger.purse + ROUNDING:
            by_credit = np.exp(tilt * credit) @ stars
            beaten = by_credit[plain] < by_credit[winner] - ROUNDING
            return Say(weights, cost, tipped=bool(beaten.any()))
    return Say(equal)


def entry(situation: Situation, stars: Floats, picked: list[int], cost: float) -> Entry:
    """What settling the last of tonight's picks so far would write in the ledger."""
    *earlier, winner = picked
    rated, option = situation.rated, situation.options[winner]
    if np.count_nonzero(rated) < 2 or len(situation.options) < 2:
        return Entry(winner=option)
    wishes = np.where(out_of_reach(situation.round), 1, stars)
    wishes[:, earlier] = 1
    wishes[:, winner] = stars[:, winner]
    losses = (wishes.max(axis=1, keepdims=True) - wishes) / 4
    # The best of several guesses is better than the best guess. Left out, this would put
    # whoever rates only a few options in debt.
    marks = situation.beliefs.marks
    hope = TUNING.unrated_hope * situation.beliefs.uncertainty * (wishes > LOWEST) * ~marks.marked
    hope[:, winner] = 0
    cliffs = np.where(marks.ticking, situation.beliefs.cliffs, _cliffs(losses)).tolist()
    habits = np.array([*map(situation.ledger.habit_after, situation.members, cliffs)])
    per_star = _openness(losses) / _doubt(habits, marks) / 4
    owed = per_star * _sacrifice((wishes + hope).clip(max=HIGHEST), marks.ticked, winner)
    # If one of k ticks wins, there is one chance in k that it was the best anyway.
    best_anyway = marks.ticked[:, winner] / marks.ticked.sum(axis=1).clip(1)
    stakes = per_star * ~marks.given[:, winner] * (1 - best_anyway)
    owed -= owed[rated].sum() / np.count_nonzero(rated)
    shares = {
        member: Share(
            owed=float(owed[row]) if rated[row] else None,
            expected=float(stars[row, winner]),
            satisfaction=float(1 - losses[row, winner]),
            cliff=cliffs[row],
            stake=float(stakes[row]),
            least=LIKED if marks.ticked[row, winner] else LOWEST,
        )
        for row, member in enumerate(situation.members)
    }
    return Entry(winner=option, cost=cost, shares=shares)


def _sacrifice(wishes: Floats, ticked: Flags, winner: int) -> Floats:
    """Each member's loss in stars. Missing a decoy, which all others abhor, counts for less."""
    bearable = wishes > ABHORRED
    shared = bearable.sum(axis=0) - bearable > 0
    shared[:, winner] = True
    best, best_shared = _best(wishes, ticked), _best(np.where(shared, wishes, LOWEST), ticked)
    # Someone who can bear nothing that the others can is a real minority, and is owed in full.
    best -= TUNING.decoy_discount * (best - best_shared) * (best_shared >= NEUTRAL)
    return np.asarray(best - wishes[:, winner])


def _best(wishes: Floats, ticked: Flags) -> Floats:
    """The expected best. Each tick is a four or a five, so more of them make a five likelier."""
    if not ticked.any():
        return np.asarray(wishes.max(axis=1))
    sure = np.where(ticked, wishes.clip(max=LIKED), wishes).max(axis=1)
    no_five = (1 - ticked * (wishes - LIKED).clip(0)).prod(axis=1)
    return np.asarray(HIGHEST - no_five * (HIGHEST - sure))


def _openness(losses: Floats) -> Floats:
    """Less is owed to someone who accepts little but their favourite."""
    spare = 1 - (losses.sum(axis=1) + 1) / losses.shape[1]
    return np.asarray((spare / TUNING.openness_scale).clip(TUNING.openness_floor, 1))


def _cliffs(losses: Floats) -> Floats:
    """From 0 where the next best is within a star of the favourites, to 1 at two stars."""
    step = np.where(losses > ROUNDING, losses, losses.max(axis=1, keepdims=True)).min(axis=1)
    return np.asarray((4 * step - 1).clip(0, 1))


def _doubt(habits: Floats, marks: Marks) -> Floats:
    """Anyone may feel strongly now and then. Doing so every round looks like marking rivals down.

    Ticks are read on the raters' scale, so they share the doubt that it has earned.
    """
    rating = (habits - TUNING.habit_allowed).clip(0)
    if not marks.has_ticks:
        return np.asarray(1 + rating)
    shared = rating[marks.raters].sum() / max(marks.raters.sum(), 1)
    # Ratings beside the ticks are taken at their word, and so can claim more than ticks alone.
    slope = np.where(marks.given.any(axis=1), TUNING.mixed_habit_slope, TUNING.tick_habit_slope)
    own = slope * (habits - TUNING.tick_habit_allowed)
    return np.asarray(1 + np.where(marks.ticking, own.clip(shared), rating))
