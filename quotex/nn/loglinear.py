"""A log-linear choice among options with named features: small enough to fit on a few hundred examples."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from operator import mul

import numpy as np

Option = Mapping[str, float]


def scores(weights: Mapping[str, float], options: Sequence[Option]) -> list[float]:
    """Each option's weighted sum. A feature that has no weight counts for nothing."""
    return [sum(map(mul, map(weights.get, option, repeat(0.0)), option.values())) for option in options]


def fit(examples: Sequence[tuple[Sequence[Option], int]], penalty: float = 1.0) -> dict[str, float]:
    """The likeliest weights under an L2 penalty. An example is its options, and the number of the right one."""
    from scipy.optimize import minimize

    names = sorted({name for options, _ in examples for option in options for name in option})
    if not names:
        return {}
    table = np.array([[option.get(name, 0.0) for name in names] for options, _ in examples for option in options])
    sizes = [len(options) for options, _ in examples]
    starts = np.cumsum([0, *sizes[:-1]])
    right = starts + [answer for _, answer in examples]

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        raw = table @ weights
        logs = raw - np.repeat(np.logaddexp.reduceat(raw, starts), sizes)
        gradient = np.exp(logs) @ table - table[right].sum(axis=0) + penalty * weights
        return -logs[right].sum() + penalty / 2 * weights @ weights, gradient

    found = minimize(objective, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, found.round(3).tolist(), strict=True))
