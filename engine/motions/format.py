"""A motion in the `decide` format."""

from collections.abc import Collection
from typing import Literal, Self

from pydantic import Field, model_validator

from engine.errors import RoundError
from engine.round import Case, check_cases, check_distinct, check_known, check_sizes
from engine.schema import Model, Stars

MOTION = "motion"
"""What a case is for or against, where there are no options."""

Position = Literal["agree", "disagree", "abstain", "block"]
Rule = Literal["majority", "two-thirds", "consent"]


class JudgedCase(Case):
    """A case, with what those who were dealt it made of it."""

    disagreed: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()
    earlier: bool = False
    """Whether it was made before the motion was amended."""

    @property
    def judges(self) -> tuple[str, ...]:
        return self.agreed + self.disagreed + self.passed


class Motion(Model):
    """A question of yes or no or, with `options`, of which one if any."""

    motion: str = Field(min_length=1)
    rule: Rule = "majority"
    quorum: int = Field(default=1, ge=0)
    secret: bool = False
    positions: dict[str, Position] = {}
    first_positions: dict[str, Position] = {}
    """How members voted before they heard the cases."""
    blocks: dict[str, str] = {}
    """Each blocker's reason."""
    cases: tuple[JudgedCase, ...] = ()
    options: tuple[str, ...] = ()
    ratings: dict[str, dict[str, Stars]] = {}
    """By member and option. They take the place of `positions`."""
    ruled_out: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    """Members whose ratings are secret, although the motion is not."""
    names: dict[str, str] = {}
    """What to call members. Their id by default."""
    titles: dict[str, str] = {}
    """The same for options."""

    @property
    def voters(self) -> Collection[str]:
        return self.ratings if self.options else self.positions

    @property
    def subjects(self) -> tuple[str, ...]:
        """What a case can be about, besides another case."""
        return self.options or (MOTION,)

    def name(self, member: str) -> str:
        return self.names.get(member, member)

    def title(self, option: str) -> str:
        return self.titles.get(option, option)

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_sizes(len(self.subjects), len(self.voters), len(self.cases))
        _check_votes(self)
        check_cases(self.cases, self.subjects)
        for index, case in enumerate(self.cases):
            if len(set(case.judges)) < len(case.judges):
                twice = next(each for each in case.judges if case.judges.count(each) > 1)
                raise RoundError.at(["cases", index], f"{twice!r} judges this case twice")
        return self


def _check_votes(motion: Motion) -> None:
    if motion.options and (motion.positions or motion.rule != "majority"):
        raise RoundError.at(["options"], "these take ratings, and no positions or rule")
    if motion.ratings and not motion.options:
        raise RoundError.at(["ratings"], "give the options that they are of")
    check_distinct(motion.options, "options")
    options = set(motion.options)
    check_known(motion.ruled_out, options, "option", "ruled_out")
    check_known(motion.hidden, motion.ratings, "rater", "hidden")
    check_known(motion.first_positions, motion.positions, "voter", "first_positions")
    for member, stars in motion.ratings.items():
        check_known(stars, options, "option", "ratings", member)
    for member in motion.blocks:
        if motion.positions.get(member) != "block":
            raise RoundError.at(["blocks", member], "this member's position is not block")
