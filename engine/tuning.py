"""The constants of the ledger, of trust and of the debate, in one place."""

from dataclasses import dataclass

CROWD = 4
"""The fewest members whose private answers may be pooled into something that others see."""


@dataclass(frozen=True)
class Tuning:
    """docs/how-it-decides.md gives the formula in which each of these stands."""

    credit_cap: float = 1.8
    even_within: float = 0.05
    apparent_kept: float = 0.75
    openness_scale: float = 0.15
    openness_floor: float = 0.3
    habit_kept: float = 0.75
    habit_allowed: float = 0.5
    tick_habit_allowed: float = 0.3
    tick_habit_slope: float = 3.5
    mixed_habit_slope: float = 12
    decoy_discount: float = 0.5
    unrated_hope: float = 0.75
    mood_kept: float = 0.8
    mood_per_star: float = 0.125
    mood_cap: float = 0.15
    correction_cap: float = 0.3
    correction_kept: float = 0.98
    style_offset: float = 0.2
    purse_start: float = 0.2
    purse_income: float = 0.125
    tilts: tuple[float, ...] = (1.5, 0.75, 0.375)
    guess_caution: float = 0.25
    satisfaction_kept: float = 0.5

    default_trust: float = 0.5
    declared_share: float = 0.9
    agreement_weight: float = 2
    company_weight: float = 0.5
    suggestion_weight: float = 2
    half_confident_at: float = 5

    cycles: int = 3
    leaders: int = 3
    least_similar: float = 0.4
    passed_on: int = 10
    heeded: int = 3
    least_concern: float = 0.6
    answer_as_rating: float = 0.85
    case_doubt: float = 0.4


TUNING = Tuning()
