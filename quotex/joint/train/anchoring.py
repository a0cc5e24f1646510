"""Hold a trained model to its own probabilities, wherever no correction contradicts it.

Its own answer as a hard label would make it sure of every guess, and so move it where the user changed nothing.
"""

from collections.abc import Sequence

import numpy as np

from quotex.joint import network, pointers
from quotex.joint.train.batches import Part
from quotex.joint.train.training import Trainer
from quotex.nn.arrays import NUMPY
from quotex.nn.graphs import Batch

# Who spoke is held at least this firmly, against a correction's weight of 1: a change of spans must not move names.
_SPEAKER_HOLD = 0.5


class AnchoredTrainer(Trainer):
    """A label with a weight of 1 or more is a user's correction. One with less is the model's own answer."""

    epsilon = 1e-3  # Adam would otherwise turn the slightest gradient into a full step, and weights would wander

    def batch(self, parts: Sequence[Part], rate: float, chance: np.random.Generator) -> Batch:
        """The usual batch, with the starting model's probabilities as the targets of all but the corrections."""
        batch = dict(super().batch(parts, rate, chance))
        start = self.model.weights
        states = network.contextual(NUMPY, start, batch)
        batch["tags"] = _targets(batch["tags"], network.tag_scores(NUMPY, start, states), 0.0)
        for role in pointers.REACH:
            scores = network.pointer_scores(NUMPY, start, role, states, batch)
            batch[f"{role}.targets"] = _targets(batch[f"{role}.targets"], scores, _SPEAKER_HOLD)
        if self.model.links_names:
            batch["name tags"] = _targets(batch["name tags"], network.name_scores(NUMPY, start, states), _SPEAKER_HOLD)
            scores = network.link_scores(NUMPY, start, states, batch)
            labels = batch["link.right"] * batch["link.emphasis"][:, None]
            is_corrected = _is_corrected(labels, scores)
            batch["link.targets"] = _held(labels, scores, _SPEAKER_HOLD) * ~is_corrected[:, None]
            batch["link.emphasis"] = batch["link.emphasis"] * is_corrected
        return batch


def _targets(labels: np.ndarray, scores: np.ndarray, least_weight: float) -> np.ndarray:
    """All are (rows, choices). `labels` has a row's weight at each right choice, and `scores` are log-probabilities."""
    return np.where(_is_corrected(labels, scores)[:, None], labels, _held(labels, scores, least_weight))


def _held(labels: np.ndarray, scores: np.ndarray, least_weight: float) -> np.ndarray:
    weights = labels.max(axis=1, keepdims=True).clip(min=least_weight)
    return (weights * np.exp(scores)).astype(np.float32)


def _is_corrected(labels: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """For each row: whether a correction rules out the model's likeliest choice."""
    at_likeliest = labels[np.arange(len(labels)), scores.argmax(axis=1)]
    return (labels.max(axis=1) >= 1) & (at_likeliest == 0)
