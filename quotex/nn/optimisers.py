"""Update rules, as graphs. Each returns its updates, and the state that a checkpoint must keep."""

import numpy as np

from quotex.nn.arrays import Tensor, Tensors
from quotex.nn.graphs import Graphs, Updates, values


def adadelta(
    xp: Graphs, weights: Tensors, gradients: Tensors, rate: float, rho: float, epsilon: float
) -> tuple[Updates, dict[str, Tensor]]:
    """Zeiler (2012), algorithm 1. It has no rate; the thesis gives one, and here it multiplies the step.

    G = ρ G + (1 - ρ) g²;  Δ = g √((D + ε) / (G + ε));  D = ρ D + (1 - ρ) Δ²;  θ = θ - rate Δ

    `rho` is the share of each running mean that a step keeps. `epsilon` sets the size of the first steps.
    """
    state = _zeros(xp, weights, "gradient", "step")
    keep, mix, small, scale = np.array([rho, 1 - rho, epsilon, rate], np.float32)
    updates = []
    for name, weight in weights.items():
        gradient = gradients[name]
        past_gradients = state[f"gradient/{name}"]
        past_steps = state[f"step/{name}"]
        squares = keep * past_gradients + mix * gradient**2
        step = gradient * xp.library.sqrt((past_steps + small) / (squares + small))
        updates.append((past_gradients, squares))
        updates.append((past_steps, keep * past_steps + mix * step**2))
        updates.append((weight, weight - scale * step))
    return updates, state


def adam(
    xp: Graphs, weights: Tensors, gradients: Tensors, rate: Tensor, epsilon: float = 1e-12
) -> tuple[Updates, dict[str, Tensor]]:
    """Kingma and Ba (2015), with β = (0.9, 0.99). There is no bias correction: the caller warms the rate up instead.

    m = β₁ m + (1 - β₁) g;  v = β₂ v + (1 - β₂) g²;  θ = θ - rate m / √(v + ε)

    `rate` is a symbolic scalar, so that it can change from step to step. A gradient well under √`epsilon` takes a
    step in proportion to its size, and not a full one.
    """
    state = _zeros(xp, weights, "mean", "square")
    first, second, small = np.array([0.9, 0.99, epsilon], np.float32)
    updates = []
    for name, weight in weights.items():
        mean = first * state[f"mean/{name}"] + (np.float32(1) - first) * gradients[name]
        # The constant keeps the squares of rarely used rows from decaying into slow denormal numbers.
        square = second * state[f"square/{name}"] + (np.float32(1) - second) * (gradients[name] ** 2 + small)
        updates.append((state[f"mean/{name}"], mean))
        updates.append((state[f"square/{name}"], square))
        updates.append((weight, weight - rate * mean / xp.library.sqrt(square)))
    return updates, state


def _zeros(xp: Graphs, weights: Tensors, *kinds: str) -> dict[str, Tensor]:
    arrays = values(weights)
    return xp.shared({f"{kind}/{name}": np.zeros_like(array) for kind in kinds for name, array in arrays.items()})
