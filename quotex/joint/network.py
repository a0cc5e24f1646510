"""The joint network, top to bottom: a two-layer BiLSTM, layers of tags, two pointers, and the link to names."""

import numpy as np

from quotex.coref import links
from quotex.joint import features, pointers, tags
from quotex.nn import layers
from quotex.nn.arrays import Arrays, Tensor, Tensors

DIRECTIONS = ("forward", "backward")
DEPTH = 2
FROZEN = ("vectors",)
_LINK_PARTS = ("asking", "chosen", "introductions", "query", "key")


def links_names(weights: Tensors) -> bool:
    """Whether a network tags and links names. Those of format version 1 do not."""
    return "names.W" in weights


def embedded(xp: Arrays, weights: Tensors, batch: Tensors) -> Tensor:
    """(tokens, inputs). Only the large model is given a pretrained encoder's features."""
    parts = [
        xp.take(weights["vectors"], batch["vectors"]),
        xp.summed(weights["features"], batch["features"], features.block_count(links_names(weights))),
    ]
    if "encoder.W" in weights:
        parts.append(layers.affine(xp, weights, "encoder", batch["encoded"]))
    return xp.join(parts, axis=1)


def contextual(xp: Arrays, weights: Tensors, batch: Tensors) -> Tensor:
    """(tokens, 2 units)."""
    states = _dropped(embedded(xp, weights, batch), batch, "mask0")
    for depth in range(DEPTH):
        both = [
            layers.lstm(xp, weights, f"{way}{depth}", states, batch[f"{way}.order"], batch[f"{way}.picks"])
            for way in DIRECTIONS
        ]
        states = _dropped(xp.join(both, axis=1), batch, f"mask{depth + 1}")
    return states


def tag_scores(xp: Arrays, weights: Tensors, states: Tensor) -> Tensor:
    """Log-probabilities: (tokens * layers, tags)."""
    return xp.log_softmax(layers.affine(xp, weights, "tags", states).reshape((-1, len(tags.TAGS))))


def name_scores(xp: Arrays, weights: Tensors, states: Tensor) -> Tensor:
    """Log-probabilities: (tokens * name layers, tags)."""
    return xp.log_softmax(layers.affine(xp, weights, "names", states).reshape((-1, len(tags.TAGS))))


def pointer_scores(xp: Arrays, weights: Tensors, role: str, states: Tensor, batch: Tensors) -> Tensor:
    """Log-probabilities: (pieces, choices). A span is the states of its first and last tokens."""

    def spans(name: str, choices: str) -> Tensor:
        joined = xp.take(states, batch[f"{role}.{name}"]).reshape((-1, 2 * states.shape[1]))
        return xp.take(layers.affine(xp, weights, f"{role}.{name}", joined), batch[f"{role}.{choices}"])

    count = pointers.FEATURES
    if role == "author" and links_names(weights):
        count += pointers.ENTITY_FEATURES
    distances = xp.summed(weights[f"{role}.features"], batch[f"{role}.features"], count)
    hidden = xp.relu(spans("pieces", "owners") + spans("candidates", "chosen") + distances)  # (pieces * choices, units)
    barrier = batch[f"{role}.barrier"]
    return xp.log_softmax(xp.dot(hidden, weights[f"{role}.output"]).reshape(barrier.shape) + barrier)


def link_scores(xp: Arrays, weights: Tensors, states: Tensor, batch: Tensors) -> Tensor:
    """Log-probabilities: (asking mentions, choices). See `coref/links.py` for the choices."""
    spans = xp.take(states, batch["link.spans"]).reshape((-1, 2 * states.shape[1]))  # (mentions, 4 units)
    spans = _dropped(spans, batch, "link.mask")

    def part(name: str, rows: str) -> Tensor:
        return xp.take(layers.affine(xp, weights, f"link.{name}", spans), batch[f"link.{rows}"])

    signs = xp.summed(weights["link.features"], batch["link.features"], links.FEATURES)
    both = part("asking", "asking") + part("chosen", "chosen") + part("introductions", "introductions")
    likeness = part("query", "asking") * part("key", "introductions")
    hidden = xp.relu(both + likeness + signs)  # (asking mentions * choices, units)
    barrier = batch["link.barrier"]
    return xp.log_softmax(xp.dot(hidden, weights["link.output"]).reshape(barrier.shape) + barrier)


