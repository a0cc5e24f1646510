"""Hashed binary features, and the averaged perceptron with unequal margins."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import numpy as np

SIZE = 1 << 22
STEP = 0.1
_BIAS = 0
_EPOCHS = 10


def hashed(templates: Sequence[Callable[..., Sequence[str]]], family: int, *arguments: Any) -> list[int]:
    """The column of each feature that the templates give. Each template is hashed from a start of its own."""
    return [
        crc32(feature.encode(), 100 * family + number) % SIZE
        for number, template in enumerate(templates)
        for feature in template(*arguments)
    ]


@dataclass(frozen=True)
class Rows:
    """A sparse binary matrix with one row a token."""

    columns: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, rows: Iterable[Sequence[int]]) -> "Rows":
        """The matrix that has these columns set in each row. Every row gets the bias too, so none is empty."""
        arrays = [np.array([_BIAS, *row], np.int32) for row in rows]
        return cls(np.concatenate([np.zeros(0, np.int32), *arrays]), np.cumsum([0, *map(len, arrays)]))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> np.ndarray:
        return self.columns[self.starts[row] : self.starts[row + 1]]

    def times(self, weights: np.ndarray) -> np.ndarray:
        """The product with a vector or matrix of weights: one row a token."""
        if not len(self):
            return weights[:0]
        return np.add.reduceat(weights[self.columns], self.starts[:-1])


class Perceptron:
    def __init__(self, positive_margin: float, negative_margin: float = 1.0, size: int = SIZE) -> None:
        self.margins = (positive_margin, negative_margin)
        self.weights = np.zeros(size, np.float32)
        self._dated = np.zeros(size)
        self._updates = 0

    def learn(self, features: np.ndarray, is_positive: bool, score: float) -> None:
        """Update the weights of `features`, unless `score` clears the margin on the right side."""
        positive_margin, negative_margin = self.margins
        falls_short = score <= positive_margin if is_positive else score > -negative_margin
        if falls_short:
            change = STEP if is_positive else -STEP
            self.weights[features] += change
            self._dated[features] += change * self._updates
            self._updates += 1

    def averaged(self) -> np.ndarray:
        """The mean of the weights after each update."""
        return (self.weights - self._dated / max(self._updates, 1)).astype(np.float32)


def classifier(
    documents: Sequence[tuple[Rows, set[int]]], random: np.random.Generator, margin: float = 25
) -> np.ndarray:
    """Weights that say yes, above 0, to the tokens listed for each document."""
    perceptron = Perceptron(margin)
    order = random.permutation(len(documents))
    take = perceptron.weights.take
    for _ in range(_EPOCHS):
        for number in order:
            rows, positives = documents[number]
            columns = rows.columns.astype(np.intp)
            starts = rows.starts.tolist()
            for at in random.permutation(len(rows)).tolist():
                features = columns[starts[at] : starts[at + 1]]
                perceptron.learn(features, at in positives, float(take(features).sum()))
    return perceptron.averaged()
