"""The debate, weighed."""

from dataclasses import dataclass

from argumentation.graph import Floats
from engine.situation import Situation
from engine.social.turns import Say, weigh


@dataclass(frozen=True, eq=False)
class Debate:
    """How the debate came out."""

    stars: Floats
    say: Say
    scores: Floats


def weigh_up(situation: Situation) -> Debate:
    stars = situation.beliefs.stars
    say = weigh(situation, stars)
    return Debate(stars, say, say.weights @ stars)
