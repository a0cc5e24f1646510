"""Train the joint network: first on a teacher's labels if there are any, and then on the given ones."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from quotex.document import Document, Span
from quotex.joint import network
from quotex.joint.model import Encode, Model
from quotex.joint.recipe import Recipe
from quotex.joint.train import augmentation, batches
from quotex.joint.train.batches import Example
from quotex.nn.checkpoints import Progress, finite
from quotex.nn.graphs import Batch, Graphs, values
from quotex.nn.optimisers import adam
from quotex.support.errors import QuotexError
from quotex.support.storage import rounded
from quotex.text.alignment import Aligned

_MASK_POOL = 1 << 22
_WARM_UP = 0.03  # of training


@dataclass(frozen=True)
class TrainingData:
    """The batches of each epoch. They depend on the seed and the epoch alone, so a resumed run sees the same ones."""

    model: Model
    labelled: Sequence[Document]
    taught: Sequence[Document]
    recipe: Recipe
    seed: int
    encode: Encode | None = None
    mentors: Sequence[Model] = ()  # trained models whose tags are imitated; they must have the same words

    @property
    def epochs(self) -> list[list[Document]]:
        """Taught epochs also have the labelled documents, so that both kinds of text stay familiar."""
        first = [[*self.taught, *self.labelled]] * (self.recipe.taught_epochs if self.taught else 0)
        return first + [list(self.labelled)] * self.recipe.epochs

    def batches(self, epoch: int) -> list[list[tuple[Example, Span]]]:
        chance = np.random.default_rng([self.seed, epoch])
        parts = [
            part for lesson in self._lessons(epoch) for part in batches.stretches(lesson, self.recipe.stretch, chance)
        ]
        groups: list[list[tuple[Example, Span]]] = []
        room = 0
        for number in chance.permutation(len(parts)):
            if room <= 0:
                groups.append([])
                room = self.recipe.batch_tokens
            groups[-1].append(parts[number])
            room -= parts[number][1].end - parts[number][1].start
        return groups

    def _lessons(self, epoch: int) -> Iterator[Example]:
        chance = random.Random(f"{self.seed} {epoch}")
        names = sorted({word for document in self.labelled for word in augmentation.name_words(document)})
        for number, document in enumerate(self.epochs[epoch]):
            variants: list[Document | None] = [document]
            if self.recipe.augment and document.text is not None:
                varied = augmentation.varied(document, names, chance)
                variants = [varied, augmentation.excerpt(varied, chance), augmentation.excerpt(varied, chance)]
                variants.append(augmentation.interview(document, names, chance) if chance.random() < 0.1 else None)
            for aligned in (Aligned.of(variant, self.model.lang) for variant in variants if variant):
                if aligned.tokens:
                    encoded = self.encode(aligned) if self.encode else None
                    page, labels = self.model.reader.page(aligned), aligned.in_tokens()
                    lesson = Example.of(page, labels, encoded, augmentation.decoys(labels.words, chance))
                    yield self._advised(lesson, epoch + number)

    def _advised(self, lesson: Example, turn: int) -> Example:
        """Mentors take turns. The loss is linear in its target, so that teaches their mean at the cost of one."""
        if not self.mentors:
            return lesson
        return replace(lesson, advice=self.mentors[turn % len(self.mentors)].decoder.tag_probabilities(lesson.page))


class Trainer:
    def __init__(self, xp: Graphs, model: Model, recipe: Recipe) -> None:
        self.xp, self.model, self.recipe = xp, model, recipe
        self.weights = xp.shared(model.weights)
        self.variables = dict(self.weights)
        # Drawing fresh masks would cost as much as the step itself, so each is a random slice of one pool.
        keep = 1 - recipe.dropout
        self.pool = ((np.random.default_rng(0).random(_MASK_POOL) < keep) / keep).astype(np.float32)
        self.step = self._compile()

    def batch(self, parts: Sequence[tuple[Example, Span]], rate: float, chance: np.random.Generator) -> Batch:
        batch = batches.training_batch(parts, self.model.reader.unknown, self.recipe.word_dropout, chance)
        tokens, weights = len(batch["vectors"]), self.model.weights
        widths = [len(weights[f"forward{depth}.W"]) for depth in range(network.DEPTH)] + [len(weights["tags.W"])]
        batch |= {f"mask{depth}": self._mask((tokens, width), chance) for depth, width in enumerate(widths)}
        if "encoded" in batch:
            batch["encoded"] *= self._mask(batch["encoded"].shape, chance)
        return batch | {"rate": np.array(rate, np.float32)}

    def _mask(self, shape: tuple[int, ...], chance: np.random.Generator) -> np.ndarray:
        start = chance.integers(_MASK_POOL - np.prod(shape))
        return self.pool[start : start + np.prod(shape)].reshape(shape)

    def _compile(self) -> Callable[[Batch], list[np.ndarray]]:
        blank = Aligned.of(Document("", text="."))
        encoded = np.zeros((1, len(self.model.weights["encoder.W"]))) if "encoder.W" in self.weights else None
        lesson = Example.of(self.model.reader.page(blank), blank.in_tokens(), encoded)
        inputs = self.xp.inputs(self.batch([(lesson, Span(0, 1))], 0, np.random.default_rng(0)))
        trained = {name: weight for name, weight in self.weights.items() if name not in network.FROZEN}
        loss = network.loss(self.xp, self.weights, inputs)
        updates, state = adam(self.xp, trained, self.xp.gradients(loss, trained), inputs["rate"])
        self.variables |= state
        self.xp.fold_products = False  # Adam uses each gradient twice, and would compute it twice
        return self.xp.function(inputs, [loss], updates, "the joint network")


def fit(
    xp: Graphs, course: TrainingData, score: Callable[[Model], dict[str, float]], checkpoint: Path | None = None
) -> tuple[Model, list[dict[str, float]]]:
    """The model of the epoch with the highest mean of `score`, and the learning curve. It goes on from `checkpoint`."""
    if xp.plain:
        raise QuotexError("The joint network has batches of changing shape, so it trains on the CPU. Use DEVICE=cpu.")
    trainer = Trainer(xp, course.model, course.recipe)
    progress = Progress(trainer.variables, checkpoint)
    edges = np.cumsum([0, *map(len, course.epochs)]) / sum(map(len, course.epochs))
    for epoch in range(len(progress.curve), len(course.epochs)):
        groups, chance = course.batches(epoch), np.random.default_rng([course.seed, epoch, 1])
        done = np.linspace(edges[epoch], edges[epoch + 1], len(groups), endpoint=False)
        rates = course.recipe.rate * np.minimum(done / _WARM_UP + 0.01, np.minimum(1, 1.5 * (1 - done)))
        steps = tqdm(groups, f"Epoch {epoch + 1} of {len(course.epochs)}", unit="batch", disable=None, leave=False)
        losses = [
            finite(trainer.step(trainer.batch(parts, rate, chance))[0], f"in epoch {epoch + 1}")
            for parts, rate in zip(steps, rates, strict=True)
        ]
        scores = score(replace(course.model, weights=rounded(values(trainer.weights))))
        point = {"epoch": epoch + 1, "loss": float(np.mean(losses)), "score": float(np.mean([*scores.values()]))}
        progress.record(point | scores, trainer.weights)
        print(", ".join(f"{name} {value:.4g}" for name, value in progress.curve[-1].items()), flush=True)
    return replace(course.model, weights=rounded(progress.best)), progress.curve
