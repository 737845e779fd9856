"""The default method: the proxies argue, and the strongest option in their graph wins."""

from engine.debate.weighing import weigh_up
from engine.methods.contract import Outcome
from engine.situation import Situation


def deliberate(situation: Situation) -> Outcome:
    debate = weigh_up(situation)
    return Outcome(debate.scores, debate=debate)
