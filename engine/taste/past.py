"""What answers in earlier rounds say of each member's taste. The formulas are ours."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Self

import numpy as np

from engine.answer import Answer
from engine.round import Item, PastRound
from engine.schema import NEUTRAL
from engine.taste import ticks
from engine.taste.lazy import lazy
from engine.taste.ratings import Flags, Floats, Indices, locate, number
from engine.taste.ticks import STARS, TYPICAL_TASTE, WISH_BY_TASTE, highest, moments, normalised

KEPT = 0.97
"""The share of an answer's weight that outlasts each further round."""
MOST_ROUNDS, MOST_ANSWERS, MOST_OTHER_ITEMS = 60, 250_000, 100
"""How far back memory goes: in rounds, in members times options, and in items not on offer."""
SLIP = 0.01
"""The chance that an answer had nothing to do with taste."""
IMAGINARY_ITEMS = 4
"""How many items of typical taste stand in each member's own distribution of tastes."""
IMAGINARY_LOOKALIKES = 1.5
USUAL_AGREEMENT, IMAGINARY_OVERLAP = 0.25, 20
"""How alike two members' tastes are taken to be, and how many shared items that is worth."""

Facts = Callable[[str], Item]


def recent(
    past: Sequence[PastRound], room: int = MOST_ANSWERS
) -> Iterator[tuple[int, float, PastRound]]:
    """The rounds that are remembered, latest first: their place, their weight and the round."""
    for age, earlier in enumerate(islice(reversed(past), MOST_ROUNDS)):
        if room <= 0:
            return
        room -= len(earlier.options) * len(earlier.members)
        if earlier.answers:
            yield len(past) - 1 - age, KEPT**age, earlier


@dataclass(frozen=True, eq=False)
class PastAnswers:
    """Arrays of members by items. The items are those asked about, and then others."""

    items: list[str]
    asked: int
    likelihood: Floats
    """How well each taste explains the member's answers about the item."""
    habit: Floats
    """For each member, the log odds that they tap only their best."""
    usual: Floats
    """For each member, how common each taste is."""
    met: Flags
    """Whether the member ever answered about the item."""

    @classmethod
    def of(
        cls,
        past: Sequence[PastRound],
        members: Sequence[str],
        asked: Sequence[str],
        *,
        openly: bool,
    ) -> Self | None:
        """None if nothing is remembered. `openly` keeps to what the whole group saw."""
        rounds = [(weight, earlier) for _, weight, earlier in recent(past)]
        offered = dict.fromkeys(chain(asked, *(earlier.options for _, earlier in rounds)))
        items = list(islice(offered, len(asked) + MOST_OTHER_ITEMS))
        if (table := _Table.of(rounds, members, items, openly=openly)) is None:
            return None
        tapping = table.weights * ticks.tapping(table.ticks)
        habit = np.bincount(table.rows, tapping, len(members)).astype(float)
        logs = table.log_likelihood(habit, len(members), len(items))
        likelihood = np.exp(logs - highest(logs))
        met = logs[..., 0] != 0
        usual = TYPICAL_TASTE[None]
        for _ in range(3):  # Expectation maximisation
            shares = met[:, None] / (usual[:, None] @ likelihood.swapaxes(1, 2))
            usual = normalised(
                usual * (shares @ likelihood)[:, 0] + IMAGINARY_ITEMS * TYPICAL_TASTE
            )
        return cls(items, len(asked), likelihood, habit, usual, met)

    @lazy
    def surprise(self) -> Floats:
        """The stars by which the item suits the member better than their usual."""
        return np.asarray((self._moments[0] - moments(self.usual)[0][:, None]) * self.met)

    @lazy
    def certainty(self) -> Floats:
        """From 0 for an item that they never answered about, to 1."""
        # An answer that splits the distribution in two leaves its variance high.
        narrowed = 1 - self._moments[1] / moments(self.usual)[1][:, None]
        return np.asarray(narrowed.clip(0.2) * self.met)

    @lazy
    def _moments(self) -> tuple[Floats, Floats]:
        return moments(self.likelihood * self.usual[:, None])

    def update(self, taste: Floats, granted: Floats) -> Floats:
        """Distributions of taste for the items asked about, once these answers are counted.

        As far as a wish has just been `granted`, remembering it adds nothing. A dislike stands.
        """
        leaning = self.usual / TYPICAL_TASTE
        after = normalised(taste * leaning[:, None] * self.likelihood[:, : self.asked])
        if not granted.any():
            return after
        spent = granted * ((after - taste) @ STARS > 0)
        return np.asarray(after + spent[..., None] * (taste - after))

    def from_same_items(self, stars: Floats, granted: Floats) -> Floats:
        """The stars that each member's answers about the items themselves add to these guesses."""
        taste = ticks.distribution(stars, ticks.SPREAD)
        return np.asarray((self.update(taste, granted) - taste) @ STARS)

    def from_lookalikes(self, facts: Facts) -> Floats:
        """The stars that each member's answers about items with the same tags add."""
        asked = [facts(id_) for id_ in self.items[: self.asked]]
        if not any(item.tags for item in asked):
            return np.zeros((len(self.habit), self.asked))
        known = np.flatnonzero(self.certainty.any(axis=0))
        alike = shared_tags([facts(self.items[at]) for at in known.tolist()], asked)
        alike *= known[:, None] != np.arange(self.asked)
        weight = self.certainty[:, known] @ alike + IMAGINARY_LOOKALIKES
        return np.asarray(self.surprise[:, known] @ alike / weight)

    def from_others(self, trusted: Floats) -> Floats:
        """The stars that others' answers add, as far as each member has agreed with them.

        `trusted` is how far the row trusts the column above or below the default.
        """
        surprise, certainty = self.surprise, self.certainty
        lengths = np.linalg.norm(surprise, axis=1).clip(1e-9)
        overlap = certainty @ certainty.T
        agreement = overlap * (surprise @ surprise.T) / np.outer(lengths, lengths)
        agreement += IMAGINARY_OVERLAP * (USUAL_AGREEMENT + trusted)
        agreement /= overlap + IMAGINARY_OVERLAP
        np.fill_diagonal(agreement, 0)
        weight = np.abs(agreement) @ certainty[:, : self.asked] + 1
        return np.asarray(agreement @ surprise[:, : self.asked] / weight)


