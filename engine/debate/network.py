"""The tree along which proxies talk."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self, TypeVar

import numpy as np

from argumentation.graph import Floats
from engine.debate.messages import Kind, Message

Content = TypeVar("Content")


@dataclass
class Network:
    """Carries messages between neighbours, and keeps the transcript."""

    root: int
    edges: list[tuple[int, int]]
    """Pairs of parent and child. A proxy appears as a child before it does as a parent."""
    transcript: list[Message] = field(default_factory=list)

    @classmethod
    def of(cls, trust: Floats, root: int = 0) -> Self:
        """The maximum spanning tree of mutual trust, by Prim's algorithm, ties by member id.

        It grows from the root, so the edges come out in the order in which messages go down.
        """
        mutual = trust + trust.T
        bond, parent = np.full(len(trust), -1.0), np.zeros(len(trust), int)
        edges, joined = [], root
        for _ in range(len(trust) - 1):
            mutual[:, joined] = bond[joined] = -1
            parent[mutual[joined] > bond] = joined
            np.maximum(bond, mutual[joined], out=bond)
            joined = int(bond.argmax())
            edges.append((int(parent[joined]), joined))
        return cls(root, edges)

    def tell(self, kind: Kind, content: Sequence[object]) -> None:
        """Pass something from the root down to everyone."""
        content = tuple(content)
        self.transcript += [Message(kind, parent, child, content) for parent, child in self.edges]

    def gather(self, kind: Kind, reply: Callable[[int], Iterable[Content]]) -> list[Content]:
        """Pass every proxy's reply up to the root, which gets them in order of member."""
        held = [[(proxy, tuple(reply(proxy)))] for proxy in range(len(self.edges) + 1)]
        for parent, child in reversed(self.edges):
            self.transcript.append(Message(kind, child, parent, tuple(held[child])))
            held[parent] += held[child]
        return [each for _, replies in sorted(held[self.root]) for each in replies]
