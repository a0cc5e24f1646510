"""Multitask training (§4.7): round robin over the tasks, with early stopping."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from tqdm import tqdm

from quotex.errors import QuotexError
from quotex.nn.checkpoints import Progress, finite
from quotex.nn.graphs import Batch, Graphs
from quotex.nn.optimisers import adadelta
from quotex.scoring import count_sets, percent
from quotex.storage import rounded
from quotex.thesis import network
from quotex.thesis.examples import Examples, batch, training_batch
from quotex.thesis.model import Model


class Trainer:
    """A model's weights on a device, with a compiled step and a compiled forward pass for each task."""

    def __init__(self, xp: Graphs, model: Model, examples: Mapping[str, Examples], seed: int) -> None:
        self.settings, self.examples, self.seed = model.settings, examples, seed
        self.tasks = self.settings.training.tasks
        self.skip_repeats = not xp.plain
        if xp.plain and self.settings.windows.lstm_over_sentence:
            raise QuotexError("windows.lstm_over_sentence needs batches of changing shape. Use DEVICE=cpu.")
        self.weights = xp.shared(model.weights)
        self.variables = dict(self.weights)
        self.steps: dict[str, Callable[[Batch], list[np.ndarray]]] = {}
        self.forward: dict[str, Callable[[Batch], list[np.ndarray]]] = {}
        for task in self.tasks:
            require(examples, task, "training")
            self._compile(xp, task)

    def _compile(self, xp: Graphs, task: str) -> None:
        inputs, chosen = xp.inputs(self.batch(task, 0)), self.settings.task(task)
        entropy, penalty = network.losses(xp, self.weights, task, inputs, self.settings)
        used = network.used_by(task, self.weights)
        gradients = xp.gradients(entropy + penalty, used)
        updates, state = adadelta(xp, used, gradients, chosen.rate, chosen.rho, chosen.epsilon)
        self.variables |= {f"{task}/{name}": variable for name, variable in state.items()}
        self.steps[task] = xp.function(inputs, [entropy], updates, f"the {task} task")
        del inputs["targets"]
        self.forward[task] = xp.function(
            inputs, [network.log_probabilities(xp, self.weights, task, inputs, self.settings)]
        )

    def batch(self, task: str, round_number: int) -> Batch:
        return training_batch(task, self.examples[task], self.settings, self.seed, round_number, self.skip_repeats)

    def round(self, number: int) -> list[float]:
        """One step of each task. Returns their cross-entropies."""
        return [finite(self.steps[t](self.batch(t, number))[0], f"in round {number}, task {t}") for t in self.tasks]

    def classes(self, task: str, windows: np.ndarray) -> np.ndarray:
        """The last batch is filled up with repeats, because JAX compiles for one shape."""
        size = self.settings.task(task).batch_size
        rows = np.arange(len(windows) + -len(windows) % size).clip(max=len(windows) - 1).reshape(-1, size)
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
    if not len(examples[task].labels):
        raise QuotexError(f"The {role} documents give no example of the {task} task. Add some with direct quotations.")


def fit(
    xp: Graphs,
    model: Model,
    training: Mapping[str, Examples],
    development: Mapping[str, Examples],
    seed: int,
    checkpoint: Path | None = None,
) -> tuple[Model, list[dict[str, float]]]:
    """The model whose mean development score was highest, and the learning curve. It goes on from `checkpoint`."""
    schedule = model.settings.training
    for task in schedule.tasks:
        require(development, task, "development")
    trainer = Trainer(xp, model, training, seed)
    progress = Progress(trainer.variables, checkpoint)
    done = int(progress.curve[-1]["round"]) if progress.curve else 0
    with tqdm(total=schedule.max_rounds, initial=done, desc="Training", unit="round", disable=None) as bar:
        while done < schedule.max_rounds and progress.checks_since_best < schedule.patience:
            losses = []
            for number in range(done, min(done + schedule.check_every, schedule.max_rounds)):
                losses.append(trainer.round(number))
                bar.update()
            done += len(losses)
            scores = {task: trainer.score(task, development[task]) for task in trainer.tasks}
            point = {"round": done, "score": sum(scores.values()) / len(scores), **scores}
            point |= {f"{task} loss": float(x) for task, x in zip(trainer.tasks, np.mean(losses, axis=0), strict=True)}
            progress.record(point, trainer.weights)
            bar.set_postfix({task: f"{score:.1f}" for task, score in scores.items()})
    return replace(model, weights=rounded(progress.best)), progress.curve
