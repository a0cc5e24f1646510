"""`make gpu-check`: hold the JAX path against the CPU, on random examples. It needs PyTensor, JAX and NumPy alone."""

import argparse
import itertools
import sys
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import numpy as np

from experiments.bench import timing
from experiments.runs.records import provenance
from experiments.thesis import synthetic
from quotex.nn.graphs import Batch, Graphs
from quotex.support import paths
from quotex.support.errors import QuotexError, exit_status
from quotex.support.settings import TASKS, Settings
from quotex.support.storage import write_json
from quotex.thesis import network
from quotex.thesis.examples import drawn
from quotex.thesis.trainer import Trainer

TOLERANCE = 2e-3  # relative to an array's largest value


def check(device: str, settings: Settings, words: int = 30_000) -> dict[str, Any]:
    """Whether the device's gradients match the CPU's, and its time for a round. `words` sizes the dictionary."""
    xp = Graphs(device)
    if not xp.backend.uses_jax:
        raise QuotexError("This checks the JAX path. Give DEVICE=gpu, or DEVICE=jax-cpu for a trial without a GPU.")
    weights, examples = synthetic.problem(settings, words)
    trainer = Trainer(xp, settings, weights, examples, 0)
    gaps = {}
    for task in TASKS:
        batch = trainer.batch(task, 0)
        found = _gradients(xp, settings, weights, task, batch)
        # The interpreter runs each operation in NumPy, and so on the CPU.
        expected = _gradients(Graphs(device, interpreted=True), settings, weights, task, batch)
        gaps[task] = max(map(_relative_gap, found, expected))
    numbers = itertools.count()
    contestants: dict[str, Callable[[], object]] = {"ours": lambda: trainer.round(next(numbers))}
    if device == "gpu" and find_spec("torch"):
        from experiments.bench import pytorch

        if pytorch.torch.cuda.is_available():
            peer = pytorch.Network(settings, weights, "cuda")
            contestants["cudnn"] = lambda: [
                peer.step(task, *drawn(task, examples[task], settings, 0, next(numbers))) for task in TASKS
            ]
    timing.interleaved(contestants, repeats=1, calls=2)  # JAX compiles on the first call
    seconds = timing.interleaved(contestants, repeats=5, calls=10 if device == "gpu" else 1)
    places = sorted({_place(variable) for variable in trainer.variables.values()})
    return {
        "passed": max(gaps.values()) < TOLERANCE and places == ["gpu" if device == "gpu" else "cpu"],
        "backend": xp.backend.title,
        "largest_relative_gap": gaps,
        "arrays_live_on": places,
        "round_seconds": seconds,
        "round_vs_cudnn": round(seconds["ours"].median / seconds["cudnn"].median, 2) if "cudnn" in seconds else None,
    }


def _relative_gap(found: np.ndarray, expected: np.ndarray) -> float:
    return float(abs(found - expected).max() / abs(expected).max())


def _place(variable: Any) -> str:
    """The kind of device that holds a shared variable's array."""
    array = variable.container.storage[0]
    return next(iter(array.devices())).platform if hasattr(array, "devices") else "host"


def _gradients(
    xp: Graphs, settings: Settings, weights: dict[str, np.ndarray], task: str, batch: Batch
) -> list[np.ndarray]:
    """The loss, and then its gradient for each weight."""
    variables = xp.shared(network.used_by(task, weights))
    inputs = xp.inputs(batch)
    entropy, penalty = network.losses(xp, variables, task, inputs, settings)
    gradients = xp.gradients(entropy + penalty, variables)
    return xp.function(inputs, [entropy, *gradients.values()])(batch)


def main() -> int:
    """Run the check, write its record, and return the exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="gpu")
    device = parser.parse_args().device
    record = check(device, Settings.load()) | provenance()
    # Only a run on a real GPU is a result.
    path = (paths.checkout() / "results" if device == "gpu" else paths.build()) / "gpu-check.json"
    write_json(path, "GPU check", record)
    print(path.read_text(encoding="utf-8"), f"Wrote {path}", sep="")
    return 0 if record["passed"] else 1


if __name__ == "__main__":
    sys.exit(exit_status(main))
