"""The thesis's multitask network (§4.1 to §4.7), top to bottom."""

import numpy as np

from quotex.nn import layers
from quotex.nn.arrays import Arrays, Tensor, Tensors
from quotex.support.settings import Settings
from quotex.text.tokens import CASES
from quotex.thesis.examples import CLASSES
from quotex.thesis.windows import FEATURES, NAME_TYPES, Dictionary, window_sizes


def log_probabilities(xp: Arrays, weights: Tensors, task: str, batch: Tensors, settings: Settings) -> Tensor:
    """The log-probability of each class for each example of a batch: (examples, classes)."""
    tokens = xp.join([xp.take(weights[f"shared.{name}"], batch[name]) for name in ("words", "cases")], axis=1)
    # One LSTM serves the three tasks and both directions (§4.3): (examples * places * 2 directions, units).
    states = layers.lstm(xp, weights, "shared.lstm", tokens, batch["order"], batch["picks"])
    width = 2 * settings.network.lstm_units
    places = _places(task, settings)
    if task == "mention":  # figure 4.20
        tags = [xp.take(weights[f"mention.{name}"], batch[name]) for name in FEATURES[2:]]
        extended = xp.join([states.reshape((-1, width)), *tags], axis=1)  # (examples * places, features)
        states = layers.lstm(xp, weights, "mention.lstm", extended, batch["second_order"], batch["second_picks"])
        hidden = layers.max_over_time(states.reshape((-1, places, 2 * settings.network.mention_lstm_units)))
    else:  # figure 4.18
        flat = states.reshape((-1, places * width))  # equation 4-15
        hidden = xp.tanh(layers.affine(xp, weights, f"{task}.first", flat))
    hidden = xp.tanh(layers.affine(xp, weights, f"{task}.hidden", hidden))
    return xp.log_softmax(layers.affine(xp, weights, f"{task}.output", hidden))


def losses(xp: Arrays, weights: Tensors, task: str, batch: Tensors, settings: Settings) -> tuple[Tensor, Tensor]:
    """The two terms of equation 4-16: cross-entropy, and λ/2 ‖θ‖² over all that the task uses."""
    chosen = settings.task(task)
    entropy = layers.cross_entropy(log_probabilities(xp, weights, task, batch, settings), batch["targets"])
    if settings.training.mean_loss:
        entropy = entropy / np.float32(chosen.batch_size)
    return entropy, np.float32(chosen.l2 / 2) * sum((weight**2).sum() for weight in used_by(task, weights).values())


def used_by(task: str, weights: Tensors) -> dict[str, Tensor]:
    """The shared weights and the task's own."""
    return {name: weight for name, weight in weights.items() if name.startswith(("shared.", f"{task}."))}


def initial_weights(
    dictionary: Dictionary, vectors: np.ndarray, settings: Settings, seed: int
) -> dict[str, np.ndarray]:
    """Pretrained vectors for the words that have one, and random numbers for the rest (§4.7)."""
    random = np.random.default_rng(seed)
    sizes = settings.network
    weights = {
        "shared.words": layers.new_table(random, len(dictionary.words), vectors.shape[1]),
        "shared.cases": layers.new_table(random, len(CASES), sizes.case_dimensions),
        **layers.new_lstm(random, "shared.lstm", vectors.shape[1] + sizes.case_dimensions, sizes.lstm_units),
    }
    if sizes.pretrained:
        weights["shared.words"][: len(vectors)] = vectors
    for name, rows in (("pos", len(dictionary.pos) + 1), ("names", len(NAME_TYPES)), ("bigrams", 2)):
        weights[f"mention.{name}"] = layers.new_table(random, rows, sizes.tag_dimensions)
    extended = 2 * sizes.lstm_units + 3 * sizes.tag_dimensions
    weights |= layers.new_lstm(random, "mention.lstm", extended, sizes.mention_lstm_units)
    for task, classes in CLASSES.items():
        units = settings.task(task).hidden_units
        inputs = 2 * sizes.mention_lstm_units
        if task != "mention":
            weights |= layers.new_affine(random, f"{task}.first", _places(task, settings) * 2 * sizes.lstm_units, units)
            inputs = units
        weights |= layers.new_affine(random, f"{task}.hidden", inputs, units)
        weights |= layers.new_affine(random, f"{task}.output", units, classes)
    return weights


def _places(task: str, settings: Settings) -> int:
    return sum(2 * size + 1 for size in window_sizes(task, settings))