def shared_tags(rows: Sequence[Item], columns: Sequence[Item]) -> Floats:
    """The cosine of their tags. Unlike `similarity`, it owes nothing to anyone's ratings."""
    tags = [{tag.casefold() for tag in item.tags} for item in (*rows, *columns)]
    numbers = number(set[str]().union(*tags[: len(rows)]) & set[str]().union(*tags[len(rows) :]))
    profiles = np.zeros((len(tags), len(numbers) + 1), np.float32)
    counts = np.array([len(each) for each in tags], np.intp)
    owners = np.arange(len(tags)).repeat(counts)
    profiles[owners, locate(chain.from_iterable(tags), numbers)] = counts[owners] ** -0.5
    return (profiles[: len(rows), :-1] @ profiles[len(rows) :, :-1].T).astype(float)


@dataclass(frozen=True, eq=False)
class _Table:
    """Each remembered answer, and then each thing that it said of an option."""

    rows: Indices
    weights: Floats
    ticks: Floats
    shown: Floats
    answers: Indices
    columns: Indices
    codes: Floats

    @classmethod
    def of(
        cls,
        rounds: Sequence[tuple[float, PastRound]],
        members: Sequence[str],
        items: Sequence[str],
        *,
        openly: bool,
    ) -> Self | None:
        rows = {id_: row for row, id_ in enumerate(members)}
        places = {id_: place for place, id_ in enumerate(items)}
        heads, said = list[float](), []
        for age, (weight, earlier) in enumerate(rounds):
            options = earlier.options
            for id_ in sorted(earlier.answers.keys() & rows.keys()):
                answer = earlier.answers[id_]
                if not openly:
                    said.append(_with_feedback(answer, earlier, earlier.feedback.get(id_)))
                elif answer.named:
                    said.append(ticks.coded(answer.without_vetoes(), options))
                else:
                    continue
                counts = len(set(answer.ticks)), len(answer.shown or options)
                heads += rows[id_], age, weight, *counts
        if not any(said):
            return None
        row, held_in, weights, ticked, shown = np.array(heads).reshape(len(said), -1).T
        answers, columns, codes = ticks.flattened(said, places)
        # An option that was shown may have been removed before its round closed.
        offered = np.zeros((len(rounds), len(items)), bool)
        menus = [dict.fromkeys(earlier.options, 1) for _, earlier in rounds]
        offered[ticks.flattened(menus, places)[:2]] = True
        kept = offered[held_in.astype(int)[answers], columns]
        return cls(
            row.astype(int), weights, ticked, shown, answers[kept], columns[kept], codes[kept]
        )

    def log_likelihood(self, habit: Floats, members: int, items: int) -> Floats:
        """Each thing said is an answer's blank, its tick, or one of a few ratings."""
        marks = ticks.likelihoods(self.ticks, self.shown, habit[self.rows])
        wishes = (marks / highest(marks)).reshape(-1, len(STARS))
        said = 2 * self.answers + (self.codes == ticks.TICK)
        if (rated := self.codes > 0).any():
            stars = np.unique(self.codes[rated])
            said[rated] = len(wishes) + stars.searchsorted(self.codes[rated])
            wishes = np.concatenate([wishes, (1 - np.abs(stars[:, None] - STARS)).clip(0)])
        logs = np.log(WISH_BY_TASTE @ wishes.T + SLIP).take(said, 1) * self.weights[self.answers]
        cells = self.rows[self.answers] * items + self.columns
        totals = np.array([np.bincount(cells, each, members * items) for each in logs], float)
        return totals.T.reshape(members, items, len(STARS))


def _with_feedback(answer: Answer, earlier: PastRound, felt: float | None) -> Mapping[str, float]:
    """How they found the pick stands in for any answer about it but a rating."""
    codes = ticks.coded(answer, earlier.options)
    if felt and earlier.picks and (code := codes.get(earlier.picks[-1], 0)) <= 0:
        return {**codes, earlier.picks[-1]: max(felt, NEUTRAL) if code == ticks.TICK else felt}
    return codes
