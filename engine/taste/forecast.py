"""How a round stands, as far as each member may know it.

A member's forecast rests on their own data, on open answers, and on secret answers and lasting
ratings where enough are pooled. It never reads another's vetoes, limits, style or trust, the
fitted taste or the ledger, so whatever is derived from it can be shown to that member.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.answer import Answer
from engine.knowledge import Knowledge
from engine.round import Item, Round
from engine.taste.beliefs import Beliefs
from engine.taste.concerns import concerns
from engine.taste.estimators.baseline import IMAGINARY
from engine.taste.outlook import Outlook, fatigue
from engine.taste.past import PastAnswers
from engine.taste.ratings import Floats, Indices, locate
from engine.taste.ticks import (
    SPREAD,
    TYPICAL_WISH,
    USUAL,
    WISH_BY_TASTE,
    Marks,
    distribution,
    moments,
    through,
)
from engine.tuning import CROWD

USUAL_RATING = 3.5
"""Lasting ratings run higher than wishes, since people rate what they chose to try."""
SHARED = 0.25
"""The part of a wish's variance that the whole group shares."""
TURN_DOUBT = 0.2
"""The variance that each member adds to a total, since it is not known whose turn it is."""
STRANGER_VARIANCE = float(moments(TYPICAL_WISH)[1])


@dataclass(frozen=True, eq=False)
class Forecast:
    """Arrays of viewers by options."""

    marks: Marks
    stars: Floats
    variance: Floats
    """Of the viewer's own wish."""
    total: Floats
    doubt: Floats
    """The variance of `total`, which is the stars that the whole group will have given."""

    @classmethod
    def of(
        cls,
        round_: Round,
        knowledge: Knowledge,
        viewers: Sequence[str],
        beliefs: Beliefs | None = None,
    ) -> Self:
        """`beliefs`, if the viewers are all its members, saves reading their answers again."""
        options, past = round_.options, knowledge.past_of(round_)
        # Whoever answered openly last time is expected again.
        regulars = {id_ for each in past[-1:] for id_, it in each.answers.items() if it.named}
        group = sorted(round_.members.keys() | regulars)
        rows = locate(viewers, {id_: row for row, id_ in enumerate(group)})
        if beliefs and beliefs.outlook:
            answers = dict(zip(viewers, beliefs.answers, strict=True))
            marks, outlook = beliefs.marks, beliefs.outlook
        else:
            answers = {id_: round_.answer(id_) for id_ in round_.members}
            marks = Marks.of([answers[id_] for id_ in viewers], options)
            memory = PastAnswers.of(past, viewers, options, openly=False)
            found = concerns(round_, knowledge, viewers)
            outlook = Outlook.of(round_, knowledge, viewers, memory, found)
        usual = USUAL + _reputation(round_, knowledge)
        stars, variance = outlook.read(marks, usual)

        given = [answers.get(id_, _SILENT).without_vetoes() for id_ in group]
        is_same = len(group) == len(viewers) and not any(each.vetoes for each in answers.values())
        tonight = marks if is_same else Marks.of(given, options)
        before, news = _public(round_, knowledge, group, tonight, usual, outlook.items)
        secret = np.array([not answer.named for answer in given])[:, None]
        open_, pooled = (_but(news * whose, rows) for whose in (~secret, secret))
        count, surprise, explained = open_ + pooled * (pooled[0] >= CROWD)
        others, unknown = _but(before, rows)

        # What is known of an option moves the guess for all who have not answered about it.
        answered = marks.given | marks.marked
        sample = count + answered + (1 - SHARED) / SHARED
        drift = (surprise + answered * (stars - before[0, rows])) / sample
        missing = len(group) - count - answered
        total = others + surprise + stars + missing * drift
        doubt = unknown - explained + variance + missing * (missing - 1) / sample
        # Someone else may yet answer.
        doubt += len(group) * TURN_DOUBT + STRANGER_VARIANCE
        return cls(marks, stars, variance, total, doubt)


_SILENT = Answer()


def _public(
    round_: Round,
    knowledge: Knowledge,
    group: Sequence[str],
    marks: Marks,
    usual: Floats,
    items: Sequence[Item],
) -> tuple[Floats, Floats]:
    """Each wish's mean and variance by open answers in earlier rounds, and tonight's news.

    The news is whether there is an answer, what it adds to the mean, and what it takes off the
    variance.
    """
    taste = distribution(usual[None], SPREAD)
    if past := PastAnswers.of(knowledge.past_of(round_), group, round_.options, openly=True):
        taste = past.update(taste, fatigue(items))
    before = np.empty((2, *marks.stars.shape))
    before[0], before[1] = expected, spread = moments(through(taste, WISH_BY_TASTE))
    stars, variance = marks.read(taste, past.habit if past else 0)
    answered = marks.given | marks.marked
    return before, np.array([answered, stars - expected, spread - variance]) * answered


def _but(tables: Floats, rows: Indices) -> Floats:
    """Each table's sum over all of its rows but one, for each of these."""
    return np.asarray(tables.sum(axis=1, keepdims=True) - tables[:, rows])


def _reputation(round_: Round, knowledge: Knowledge) -> Floats:
    """The stars that the catalogue, and lasting ratings where they pool, add to each option."""
    options = round_.options
    stars: Floats = np.zeros(len(options))
    if catalogue := knowledge.catalogue:
        columns = knowledge.index.features_of(options, round_.items).catalogue_columns
        stars = catalogue.dataset.baseline.items[columns]
    if len(knowledge.ratings) < CROWD or not knowledge.has_ratings:
        return stars
    ratings, columns = knowledge.dataset.ratings, locate(options, knowledge.index.columns)
    raters, total = ratings.per_item[columns], ratings.by_item(ratings.stars)[columns]
    ours = (total - raters * USUAL_RATING + IMAGINARY * stars) / (raters + IMAGINARY)
    return np.where(raters >= CROWD, ours, stars)
