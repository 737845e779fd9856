"""What a tick, a blank, a rating and a veto mean."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator
from pydantic_core import PydanticCustomError

from engine.schema import DISLIKED, HIGHEST, LIKED, LOWEST, NEUTRAL, Model, Stars

Mark = Literal["veto", "rating", "tick", "blank"]
Cell = TypeVar("Cell")


def _one_or_several(ticks: Any, check: ValidatorFunctionWrapHandler) -> Any:
    try:
        return check(ticks)
    except ValidationError:
        raise PydanticCustomError("ticks", "expected an option or a list of options") from None


class Ballot(Model):
    """The fields in which an answer is given."""

    favourite: Annotated[str | tuple[str, ...] | None, WrapValidator(_one_or_several)] = None
    """One tick or several."""
    shown: tuple[str, ...] | None = None
    """The options that they saw when ticking. By default, all but those added late."""
    ratings: dict[str, Stars] = Field(default_factory=dict)
    vetoes: tuple[str, ...] = ()
    reasons: dict[str, str] = Field(default_factory=dict)
    """For an option, the id of the reason that they gave."""
    named: bool = False
    """Whether it was given openly, and so may be quoted. A veto never may."""

    @property
    def ticks(self) -> tuple[str, ...]:
        """Including those that a rating or a veto overrides."""
        return (self.favourite,) if isinstance(self.favourite, str) else tuple(self.favourite or ())


class Answer(Ballot):
    """All that one member said in one round.

    A tick is "glad of it". A blank is "less than those": it is an option that was shown and not
    ticked by someone who ticked another. Neither is a number of stars. A rating overrides a tick
    or a blank, and a veto overrides everything.
    """

    @property
    def is_empty(self) -> bool:
        return not (self.ticks or self.ratings or self.vetoes)

    def mark(self, option: str) -> Mark | None:
        """What counts as their answer about an option, or None if they gave none."""
        if option in self.vetoes:
            return "veto"
        if option in self.ratings:
            return "rating"
        if self.favourite is None:
            return None
        if option in (ticks := self.ticks):
            return "tick"
        if ticks and (self.shown is None or option in self.shown):
            return "blank"
        return None

    def marks(self, options: Sequence[str]) -> dict[str, Mark]:
        """`mark` for each of these options that has one."""
        rated: dict[str, Mark] = dict.fromkeys(self.ratings, "rating")
        marks = self._overlay(options, "blank", "tick", rated, "veto")
        return {option: marks[option] for option in options if option in marks}

    def row(
        self, options: Sequence[str], *, none: float, blank: float, tick: float, veto: float
    ) -> list[float]:
        """For each option its rating, or else the number given here for its mark."""
        numbers = self.numbers(options, blank=blank, tick=tick, veto=veto)
        return list(map(numbers.get, options, repeat(none)))

    def numbers(
        self, options: Sequence[str], *, blank: float, tick: float, veto: float
    ) -> Mapping[str, float]:
        """The same for only those that have a mark. Some may since have left `options`."""
        return self._overlay(options, blank, tick, self.ratings, veto)

    def _overlay(
        self, options: Sequence[str], blank: Cell, tick: Cell, rated: Mapping[str, Cell], veto: Cell
    ) -> Mapping[str, Cell]:
        """The order of `mark`, for many options at once."""
        if ticks := self.ticks:
            cells = dict.fromkeys(options if self.shown is None else self.shown, blank)
            for option in ticks:
                cells[option] = tick
            cells.update(rated)
            rated = cells
        return {**rated, **dict.fromkeys(self.vetoes, veto)} if self.vetoes else rated

    def without_vetoes(self) -> Self:
        """What is left for others to see, if it was given openly."""
        return self.model_copy(update={"vetoes": ()}) if self.vetoes else self

    def stars(self, option: str) -> float | None:
        """The rating that counts. Nothing else may be quoted as stars."""
        return None if option in self.vetoes else self.ratings.get(option)

    def likes(self, option: str) -> bool:
        """Whether they ticked it, or answered *Like it* or better."""
        stars = self.ratings.get(option)
        return (stars >= LIKED if stars else option in self.ticks) and option not in self.vetoes

    def dislikes(self, option: str) -> bool:
        """Whether they vetoed it, or answered *Rather not* or worse. A blank says no such thing."""
        return option in self.vetoes or self.ratings.get(option, NEUTRAL) <= DISLIKED

    def prefers(self, one: str, other: str) -> bool:
        """Whether what they said puts one option above the other, however it is read."""
        return self._range(one)[0] > self._range(other)[1]

    def moved(self, option: str, before: Self, *, up: bool) -> bool:
        """Whether this answer puts an option clearly higher, or lower, than an earlier one did."""
        higher, lower = (self, before) if up else (before, self)
        return higher._range(option)[0] > lower._range(option)[1]

    def wanted(self, options: Iterable[str]) -> list[str]:
        """Those of these options that they like, and put below no other of them."""
        liked = {option: self._range(option) for option in options if self.likes(option)}
        best = max((low for low, _ in liked.values()), default=LIKED)
        return [option for option, (_, high) in liked.items() if high >= best]

    def _range(self, option: str) -> tuple[float, float]:
        """Where an answer stands among the member's others."""
        match self.mark(option):
            case "veto":
                return 0, 0
            case "rating":
                return self.ratings[option], self.ratings[option]
            case "tick":
                return LIKED, HIGHEST
            case "blank":
                return LOWEST, NEUTRAL
        return LOWEST, HIGHEST
