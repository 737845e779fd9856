"""GroupSA's forward pass (Guo et al. 2020; recalled), for NumPy and JAX arrays alike."""

from collections.abc import Mapping
from typing import Any

Array = Any
"""From NumPy when deciding and from JAX when training."""
Weights = Mapping[str, Array]

WIDTH = 64
CHANNELS = 3
"""A member is told by what they like, what their groups picked, and what their friends like."""
HIDDEN = -1e9


def shapes(items: int) -> dict[str, tuple[int, ...]]:
    square = dict.fromkeys(("query", "key", "value", "inner", "outer"), (WIDTH, WIDTH))
    return square | {
        "items": (items, WIDTH),
        "popularity": (items,),
        "channels": (CHANNELS, WIDTH),
        "anyone": (WIDTH,),
        "authority": (WIDTH,),
        "enthusiasm": (),
        "scale": (),
    }


def vote(weights: Weights, tastes: Array, hears: Array) -> Array:
    """Let each member attend to those whom they hear: self-attention, then feed-forward.

    `tastes` is groups × members × channels × width, and `hears` groups × members × members.
    """
    xp = tastes.__array_namespace__()
    x = (tastes * weights["channels"]).sum(axis=2) + weights["anyone"]
    affinity = (x @ weights["query"]) @ (x @ weights["key"]).mT / WIDTH**0.5
    x = _normalise(x + _softmax(xp.where(hears, affinity, HIDDEN), axis=2) @ x @ weights["value"])
    return _normalise(x + xp.maximum(x @ weights["inner"], 0) @ weights["outer"])


def score(weights: Weights, votes: Array, present: Array, items: Array) -> Array:
    """Pool the members' votes, by attention that depends on the item: groups × candidates.

    `items` holds each group's candidates, or one row of them for all groups.
    """
    xp = votes.__array_namespace__()
    appeal = votes @ weights["items"][items].mT
    voice = weights["enthusiasm"] * appeal + (votes @ weights["authority"])[..., None]
    say = _softmax(xp.where(present[..., None], voice, HIDDEN), axis=1)
    return weights["scale"] * (say * appeal).sum(axis=1) + weights["popularity"][items]


def _softmax(x: Array, axis: int) -> Array:
    raised = x.__array_namespace__().exp(x - x.max(axis=axis, keepdims=True))
    return raised / raised.sum(axis=axis, keepdims=True)


def _normalise(x: Array) -> Array:
    x = x - x.mean(axis=-1, keepdims=True)
    return x / ((x * x).mean(axis=-1, keepdims=True) + 1e-3) ** 0.5
