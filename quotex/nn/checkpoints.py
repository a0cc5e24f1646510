"""The state of a training run: its variables, its best weights so far, and its learning curve."""

import math
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from quotex.nn.arrays import Tensors
from quotex.nn.graphs import assign, values
from quotex.support.errors import QuotexError
from quotex.support.storage import read_arrays, write_arrays


@dataclass
class Progress:
    variables: Tensors  # all that a step changes: weights, and the optimiser's state
    path: Path | None
    curve: list[dict[str, float]] = field(default_factory=list)  # one point a check; the highest "score" is the best
    best: dict[str, np.ndarray] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.path and self.path.exists():
            header, arrays = read_arrays(self.path, "checkpoint", "Delete it to start this run again.")
            assign(self.variables, arrays)
            self.curve = header["curve"]
            self.best = {
                name.removeprefix("best/"): array for name, array in arrays.items() if name.startswith("best/")
            }

    @property
    def checks_since_best(self) -> int:
        """How many points follow the first one with the highest score."""
        if not self.curve:
            return 0
        best = int(np.argmax([point["score"] for point in self.curve]))
        return len(self.curve) - 1 - best

    def record(self, point: dict[str, float], weights: Tensors) -> None:
        """Add a point to the curve, keep the weights if it is the best, and write the checkpoint."""
        self.curve.append({name: round(value, 3) for name, value in point.items()})
        if self.checks_since_best == 0:
            self.best = values(weights)
        if self.path:
            arrays = values(self.variables) | {f"best/{name}": array for name, array in self.best.items()}
            write_arrays(self.path, "checkpoint", {"curve": self.curve}, arrays)


def finite(loss: np.ndarray, where: str) -> float:
    """The loss as a number. If it is infinite or NaN, an error says `where` that happened."""
    if not math.isfinite(loss):
        raise QuotexError(f"The loss is {loss} {where}. Lower the rate in the settings, and check the word vectors.")
    return float(loss)