def loss(xp: Arrays, weights: Tensors, batch: Tensors) -> Tensor:
    """The cross-entropies of every tag and choice in a batch, summed."""
    states = contextual(xp, weights, batch)
    total = layers.cross_entropy(tag_scores(xp, weights, states), batch["tags"])
    for role in pointers.REACH:
        total += layers.cross_entropy(pointer_scores(xp, weights, role, states, batch), batch[f"{role}.targets"])
    if links_names(weights):
        total += layers.cross_entropy(name_scores(xp, weights, states), batch["name tags"])
        # Several choices may lead to the right entity, and any of them will do.
        linked = link_scores(xp, weights, states, batch)
        right = (xp.library.exp(linked) * batch["link.right"]).sum(axis=1)
        total -= (batch["link.emphasis"] * xp.library.log(right + np.float32(1e-12))).sum()
        if "link.targets" in batch:  # only where a trained model is held to its own probabilities
            total += layers.cross_entropy(linked, batch["link.targets"])
    return total


def _dropped(states: Tensor, batch: Tensors, mask: str) -> Tensor:
    """Dropout (Srivastava et al. 2014). Only a training batch has masks."""
    return states * batch[mask] if mask in batch else states


def initial_weights(vectors: np.ndarray, dimensions: int, units: int, encoded: int, seed: int) -> dict[str, np.ndarray]:
    """Random weights, without those of `with_names`. `encoded` is the width of the large model's extra input, or 0."""
    random = np.random.default_rng(seed)
    centred = vectors - vectors.mean(axis=0)
    weights = {
        "vectors": centred / np.sqrt((centred**2).mean(axis=1, keepdims=True) + 1e-8) * np.float32(0.7),
        "features": 2 * layers.new_table(random, sum(features.BLOCKS.values()), dimensions),
    }
    inputs = vectors.shape[1] + dimensions
    if encoded:
        weights |= layers.new_affine(random, "encoder", encoded, 2 * units)
        inputs += 2 * units
    for depth in range(DEPTH):
        for way in DIRECTIONS:
            weights |= layers.new_lstm(random, f"{way}{depth}", 2 * units if depth else inputs, units)
            weights[f"{way}{depth}.b"][units : 2 * units] = 1  # begin by remembering (Gers et al. 2000)
    weights |= layers.new_affine(random, "tags", 2 * units, len(tags.LAYERS) * len(tags.TAGS))
    weights["tags.b"][:: len(tags.TAGS)] = 3  # most tokens are outside every span
    for role in pointers.REACH:
        for name in ("pieces", "candidates"):
            weights |= layers.new_affine(random, f"{role}.{name}", 4 * units, units)
        weights[f"{role}.features"] = 2 * layers.new_table(random, pointers.ROWS, units)
        weights[f"{role}.output"] = layers.new_matrix(random, units, 1)
    return weights


def with_names(weights: dict[str, np.ndarray], seed: int) -> dict[str, np.ndarray]:
    """The weights, and random ones for tagging and linking names."""
    random = np.random.default_rng([seed, 1])
    units = len(weights["forward0.U"])
    added = layers.new_affine(random, "names", 2 * units, len(tags.NAME_LAYERS) * len(tags.TAGS))
    added["names.b"][: -len(tags.TAGS) : len(tags.TAGS)] = 3
    entity_rows = 2 * layers.new_table(random, pointers.ENTITY_ROWS, units)
    added["author.features"] = np.vstack([weights["author.features"], entity_rows])
    width = min(units, 64)
    for name in _LINK_PARTS:
        added |= layers.new_affine(random, f"link.{name}", 4 * units, width)
    added["link.features"] = 2 * layers.new_table(random, links.ROWS, width)
    added["link.output"] = layers.new_matrix(random, width, 1)
    return weights | added
