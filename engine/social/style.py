"""From answers about conflict to persuasiveness.

The coefficients are recalled from a third party's implementation of Quijano-Sánchez,
Recio-García and Díaz-Agudo's papers. The questions that lead to the answers are ours.
"""

from functools import cache

from engine.round import Style

NEUTRAL = 0.5

# What a (low, neutral, high) answer adds. Compromising adds nothing to either.
ASSERTIVENESS = {
    "competing": (-0.075, 0, 0.375),
    "collaborating": (-0.075, 0, 0.375),
    "avoiding": (0.075, 0, -0.375),
    "accommodating": (0, 0, -0.15),
}
COOPERATIVENESS = {
    "competing": (0, 0, -0.15),
    "collaborating": (-0.075, 0, 0.375),
    "avoiding": (0.075, 0, -0.375),
    "accommodating": (-0.075, 0, 0.375),
}


@cache
def persuasiveness(style: Style) -> float:
    """From 0 for someone who yields to 1 for someone who insists."""
    assertive, cooperative = (
        sum(adds[getattr(style, mode) + 1] for mode, adds in scale.items())
        for scale in (ASSERTIVENESS, COOPERATIVENESS)
    )
    return min(max(NEUTRAL + (assertive - cooperative) / 2, 0.0), 1.0)
