"""Choose as similar groups did (Quijano-Sánchez et al.; recalled).

score = Σ likeness of the groups × likeness of the option to their pick, over the nearest past
groups. Ours: each term is signed by feedback, so that a pick that went badly counts against.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from statistics import fmean

import numpy as np

from argumentation.graph import Floats
from engine.methods.combining import first_by, on_scale
from engine.methods.contract import Aggregator, Outcome
from engine.round import PastRound
from engine.situation import Situation
from engine.taste.ratings import HIGHEST, NEUTRAL, Ratings, locate, number
from engine.taste.similarity import similarity

NEAREST = 10

# One sentence with or without a precedent, since finding one may rest on private ratings.
REASON = (
    "I looked for what similar groups picked and enjoyed, and left the rest to this round's "
    "answers. That made it {winner}."
)


def case_based(situation: Situation, aggregator: Aggregator) -> Outcome:
    tonight = aggregator(situation.beliefs.stars, situation)
    remembered = situation.knowledge.past_of(situation.round)
    past = [each for each in remembered if each.members and each.picks]
    if not past:
        return tonight
    precedent = np.zeros(situation.beliefs.stars.shape)
    likeness = _likeness(situation, past)
    # The sort is stable, so of equally similar groups the latest are the nearest.
    for index in np.argsort(likeness, kind="stable")[-NEAREST:]:
        case = past[index]
        alike = similarity(situation.round, situation.knowledge, case.picks, situation.options)
        precedent += likeness[index] * np.outer(_enjoyment(situation, case), alike.max(axis=0))
    stars = NEUTRAL + 2 * precedent / (np.abs(precedent).max() or 1)
    scores = aggregator(on_scale(stars), situation).scores
    return Outcome(first_by(scores, then=tonight.scores), REASON)


def _enjoyment(situation: Situation, case: PastRound) -> Floats:
    """From −1 to 1: a member's own feedback, else that group's, else 1 for having been chosen."""
    usual = fmean(case.feedback.values()) if case.feedback else HIGHEST
    return np.array([(case.feedback.get(id_, usual) - NEUTRAL) / 2 for id_ in situation.members])


def _likeness(situation: Situation, past: Sequence[PastRound]) -> Floats:
    """How well each member of either group is matched in the other, by cosine of tastes."""
    people = number(chain(situation.members, *(each.members for each in past)))
    histories = {id_: situation.knowledge.history(id_) for id_ in people}
    ratings = Ratings.of(histories, people, number(chain(*histories.values())))
    tastes = ratings.matrix(ratings.stars - NEUTRAL)
    lengths = np.sqrt((tastes * tastes).sum(axis=1)).clip(1e-9)
    here = locate(situation.members, people)
    alike = ((tastes[here] @ tastes.T).toarray() / np.outer(lengths[here], lengths)).clip(0)
    alike[np.arange(len(here)), here] = 1

    @cache
    def match(group: tuple[str, ...]) -> float:
        pairs = alike[:, locate(group, people)]
        return float(pairs.max(axis=0).mean() + pairs.max(axis=1).mean()) / 2

    return np.array([match(each.members) for each in past])
