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
    xp = Graphs(device)
    if not xp.backend.uses_jax:
        raise QuotexError("This checks the JAX path. Give DEVICE=gpu, or DEVICE=jax-cpu for a trial without a GPU.")
    weights, examples = synthetic.problem(settings, words)
    trainer, gaps = Trainer(xp, settings, weights, examples, 0), {}
    for task in TASKS:
        # The interpreter runs each operation in NumPy, and so on the CPU.
        found, expected = (
            _gradients(g, settings, weights, task, trainer.batch(task, 0))
            for g in (xp, Graphs(device, interpreted=True))
        )
        gaps[task] = max(float(abs(a - b).max() / abs(b).max()) for a, b in zip(found, expected, strict=True))
    numbers = itertools.count()
    contestants: dict[str, Callable[[], object]] = {"ours": lambda: trainer.round(next(numbers))}
    if device == "gpu" and find_spec("torch"):
        from experiments.bench import pytorch

        if pytorch.torch.cuda.is_available():
            peer = pytorch.Network(settings, weights, "cuda")
            contestants["cudnn"] = lambda: [
                peer.step(t, *drawn(t, examples[t], settings, 0, next(numbers))) for t in TASKS
            ]
    timing.interleaved(contestants, repeats=1, calls=2)  # JAX compiles on the first call
    seconds = timing.interleaved(contestants, repeats=5, calls=10 if device == "gpu" else 1)
    stored = [variable.container.storage[0] for variable in trainer.variables.values()]
    places = sorted({next(iter(array.devices())).platform if hasattr(array, "devices") else "host" for array in stored})
    return {
        "passed": max(gaps.values()) < TOLERANCE and places == ["gpu" if device == "gpu" else "cpu"],
        "backend": xp.backend.title,
        "largest_relative_gap": gaps,
        "arrays_live_on": places,
        "round_seconds": seconds,
        "round_vs_cudnn": round(seconds["ours"].median / seconds["cudnn"].median, 2) if "cudnn" in seconds else None,
    }


def _gradients(
    xp: Graphs, settings: Settings, weights: dict[str, np.ndarray], task: str, batch: Batch
) -> list[np.ndarray]:
    """The loss, and then its gradient for each weight."""
    variables, inputs = xp.shared(network.used_by(task, weights)), xp.inputs(batch)
    entropy, penalty = network.losses(xp, variables, task, inputs, settings)
    return xp.function(inputs, [entropy, *xp.gradients(entropy + penalty, variables).values()])(batch)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="gpu")
    device = parser.parse_args().device
    record = check(device, Settings.load()) | provenance()
    # Only a run on a real GPU is a result.
    path = (paths.checkout() / "results" if device == "gpu" else paths.build()) / "gpu-check.json"
    write_json(path, "GPU check", record)
    print(path.read_text(encoding="utf-8"), f"Wrote {path}", sep="")
    return int(not record["passed"])


if __name__ == "__main__":
    sys.exit(exit_status(main))
