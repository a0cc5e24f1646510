"""Train the joint network: first on a teacher's labels if there are any, and then on the given ones."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from quotex.document import Document, Span
from quotex.joint import network
from quotex.joint.model import Model
from quotex.joint.recipe import Recipe
from quotex.joint.train import batches
from quotex.joint.train.batches import Part
from quotex.joint.train.data import TrainingData, example
from quotex.nn.checkpoints import Progress, finite
from quotex.nn.graphs import Batch, Graphs, values
from quotex.nn.optimisers import adam
from quotex.support.errors import QuotexError
from quotex.support.storage import rounded

_MASK_POOL = 1 << 23
_WARM_UP = 0.03  # of training


class Trainer:
    epsilon = 1e-12  # Adam's

    def __init__(self, xp: Graphs, model: Model, recipe: Recipe) -> None:
        self.xp = xp
        self.model = model
        self.recipe = recipe
        self.weights = xp.shared(model.weights)
        self.variables = dict(self.weights)
        # Drawing fresh masks would cost as much as the step itself, so each is a random slice of one pool.
        keep = 1 - recipe.dropout
        self.pool = ((np.random.default_rng(0).random(_MASK_POOL) < keep) / keep).astype(np.float32)
        self.step = self._compile()

    def batch(self, parts: Sequence[Part], rate: float, chance: np.random.Generator) -> Batch:
        """All that a step reads: the parts, dropout masks and the rate."""
        batch = batches.training_batch(parts, self.model.reader.unknown, self.recipe.word_dropout, chance)
        tokens = len(batch["vectors"])
        weights = self.model.weights
        widths = [len(weights[f"forward{depth}.W"]) for depth in range(network.DEPTH)] + [len(weights["tags.W"])]
        batch |= {f"mask{depth}": self._mask((tokens, width), chance) for depth, width in enumerate(widths)}
        if "encoded" in batch:
            batch["encoded"] *= self._mask(batch["encoded"].shape, chance)
        if "link.spans" in batch:
            # The link would otherwise learn the training documents' states by heart, and neglect its features.
            is_kept = chance.random((len(batch["link.spans"]) // 2, 1)) >= self.recipe.dropout
            batch["link.mask"] = self._mask((len(is_kept), 2 * widths[-1]), chance) * is_kept
        return batch | {"rate": np.array(rate, np.float32)}

    def _mask(self, shape: tuple[int, ...], chance: np.random.Generator) -> np.ndarray:
        start = chance.integers(_MASK_POOL - np.prod(shape))
        return self.pool[start : start + np.prod(shape)].reshape(shape)

    def _compile(self) -> Callable[[Batch], list[np.ndarray]]:
        encoded = np.zeros((1, len(self.model.weights["encoder.W"]))) if self.model.reads_encoder else None
        blank = example(self.model, self.model.aligned(Document("", text=".")), encoded)
        inputs = self.xp.inputs(self.batch([(blank, Span(0, 1))], 0, np.random.default_rng(0)))
        trained = {name: weight for name, weight in self.weights.items() if name not in network.FROZEN}
        loss = network.loss(self.xp, self.weights, inputs)
        updates, state = adam(self.xp, trained, self.xp.gradients(loss, trained), inputs["rate"], self.epsilon)
        self.variables |= state
        self.xp.fold_products = False  # Adam uses each gradient twice, and would compute it twice
        return self.xp.function(inputs, [loss], updates, "the joint network")


def fit(
    xp: Graphs, course: TrainingData, score: Callable[[Model], dict[str, float]], checkpoint: Path | None = None
) -> tuple[Model, list[dict[str, float]]]:
    """The model of the epoch with the highest mean of `score`, and the learning curve. It goes on from `checkpoint`."""
    if xp.plain:
        raise QuotexError("The joint network has batches of changing shape, so it trains on the CPU. Use DEVICE=cpu.")
    progress = run_epochs(Trainer(xp, course.model, course.recipe), course, score, checkpoint)
    return replace(course.model, weights=rounded(progress.best)), progress.curve


def run_epochs(
    trainer: Trainer, course: TrainingData, score: Callable[[Model], dict[str, float]], checkpoint: Path | None
) -> Progress:
    """Train and score each epoch that `checkpoint` lacks. The trainer is left with the last one's weights."""
    progress = Progress(trainer.variables, checkpoint)
    edges = np.cumsum([0, *map(len, course.epochs)]) / sum(map(len, course.epochs))
    for epoch in range(len(progress.curve), len(course.epochs)):
        groups = course.batches(epoch)
        chance = np.random.default_rng([course.seed, epoch, 1])
        done = np.linspace(edges[epoch], edges[epoch + 1], len(groups), endpoint=False)
        rates = course.recipe.rate * np.minimum(done / _WARM_UP + 0.01, np.minimum(1, 1.5 * (1 - done)))
        steps = tqdm(groups, f"Epoch {epoch + 1} of {len(course.epochs)}", unit="batch", disable=None, leave=False)
        losses = [
            finite(trainer.step(trainer.batch(parts, rate, chance))[0], f"in epoch {epoch + 1}")
            for parts, rate in zip(steps, rates, strict=True)
        ]
        del groups, steps  # the next epoch's would otherwise share the memory with these
        scores = score(replace(course.model, weights=rounded(values(trainer.weights))))
        point = {"epoch": epoch + 1, "loss": float(np.mean(losses)), "score": float(np.mean([*scores.values()]))}
        progress.record(point | scores, trainer.weights)
        print(", ".join(f"{name} {value:.4g}" for name, value in progress.curve[-1].items()), flush=True)
    return progress
