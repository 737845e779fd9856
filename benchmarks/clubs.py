"""A club whose members answer one after another, each with their own habit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from argumentation.graph import Floats
from engine import Item, Ledger, Member, PastRound, Reason, Round, choose, next_question
from engine.schema import LIKED
from engine.seasons import Season, ceiling
from engine.taste.ratings import Flags


def best(wishes: Floats) -> Flags:
    """Wishes come with a tiny lot added, so there is one best."""
    return np.asarray(wishes == wishes.max())


def glad(wishes: Floats) -> Flags:
    return (wishes >= LIKED) | best(wishes)


@dataclass(frozen=True)
class Habit:
    """How a member answers. Each function takes tonight's true wishes."""

    ticks: Callable[[Floats], Flags] | None = glad
    """None for someone who rates everything."""
    questions: int = 0
    rate: Callable[[Floats], Floats] = np.copy
    feedback: Callable[[Floats], Floats] | None = None
    """What they would say of each winner. By default, what they would have rated it."""
    silence: float = 0
    """The share of rounds that they leave to their proxy."""


ONE_TAP, TICKS, QUESTIONS, RATES = Habit(best), Habit(), Habit(questions=2), Habit(None)


@dataclass(frozen=True)
class Club:
    """A way to play a season."""

    habit: Habit
    first: Habit | None = None
    """The first member's, if it differs."""
    memory: bool = True
    rich: bool = False
    """Whether the purse is filled before each round."""
    in_order: bool = False
    """Whether members always answer in the same order."""
    trust: Callable[[Season], Floats] | None = None
    """What each member declares of each other."""
    items: Mapping[str, Item] = field(default_factory=dict)
    reasons: Mapping[str, Reason] = field(default_factory=dict)
    objects: Callable[[int, Sequence[str]], dict[str, str]] = lambda _row, _blanks: {}
    """The reasons that a member gives for their blanks."""
    watch: Callable[[Round], None] = lambda _round: None

    def __call__(self, season: Season) -> list[int]:
        """Each round's winning column."""
        random, size = np.random.default_rng(season.seed), season.stars.shape[1]
        habits = [self.first or self.habit, *[self.habit] * (size - 1)]
        ids = [str(row) for row in range(size)]
        trusts = np.zeros((size, 0)) if self.trust is None else self.trust(season)
        ledger, past, felt, winners = Ledger(), list[PastRound](), dict[str, float](), []
        for number, (stars, items) in enumerate(zip(season.stars, season.items, strict=True)):
            round_ = Round(
                options=tuple(map(str, items)),
                members={},
                items=dict(self.items),
                reasons=dict(self.reasons),
                seed=season.seed + number,
                ledger=ledger.model_copy(update={"purse": 1}) if self.rich else ledger,
            ).model_copy(update={"past": tuple(past) if self.memory else ()})
            lots, order = 1e-6 * random.random(stars.shape), random.permutation(size).tolist()
            silent = random.random(size) < np.array([habit.silence for habit in habits])
            for row in sorted(order) if self.in_order else order:
                member = Member(named=True, trusts=dict(zip(ids, trusts[row], strict=False)))
                round_ = _with(round_, ids[row], member)
                if not silent[row]:
                    round_ = self._answer(round_, row, habits[row], stars[row], lots[row])
            round_ = round_.model_copy(update={"feedback": felt})
            self.watch(round_)
            picks, ledger = choose(round_)
            winner = round_.options.index(picks[0])
            felt = {
                id_: float((habit.feedback or habit.rate)(wishes)[winner])
                for id_, habit, wishes in zip(ids, habits, stars, strict=True)
            }
            answers = {id_: round_.answer(id_) for id_ in ids}
            past.append(
                PastRound(
                    options=round_.options, answers=answers, picks=tuple(picks), feedback=felt
                )
            )
            winners.append(winner)
        return winners

    def _answer(self, round_: Round, row: int, habit: Habit, stars: Floats, lots: Floats) -> Round:
        id_, options = str(row), round_.options
        ratings = dict(zip(options, habit.rate(stars).tolist(), strict=True))
        member = round_.members[id_]
        if habit.ticks is None:
            return _with(round_, id_, member.model_copy(update={"ratings": ratings}))
        ticks = tuple(options[at] for at in np.flatnonzero(habit.ticks(stars + lots)))
        reasons = self.objects(row, [option for option in options if option not in ticks])
        member = member.model_copy(update={"favourite": ticks, "reasons": reasons})
        for _ in range(habit.questions):
            if asked := next_question(_with(round_, id_, member), id_):
                answered = member.ratings | {asked: ratings[asked]}
                member = member.model_copy(update={"ratings": answered})
        return _with(round_, id_, member)


def _with(round_: Round, id_: str, member: Member) -> Round:
    return round_.model_copy(update={"members": round_.members | {id_: member}})


Play = Callable[[Season], Sequence[int]]


def poll(ticks: Callable[[Floats], Flags]) -> Play:
    """The option with most ticks wins, and ties go by lot."""

    def play(season: Season) -> list[int]:
        lots = np.random.default_rng(season.seed).random
        wishes = season.stars + 1e-6 * lots(season.stars.shape)
        tallies = np.apply_along_axis(ticks, 2, wishes).sum(axis=1)
        return list(np.argmax(tallies + lots(tallies.shape), axis=1))

    return play


def recurring(season: Season, rounds: int = 20, options: int = 8, mood: float = 0.6) -> Season:
    """Draw rounds from one round's options, which then come round again in different moods."""
    random, [tastes] = np.random.default_rng(season.seed), season.stars
    items = np.array([random.permutation(tastes.shape[1])[:options] for _ in range(rounds)])
    stars = tastes[:, items].swapaxes(0, 1)
    stars = (stars + random.normal(0, mood, stars.shape)).round().clip(1, 5)
    return replace(season, stars=stars, items=items)


@dataclass(frozen=True, eq=False)
class Score:
    """One value a season."""

    mean: Floats
    shortfall: Floats
    first: Floats
    last: Floats

    @classmethod
    def of(cls, play: Play, seasons: Sequence[Season]) -> "Score":
        played = [season.satisfaction(play(season)) for season in seasons]
        return cls(
            np.array([each.mean() for each in played]),
            np.array([*map(ceiling, seasons)]) - [each.min() for each in played],
            np.array([each[0] for each in played]),
            np.array([each[-1] for each in played]),
        )

    def lead(self, other: "Score") -> float:
        """How many times smaller the shortfall is."""
        return float(other.shortfall.mean() / self.shortfall.mean())


def standard_error(values: Floats) -> float:
    return float(values.std(ddof=1) / len(values) ** 0.5)
