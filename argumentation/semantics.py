"""Gradual semantics: how strong each argument is once all have acted on each other."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from argumentation.graph import Floats, Graph, Indices

TOLERANCE = 1e-10
MAX_STEPS = 50_000
FIRST_STEP = 0.2
LEAST_STEP = 0.005
PATIENCE = 50


class NoEquilibrium(ArithmeticError):
    """The strengths in a cyclic graph keep moving."""


@dataclass(frozen=True)
class Semantics:
    """Each argument sums the pressure of its attackers and of its supporters, and responds."""

    pressure: Callable[[Floats], Floats]
    pull: Callable[[Floats, Floats], Floats]
    """From the sums of attack and of support to a pull from −1 (towards 0) to 1 (towards 1)."""

    def respond(self, base: Floats, attack: Floats, support: Floats) -> Floats:
        pull = self.pull(attack, support)
        return base + np.where(pull > 0, 1 - base, base) * pull


def _energy_pull(attack: Floats, support: Floats) -> Floats:
    energy = support - attack
    return energy * np.abs(energy) / (1 + energy**2)


def _log_survival(strength: Floats) -> Floats:
    """Turns DF-QuAD's products into sums."""
    return np.asarray(np.log((1 - strength).clip(1e-300)))


QUADRATIC_ENERGY = Semantics(np.asarray, _energy_pull)
"""Potyka 2018."""
DF_QUAD = Semantics(_log_survival, lambda attack, support: np.exp(attack) - np.exp(support))
"""Rago, Toni, Aurisicchio and Baroni 2016."""


def strengths(graph: Graph, semantics: Semantics = QUADRATIC_ENERGY) -> Floats:
    """Exact for an acyclic graph; for a cyclic one, the equilibrium reached from the bases."""
    sources = np.concatenate([graph.attacks[:, 0], graph.supports[:, 0]])
    # An argument has two slots: one sums its attacks, the other its supports.
    slots = np.concatenate([2 * graph.attacks[:, 1], 2 * graph.supports[:, 1] + 1])
    layered = _by_layers(graph.base, sources, slots, semantics)
    return _by_iteration(graph.base, sources, slots, semantics) if layered is None else layered


def _by_layers(
    base: Floats, sources: Indices, slots: Indices, semantics: Semantics
) -> Floats | None:
    """Kahn's algorithm, a whole layer at a time. None if a cycle stops it."""
    slots = slots[sources.argsort()]
    fan_out = np.bincount(sources, minlength=len(base))
    ends = fan_out.cumsum()
    waiting = np.bincount(slots >> 1, minlength=len(base))
    strength, sums = base.astype(float), np.zeros(2 * len(base))
    layer, edges_left = (waiting == 0).nonzero()[0], len(slots)
    while layer.size and edges_left:
        counts = fan_out[layer]
        starts = (ends[layer] - counts.cumsum()).repeat(counts)
        reached = slots[starts + np.arange(len(starts))]
        edges_left -= len(reached)
        np.add.at(sums, reached, semantics.pressure(strength[layer]).repeat(counts))
        targets = reached >> 1
        np.subtract.at(waiting, targets, 1)
        ready = targets[waiting[targets] == 0]
        ready.sort()
        layer = np.concatenate([ready[:1], ready[1:][ready[1:] != ready[:-1]]])
        strength[layer] = semantics.respond(base[layer], *sums.reshape(-1, 2).take(layer, 0).T)
    return None if edges_left else strength


def _by_iteration(base: Floats, sources: Indices, slots: Indices, semantics: Semantics) -> Floats:
    """Damped iteration, since the plain kind oscillates. The step halves when progress stalls."""
    strength, step = base.astype(float), FIRST_STEP
    earlier = lately = np.inf
    for count in range(MAX_STEPS):
        pressures = semantics.pressure(strength)[sources]
        sums = np.bincount(slots, pressures, 2 * len(base)).astype(float, copy=False)
        drift = semantics.respond(base, sums[::2], sums[1::2]) - strength
        if (residual := np.abs(drift).max()) < TOLERANCE:
            return strength
        if count % PATIENCE == 0:
            if count and lately > 0.9 * earlier:
                step = max(step / 2, LEAST_STEP)
            earlier, lately = lately, 0
        lately = max(lately, residual)
        strength += step * drift
    raise NoEquilibrium(f"The strengths did not settle in {MAX_STEPS:,} steps.")
