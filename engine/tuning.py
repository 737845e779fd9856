"""The constants of the ledger, of trust and of the debate, in one place."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    """docs/how-it-decides.md gives the formula in which each of these stands."""

    credit_cap: float = 1.8
    even_within: float = 0.1
    openness_scale: float = 0.3
    openness_floor: float = 0.3
    mood_kept: float = 0.8
    mood_per_star: float = 0.125
    mood_cap: float = 0.2
    style_offset: float = 0.3
    purse_start: float = 0.2
    purse_income: float = 0.125
    tilts: tuple[float, ...] = (1, 0.5, 0.25)
    satisfaction_kept: float = 0.5


TUNING = Tuning()
