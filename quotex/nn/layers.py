"""Layers, written once: over `NUMPY` they compute, and over `Graphs` they build a Theano graph."""

import numpy as np

from quotex.nn.arrays import Arrays, Tensor, Tensors


def affine(xp: Arrays, weights: Tensors, name: str, inputs: Tensor) -> Tensor:
    """x W + b, with the weights `name.W` and `name.b`."""
    return xp.dot(inputs, weights[f"{name}.W"]) + weights[f"{name}.b"]


def lstm(xp: Arrays, weights: Tensors, name: str, rows: Tensor, order: Tensor, picks: Tensor) -> Tensor:
    """Read `rows` in the sequences that `order` gives, and return the states that `picks` names (see `reading.py`)."""
    projected = affine(xp, weights, name, rows)  # W x + b, once for each row: (rows, 4 units)
    if xp.fused_recurrence:
        return xp.fused_recurrence(projected, weights[f"{name}.U"], order, picks)
    return recurrence(xp, projected, weights[f"{name}.U"], order, picks)


def recurrence(xp: Arrays, projected: Tensor, recurrent: Tensor, order: Tensor, picks: Tensor) -> Tensor:
    """Equations 4-9 to 4-14 of the thesis, from a zero state. The gates lie side by side: i, f, o, u."""
    units = xp.length(recurrent)
    states: list[Tensor] = []
    cell: Tensor = 0
    for step in range(xp.length(order)):
        gates = xp.take(projected, order[step])  # (sequences, 4 units)
        if states:
            gates = gates + xp.dot(states[-1], recurrent)
        input_gate = xp.sigmoid(gates[:, 0:units])
        forget_gate = xp.sigmoid(gates[:, units : 2 * units])
        output_gate = xp.sigmoid(gates[:, 2 * units : 3 * units])
        update = xp.tanh(gates[:, 3 * units :])
        cell = input_gate * update + forget_gate * cell
        states.append(output_gate * xp.tanh(cell))
    return xp.take(xp.join(states, axis=0), picks)  # (picks, units)


def max_over_time(states: Tensor) -> Tensor:
    """Keep each feature's largest value in the window (§4.4, figure 4.5)."""
    return states.max(axis=1)  # (batch, time, features) -> (batch, features)


def cross_entropy(log_probabilities: Tensor, targets: Tensor) -> Tensor:
    """The first term of equation 4-16, summed over the batch. A row of `targets` is a distribution, or all zero."""
    return -(targets * log_probabilities).sum()


def new_table(random: np.random.Generator, rows: int, dimensions: int) -> np.ndarray:
    """A table of small random vectors."""
    return random.uniform(-0.1, 0.1, (rows, dimensions)).astype(np.float32)


def new_matrix(random: np.random.Generator, inputs: int, outputs: int) -> np.ndarray:
    """A uniform random matrix, scaled as by Glorot and Bengio (2010)."""
    bound = np.sqrt(6 / (inputs + outputs))
    return random.uniform(-bound, bound, (inputs, outputs)).astype(np.float32)


def new_affine(random: np.random.Generator, name: str, inputs: int, outputs: int) -> dict[str, np.ndarray]:
    """The starting weights of an `affine` layer."""
    return {f"{name}.W": new_matrix(random, inputs, outputs), f"{name}.b": np.zeros(outputs, np.float32)}


def new_lstm(random: np.random.Generator, name: str, inputs: int, units: int) -> dict[str, np.ndarray]:
    """The starting weights of an `lstm` layer."""
    return new_affine(random, name, inputs, 4 * units) | {f"{name}.U": new_matrix(random, units, 4 * units)}
