"""The few array functions that layers are written over. This is NumPy's version; `graphs.py` has the symbolic one."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

Tensor = Any  # a NumPy array, or a symbolic variable
Tensors = Mapping[str, Tensor]


class Arrays:
    library: Any = np
    fused_recurrence: Callable[..., Tensor] | None = None

    def tanh(self, x: Tensor) -> Tensor:
        """The hyperbolic tangent of each element."""
        return self.library.tanh(x)

    def sigmoid(self, x: Tensor) -> Tensor:
        """The logistic function of each element."""
        return 0.5 * self.tanh(0.5 * x) + 0.5  # this form cannot overflow

    def relu(self, x: Tensor) -> Tensor:
        """Each element, or 0 where it is negative."""
        return self.library.maximum(x, 0)

    def log_softmax(self, scores: Tensor) -> Tensor:
        """Each row of a matrix as log-probabilities."""
        shifted = scores - self.constant(scores.max(axis=1, keepdims=True))
        return shifted - self.library.log(self.library.exp(shifted).sum(axis=1, keepdims=True))

    def constant(self, x: Tensor) -> Tensor:
        """The same value, through which no gradient flows."""
        return x

    def dot(self, left: Tensor, right: Tensor) -> Tensor:
        """The matrix product."""
        return self.library.dot(left, right)

    def join(self, parts: Sequence[Tensor], axis: int) -> Tensor:
        """The parts, concatenated along an axis."""
        return self.library.concatenate(list(parts), axis=axis)

    def take(self, table: Tensor, rows: Tensor) -> Tensor:
        """The rows of a table that a vector of indices names."""
        return table.take(rows, axis=0)

    def summed(self, table: Tensor, rows: Tensor, count: int) -> Tensor:
        """The same rows, with each `count` in a row added up."""
        return self.take(table, rows).reshape((-1, count, table.shape[1])).sum(axis=1)

    def length(self, sequence: Tensor) -> int:
        """The size of the first axis, as a Python number, so that a loop over it can be written out."""
        return len(sequence)


class _NumPy(Arrays):
    def summed(self, table: Tensor, rows: Tensor, count: int) -> Tensor:
        """One term at a time, so that all stays in the processor's cache."""
        first, *others = rows.reshape(-1, count).T
        total = table.take(first, axis=0)
        for column in others:
            total += table.take(column, axis=0)
        return total

    def log_softmax(self, scores: Tensor) -> Tensor:
        """NumPy is slow to reduce many short rows, unless it can walk down their columns."""
        return super().log_softmax(np.asfortranarray(scores))


NUMPY: Arrays = _NumPy()
