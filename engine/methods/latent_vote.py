"""A learned vote: GroupSA (Guo et al. 2020; recalled). The network is in `engine.latent`.

An option that the model never met keeps the place that `average` gives it, or comes last if
nobody rated it either. The model orders the others among the remaining places.
"""

from functools import cache

import numpy as np

from engine.errors import RoundError
from engine.latent.habits import Habits, Lookup
from engine.latent.model import LatentModel
from engine.methods.average import average
from engine.methods.contract import Outcome
from engine.situation import Situation

NO_MODEL = (
    "latent-vote needs a model; install 'palaver-bot[learn]', make one with `palaver train`, "
    "and name it with --model or, for the bot, PALAVER_MODEL"
)
REASON = "A model of what groups like this one choose puts {winner} first among those it knows."
UNMET = "{winner} is new to the model, and on average nothing it knows suits the group better."


def latent_vote(situation: Situation) -> Outcome:
    round_, knowledge = situation.round, situation.knowledge
    if (model := knowledge.model) is None:
        raise RoundError.at(["method"], NO_MODEL)

    @cache
    def column(item: str) -> int | None:
        return model.column(item, round_.items.get(item, knowledge.item(item)))

    plain = average(situation.beliefs.stars, situation)
    ranking = situation.rank(plain.scores)
    known = {at: found for at in ranking if (found := column(situation.options[at])) is not None}
    if len(known) < 2:
        return plain
    answered = np.asarray(situation.beliefs.answered.any(axis=0))
    learned = model.score(situation.members, _habits(situation, column, model), [*known.values()])
    by_model = iter(np.array([*known])[np.argsort(-learned, kind="stable")])
    order = [next(by_model) if at in known else at for at in ranking if at in known or answered[at]]
    scores = np.zeros(len(situation.options))
    scores[order] = np.arange(len(order), 0, -1)
    return Outcome(scores, REASON if order[0] in known else UNMET)


def _habits(situation: Situation, column: Lookup, model: LatentModel) -> Habits:
    """What is known of the participants, this round's answers included."""
    round_, knowledge = situation.round, situation.knowledge
    ratings, trusts = dict(knowledge.ratings), dict(knowledge.trusts)
    beliefs = situation.beliefs
    for id_, stars, answered in zip(beliefs.members, beliefs.stars, beliefs.answered, strict=True):
        member = round_.members[id_]
        answers = {round_.options[at]: float(stars[at]) for at in np.flatnonzero(answered)}
        ratings[id_] = {**knowledge.history(id_), **answers}
        trusts[id_] = {**trusts.get(id_, {}), **member.trusts}
    past, items = knowledge.past_of(round_), len(model.contents.items)
    return Habits.of(situation.members, ratings, trusts, past, column, items)
