"""Real Polis conversations, and forty of their people voting on a motion."""

import csv
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from benchmarks.data import DATA

NAMES = ("brexit", "farmland", "housing", "income")
PEOPLE, SMALLER_CAMP = 40, (10, 20)


@dataclass(frozen=True)
class Conversation:
    """Statements, and what each person of two camps made of them."""

    texts: list[str]
    camps: NDArray[np.int64]
    votes: NDArray[np.int64]
    """By person and statement: 1 is agree, −1 disagree and 0 pass."""

    @classmethod
    def read(cls, name: str) -> Self:
        with (DATA / "polis" / f"{name}-cases.csv").open(encoding="utf-8") as file:
            texts = {row["case"]: row["text"] for row in csv.DictReader(file)}
        with (DATA / "polis" / f"{name}-votes.csv").open(encoding="utf-8") as file:
            header, *rows = csv.reader(file)
        table = np.array(rows, np.int64)
        return cls([texts[id_] for id_ in header[1:]], table[:, 0], table[:, 1:])

    def sample(self, random: np.random.Generator) -> Self:
        """Forty people, in the order in which they vote."""
        few, many = sorted((np.flatnonzero(self.camps == camp) for camp in (0, 1)), key=len)
        size = min(int(random.integers(SMALLER_CAMP[0], SMALLER_CAMP[1] + 1)), len(few))
        drawn = [*random.choice(few, size, False), *random.choice(many, PEOPLE - size, False)]
        rows = random.permutation(drawn)
        return type(self)(self.texts, self.camps[rows], self.votes[rows])

    def worth(self) -> NDArray[np.float64]:
        """The share that agrees with each statement in the camp that likes it less."""
        return np.asarray(np.min([(self.votes[self.camps == c] == 1).mean(0) for c in (0, 1)], 0))
