"""The compiled steps of multitask training (§4.7)."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from quotex.nn.checkpoints import finite
from quotex.nn.graphs import Batch, Graphs
from quotex.nn.optimisers import adadelta
from quotex.scoring import count_sets, percent
from quotex.support.errors import QuotexError
from quotex.support.settings import Settings
from quotex.thesis import network
from quotex.thesis.examples import CLASSES, Examples, batch, drawn


class Trainer:
    """Weights on a device, with a compiled step and a compiled forward pass for each task."""

    def __init__(
        self,
        xp: Graphs,
        settings: Settings,
        weights: Mapping[str, np.ndarray],
        examples: Mapping[str, Examples],
        seed: int,
    ) -> None:
        self.settings = settings
        self.examples = examples
        self.seed = seed
        self.tasks = self.settings.training.tasks
        self.skip_repeats = not xp.plain
        if xp.plain and self.settings.windows.lstm_over_sentence:
            raise QuotexError("windows.lstm_over_sentence needs batches of changing shape. Use DEVICE=cpu.")
        self.weights = xp.shared(weights)
        self.variables = dict(self.weights)
        self.steps: dict[str, Callable[[Batch], list[np.ndarray]]] = {}
        self.forward: dict[str, Callable[[Batch], list[np.ndarray]]] = {}
        for task in self.tasks:
            require(examples, task, "training")
            self._compile(xp, task)

    def _compile(self, xp: Graphs, task: str) -> None:
        inputs = xp.inputs(self.batch(task, 0))
        chosen = self.settings.task(task)
        entropy, penalty = network.losses(xp, self.weights, task, inputs, self.settings)
        used = network.used_by(task, self.weights)
        gradients = xp.gradients(entropy + penalty, used)
        updates, state = adadelta(xp, used, gradients, chosen.rate, chosen.rho, chosen.epsilon)
        self.variables |= {f"{task}/{name}": variable for name, variable in state.items()}
        self.steps[task] = xp.function(inputs, [entropy], updates, f"the {task} task")
        del inputs["targets"]
        scores = network.log_probabilities(xp, self.weights, task, inputs, self.settings)
        self.forward[task] = xp.function(inputs, [scores])

    def batch(self, task: str, round_number: int) -> Batch:
        """The inputs and targets of a task's step in one round."""
        windows, labels = drawn(task, self.examples[task], self.settings, self.seed, round_number)
        targets = np.eye(CLASSES[task], dtype=np.float32)[labels]
        return batch(task, windows, self.settings, self.skip_repeats) | {"targets": targets}

    def round(self, number: int) -> list[float]:
        """One step of each task. Returns their cross-entropies."""
        entropies = []
        for task in self.tasks:
            entropy = self.steps[task](self.batch(task, number))[0]
            entropies.append(finite(entropy, f"in round {number}, task {task}"))
        return entropies

    def classes(self, task: str, windows: np.ndarray) -> np.ndarray:
        """Each example's likeliest class. Repeats fill up the last batch, because JAX compiles for one shape."""
        size = self.settings.task(task).batch_size
        filling = -len(windows) % size
        rows = np.arange(len(windows) + filling).clip(max=len(windows) - 1).reshape(-1, size)
        inputs = partial(batch, task, settings=self.settings, skip_repeats=self.skip_repeats)
        scores = [self.forward[task](inputs(windows[part]))[0] for part in rows]
        return np.concatenate(scores).argmax(axis=1)[: len(windows)]

    def score(self, task: str, examples: Examples) -> float:
        """Accuracy for attribution, and F1 for the other two (§5.2)."""
        found = self.classes(task, examples.windows)
        if task == "attribution":
            return percent(int((found == examples.labels).sum()), len(found))
        return count_sets(np.flatnonzero(examples.labels), np.flatnonzero(found)).f1


def require(examples: Mapping[str, Examples], task: str, role: str) -> None:
    """Refuse documents that give a task no example. `role` names them in the message."""
    if not len(examples[task].labels):
        raise QuotexError(f"The {role} documents give no example of the {task} task. Add some with direct quotations.")
