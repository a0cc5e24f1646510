"""Multitask training (§4.7): round robin over the tasks, with early stopping."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from quotex.nn.checkpoints import Progress
from quotex.nn.graphs import Graphs
from quotex.support.storage import rounded
from quotex.thesis.examples import Examples
from quotex.thesis.model import Model
from quotex.thesis.trainer import Trainer, require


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
    trainer = Trainer(xp, model.settings, model.weights, training, seed)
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
            for task, loss in zip(trainer.tasks, np.mean(losses, axis=0), strict=True):
                point[f"{task} loss"] = float(loss)
            progress.record(point, trainer.weights)
            bar.set_postfix({task: f"{score:.1f}" for task, score in scores.items()})
    return replace(model, weights=rounded(progress.best)), progress.curve
