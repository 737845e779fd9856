"""Small rounds, and a model whose weights are set by hand so that it needs no training."""

from dataclasses import replace

import numpy as np

from engine import Knowledge, Round, decide
from engine.latent import network
from engine.latent.model import Contents, LatentModel

OPTIONS = "ABCDE"


def tiny_model():
    """B and Ronin point one way and A the other. It remembers that Di picks like Ronin."""
    weights = {name: np.zeros(shape, np.float32) for name, shape in network.shapes(4).items()}
    weights["items"][:, :2] = [[-1, 1], [1, -1], [0, 0], [1, -1]]
    weights["channels"] += 1
    weights["scale"] += 1
    tastes = np.zeros((1, network.CHANNELS, network.WIDTH), np.float32)
    tastes[0, 1] = weights["items"][3]
    contents = Contents(
        members=("di",),
        items=("A", "B", "C", "ronin"),
        titles=("Annie", "Bullitt", "Cars", "Ronin"),
        social_mask=True,
    )
    return LatentModel(contents, weights, tastes)


def round_with(method, stars, members=None, **fields):
    """`stars` holds each member's ratings of A, B and so on, with None for a blank."""
    options = tuple(OPTIONS[: len(next(iter(stars.values())))])
    people = {
        id_: {"ratings": {o: s for o, s in zip(options, row, strict=True) if s}}
        | (members or {}).get(id_, {})
        for id_, row in stars.items()
    }
    return Round.model_validate({"options": options, "members": people, "method": method} | fields)


def verdict_on(round_):
    return decide(round_, replace(Knowledge.of(round_), model=tiny_model()))


def ranking(*args, **fields):
    return "".join(verdict_on(round_with(*args, **fields)).ranking)
