"""Fit the network with JAX: BPR loss, on members' likes first and then on groups' picks."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import Any

import numpy as np

from engine.knowledge import Knowledge
from engine.latent import network
from engine.latent.habits import Habits, embed
from engine.latent.lessons import Batch, Lessons
from engine.latent.model import Contents, LatentModel, ModelError
from engine.latent.network import WIDTH, Array, Weights
from engine.taste.ratings import number

RATE, DECAY, DROPOUT = 0.01, 1.0, 0.5
SLOW = dict.fromkeys(("query", "key", "value", "inner", "outer", "channels", "anyone"), 0.2)
"""Weights that every example shares learn more slowly than an item's own."""


def train(
    knowledge: Knowledge,
    *,
    seed: int = 0,
    social_mask: bool = True,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> LatentModel:
    """Learn from ratings, trust and past picks. Without the mask, all members hear each other."""
    past = [earlier for earlier in knowledge.past if earlier.members]
    members = number(chain(knowledge.ratings, knowledge.trusts, *(each.members for each in past)))
    items = number(chain(*knowledge.ratings.values(), *(each.picks for each in past)))
    habits = Habits.of(
        list(members), knowledge.ratings, knowledge.trusts, past, items.get, len(items)
    )
    if len(items) < 2 or not habits.likes.nnz + habits.picks.nnz:
        raise ModelError(
            "there is nothing to learn from; give ratings of at least two items, some of 4 or "
            "more, or past groups and their picks"
        )
    fans, liked = habits.likes.nonzero()
    groups = [
        np.unique([members[id_] for id_ in each.members]) for each in past for _ in each.picks
    ]
    picked = np.array([items[pick] for each in past for pick in each.picks])
    stages = [
        Lessons(habits, list(fans[:, None]), liked, social_mask, alone=True, epochs=1, batch=512),
        Lessons(habits, groups, picked, social_mask, alone=False, epochs=12, batch=128),
    ]
    weights = _fit([stage for stage in stages if stage.groups], len(items), seed, progress)
    contents = Contents(
        members=tuple(members),
        items=tuple(items),
        titles=tuple(knowledge.item(id_).name or id_ for id_ in items),
        social_mask=social_mask,
    )
    return LatentModel(contents, weights, habits.tastes(weights["items"]))


def _fit(
    stages: Sequence[Lessons], items: int, seed: int, progress: Callable[[int, int], object]
) -> Weights:
    gradient, adam = _compile()
    random = np.random.default_rng(seed)
    weights = _start(items, random)
    done, total = 0, sum(stage.steps for stage in stages)
    for stage in stages:
        moments = [{name: np.zeros_like(each) for name, each in weights.items()}] * 2
        for step in range(stage.steps):
            slopes = _slopes(gradient, weights, stage, random)
            rate = RATE * (1 - step / stage.steps)
            weights, moments = adam(weights, slopes, moments, step + 1, rate)
            progress(done := done + 1, total)
    return {name: np.asarray(each) for name, each in weights.items()}


def _start(items: int, random: np.random.Generator) -> Weights:
    """Begin near a model that scores an item by its likeness to the members' earlier picks."""
    spread = {"items": 0.03, "value": 0.01, "outer": 0.01}
    spread |= dict.fromkeys(("query", "key", "inner"), WIDTH**-0.5)
    centre: dict[str, Any] = {"channels": [[0.1], [1], [0.1]], "enthusiasm": 0.3, "scale": 1}
    return {
        name: random.normal(centre.get(name, 0), spread.get(name, 0), shape).astype(np.float32)
        for name, shape in network.shapes(items).items()
    }


def _slopes(
    gradient: Any, weights: Weights, lessons: Lessons, random: np.random.Generator
) -> Weights:
    """One batch's gradient. The sparse first layer is SciPy's, being far quicker on a CPU."""
    bags, batch = lessons.draw(random)
    size = len(batch.chosen)
    tastes = embed(bags, np.asarray(weights["items"])).reshape(size, -1, network.CHANNELS, WIDTH)
    kept = (random.random((size, 1, 1, WIDTH)) > DROPOUT) / np.float32(1 - DROPOUT)
    slopes, of_tastes = gradient(weights, tastes * kept, batch)
    of_bags = np.moveaxis(np.asarray(of_tastes) * kept, 2, 0).reshape(-1, WIDTH)
    return {**slopes, "items": np.asarray(slopes["items"]) + bags.T @ of_bags}


@cache
def _compile() -> tuple[Any, Any]:
    try:
        import jax
    except ImportError:
        raise ModelError(
            "training needs JAX; install it with: pip install 'palaver-bot[learn]'"
        ) from None
    return jax.jit(jax.grad(_loss, argnums=(0, 1))), jax.jit(_adam)


def _loss(weights: Weights, tastes: Array, batch: Batch) -> Array:
    """Bayesian personalised ranking: −log σ(chosen − rival)."""
    votes = network.vote(weights, tastes, batch.hears)
    chosen = network.score(weights, votes, batch.present, batch.chosen[:, None])
    rivals = network.score(weights, votes, batch.present, batch.rivals[None])
    losses = tastes.__array_namespace__().logaddexp(0, rivals - chosen)
    return (losses * (batch.rivals != batch.chosen[:, None])).mean()


def _adam(
    weights: Weights, slopes: Weights, moments: list[Weights], step: int, rate: float
) -> tuple[Weights, list[Weights]]:
    """Adam with decoupled weight decay, which spares the two scalars."""
    moved, first, second = {}, {}, {}
    for name, weight in weights.items():
        first[name] = 0.9 * moments[0][name] + 0.1 * slopes[name]
        second[name] = 0.999 * moments[1][name] + 0.001 * slopes[name] ** 2
        push = first[name] / (1 - 0.9**step) / ((second[name] / (1 - 0.999**step)) ** 0.5 + 1e-8)
        moved[name] = weight - rate * (
            SLOW.get(name, 1) * push + DECAY * bool(weight.ndim) * weight
        )
    return moved, [first, second]
