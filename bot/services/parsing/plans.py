"""Telling options that are dates, amounts or plain answers from those that are titles."""

import re
from collections.abc import Sequence

from bot.services.parsing import times
from config.kinds import Kind

PLAN, PROPOSAL = "plan", "proposal"

_SAMPLE = 7
_NUMBER = r"\d[\d.,' ]*k?(?: ?(?:[-–]|to) ?\d[\d.,' ]*k?)?"
_MONEY = r"[€$£¥₹]|eur(?:os?)?|usd|gbp|chf|dollars?|pounds?|bucks|quid|kr|zł"
_UNIT = r"%|percent|people|guests|players|seats|minutes|mins?|hours?|hrs?|days?|weeks?|nights?"
_AMOUNT = re.compile(
    rf"(?:(?:up to|under|over|about|around|max\.?|[<>~]) ?)?"
    rf"(?:(?:{_MONEY}) ?{_NUMBER}|{_NUMBER} ?(?:{_MONEY}|{_UNIT}))\+?"
    r"(?: ?(?:each|pp|(?:per|a|/) ?\w+))?"
)
_ANSWERS = {"yes", "no", "maybe", "for", "against", "agree", "disagree", "abstain", "👍", "👎"}


def kind_of(labels: Sequence[str], usual: Kind, locale: str) -> str | None:
    """The kind that these options call for, if they are plainly not of the channel's usual one."""
    sample = [label.casefold().strip(" .!") for label in labels[:_SAMPLE]]
    if usual.pros_and_cons or len(sample) < 2:
        return None
    if 2 * sum(label in _ANSWERS for label in sample) > len(sample):
        return PROPOSAL
    # Where titles have years, they are often numbers too: 300, 1917.
    counts = "year" not in usual.facts and all(re.fullmatch(_NUMBER, each) for each in sample)
    plans = sum(bool(_AMOUNT.fullmatch(each)) or times.is_time(each, locale) for each in sample)
    return PLAN if counts or 2 * plans > len(sample) else None
