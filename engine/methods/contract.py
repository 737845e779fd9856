"""What a method is: a function from a situation to scores.

`decide` does the rest: ruling out, beliefs, ties, further picks, the ledger and the public view.
"""

from collections.abc import Callable
from dataclasses import dataclass

from argumentation.graph import Floats
from engine.debate.weighing import Debate
from engine.situation import Situation


@dataclass(frozen=True, eq=False)
class Outcome:
    """A method's answer for one pick."""

    scores: Floats
    """One for each of the round's options, on any scale. The highest allowed one wins."""
    reason: str = ""
    """A fixed public sentence that is true of the method, with `{winner}` as its only blank.

    It is never built from members' data, so it cannot give any away.
    """
    debate: Debate | None = None
    """The argument graph whose strengths are the scores, if there is one."""


@dataclass(frozen=True)
class Method:
    """A line of the registry."""

    choose: Callable[[Situation], Outcome]
    keeps_ledger: bool = False
    """Whether its picks are written in the ledger, for it to read in later rounds."""


Aggregator = Callable[[Floats, Situation], Outcome]
"""Turns stars, members by options, into the group's scores."""
