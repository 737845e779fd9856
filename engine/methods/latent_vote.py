"""A learned vote: GroupSA (Guo et al. 2020; recalled). The network is in `engine.latent`.

Options that the model never met keep the places that `average` gives them, and the model orders
the others among the remaining places.
"""

from functools import cache

import numpy as np

from engine.errors import RoundError
from engine.latent.habits import Habits
from engine.methods.average import average
from engine.methods.contract import Outcome
from engine.situation import Situation

NO_MODEL = (
    "latent-vote needs a model; install 'palaver-bot[learn]', make one with `palaver train`, "
    "and name it with --model or, for the bot, PALAVER_MODEL"
)
REASON = "A model of what groups like this one choose puts {winner} first among those it knows."


def latent_vote(situation: Situation) -> Outcome:
    round_, knowledge = situation.round, situation.knowledge
    if (model := knowledge.model) is None:
        raise RoundError.at(["method"], NO_MODEL)

    @cache
    def column(item: str) -> int | None:
        return model.column(item, round_.items.get(item, knowledge.item(item)).name or item)

    plain = average(situation.beliefs.stars, situation)
    order = np.array(situation.rank(plain.scores))
    known = {
        place: found
        for place, option in enumerate(order)
        if (found := column(situation.options[option])) is not None
    }
    if len(known) < 2:
        return plain
    ratings, trusts = dict(knowledge.ratings), dict(knowledge.trusts)
    for id_, member in round_.members.items():
        answers = {option: stars for option in round_.options if (stars := member.answer(option))}
        ratings[id_] = {**knowledge.history(id_), **answers}
        trusts[id_] = {**trusts.get(id_, {}), **member.trusts}
    items = len(model.contents.items)
    habits = Habits.of(situation.members, ratings, trusts, knowledge.past, column, items)
    learned = model.score(situation.members, habits, list(known.values()))
    places = list(known)
    order[places] = order[places][np.argsort(-learned, kind="stable")]
    scores = np.zeros(len(situation.options))
    scores[order] = np.arange(len(order), 0, -1)
    return Outcome(scores, REASON if 0 in known else plain.reason)
