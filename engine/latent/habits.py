"""What the model is told of members: their likes, their groups' picks and their friends."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self, TypeAlias

import numpy as np
import scipy

from engine.latent.network import CHANNELS, WIDTH, Array
from engine.round import PastRound
from engine.taste.ratings import LIKED, Scores, number

FRIEND_ABOVE = 0.5

Counts: TypeAlias = "scipy.sparse.csr_array"
Lookup = Callable[[str], int | None]


@dataclass(frozen=True, eq=False)
class Habits:
    """Sparse counts with one row a member. The first three have one column an item."""

    likes: Counts
    picks: Counts
    friends_like: Counts
    ties: Counts
    """Members by members: whether either calls the other a friend."""

    @classmethod
    def of(
        cls,
        members: Sequence[str],
        ratings: Scores,
        trusts: Scores,
        past: Iterable[PastRound],
        column: Lookup,
        items: int,
    ) -> Self:
        """Count the items to which `column` gives a place among `items` columns."""

        def likes(people: Iterable[str]) -> Counts:
            rated = (ratings.get(id_, {}).items() for id_ in people)
            return _count([[i for i, stars in r if stars >= LIKED] for r in rated], column, items)

        rows = {id_: row for row, id_ in enumerate(members)}
        picks = defaultdict[str, list[str]](list)
        for earlier in past:
            for id_ in rows.keys() & earlier.members:
                picks[id_] += earlier.picks
        friends = [
            [friend for friend, trust in trusts.get(id_, {}).items() if trust > FRIEND_ABOVE]
            for id_ in members
        ]
        circle = number(chain.from_iterable(friends))
        ties = _count(friends, rows.get, len(rows))
        return cls(
            likes(members),
            _count([picks[id_] for id_ in members], column, items),
            _count(friends, circle.get, len(circle)) @ _unit(likes(circle)),
            ties + ties.T,
        )

    def bags(self, rows: Array, less_likes: Array = 0, less_picks: Array = 0) -> Counts:
        """These members' channels, one below another, each row of length 1 or empty."""
        likes, picks = self.likes[rows] - less_likes, self.picks[rows] - less_picks
        return _unit(scipy.sparse.vstack([likes, picks, self.friends_like[rows]], format="csr"))

    def tastes(self, embeddings: Array) -> Array:
        """Members × channels × width."""
        return embed(self.bags(np.arange(self.likes.shape[0])), embeddings)

    def hears(self, groups: Array) -> Array:
        """For rows of members, who hears whom: themselves and their friends."""
        listeners, speakers = np.broadcast_arrays(groups[:, :, None], groups[:, None, :])
        tied = self.ties[listeners.ravel(), speakers.ravel()].reshape(listeners.shape)
        return (tied > 0) | np.eye(groups.shape[1], dtype=bool)


def embed(bags: Counts, embeddings: Array) -> Array:
    return (bags @ embeddings).reshape(CHANNELS, -1, WIDTH).swapaxes(0, 1)


def _count(lists: Sequence[Sequence[str]], column: Lookup, width: int) -> Counts:
    cells = [(row, column(id_)) for row, ids in enumerate(lists) for id_ in ids]
    rows, columns = np.array([c for c in cells if c[1] is not None], np.intp).reshape(-1, 2).T
    return scipy.sparse.csr_array(
        (np.ones(len(rows), np.float32), (rows, columns)), (len(lists), width)
    )


def _unit(counts: Array) -> Counts:
    lengths = np.sqrt((counts * counts).sum(axis=1)).clip(1e-6)
    return scipy.sparse.csr_array(scipy.sparse.diags_array(1 / lengths) @ counts)
