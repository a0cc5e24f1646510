"""Theano operations around `kernels.cpp`. The plain graph in `layers.py` defines what they compute."""

import ctypes
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from quotex.nn.arrays import Tensor
from quotex.nn.backend import Backend

Storage = Sequence[list[Any]]


def operations(backend: Backend) -> tuple[Callable[..., Tensor], Callable[..., Tensor]]:
    """The fused `recurrence` and `take`. Their base class is known only once a back end is loaded."""
    kernels = backend.kernels()
    tensor = backend.tensor
    operation: Any = backend.Op
    unconnected = backend.library.gradient.DisconnectedType()

    class Kernel(operation):
        __props__ = ()
        outputs = 1

        def make_node(self, *inputs: Tensor) -> Any:
            return backend.Apply(self, list(inputs), [tensor.fmatrix() for _ in range(self.outputs)])

    class Recurrence(Kernel):
        outputs = 2  # the picked states, and the tape

        def perform(self, node: Any, inputs: Sequence[np.ndarray], storage: Storage) -> None:
            projected, recurrent, order, picks = inputs
            if order.max() >= len(projected) or picks.min() < 0 or picks.max() >= order.size:
                raise IndexError("the LSTM was told to read a row, or to pick a state, that does not exist")
            units = len(recurrent)
            picked = _room(storage[0], len(picks), units)
            tape = _room(storage[1], order.size, 6 * units)
            _call(kernels.recurrence, *order.shape, units, len(picks), *inputs, tape, picked)

        def connection_pattern(self, node: Any) -> list[list[bool]]:
            return [[True, False], [True, False], [False, False], [False, False]]

        def L_op(self, inputs: list[Tensor], outputs: list[Tensor], gradients: list[Tensor]) -> list[Tensor]:
            return [*RecurrenceGradient()(*inputs, outputs[1], gradients[0]), unconnected(), unconnected()]

        pullback = L_op  # PyTensor 3's name for it

    class RecurrenceGradient(Kernel):
        outputs = 2

        def perform(self, node: Any, inputs: Sequence[np.ndarray], storage: Storage) -> None:
            projected, recurrent, order, picks = inputs[:4]
            of_projected = _zeros(storage[0], *projected.shape)
            of_recurrent = _zeros(storage[1], *recurrent.shape)
            sizes = (*order.shape, len(recurrent), len(picks))
            _call(kernels.recurrence_gradient, *sizes, *inputs[1:], of_projected, of_recurrent)

    class Take(Kernel):
        def perform(self, node: Any, inputs: Sequence[np.ndarray], storage: Storage) -> None:
            storage[0][0] = inputs[0].take(inputs[1], axis=0)

        def connection_pattern(self, node: Any) -> list[list[bool]]:
            return [[True], [False]]

        def L_op(self, inputs: list[Tensor], outputs: list[Tensor], gradients: list[Tensor]) -> list[Tensor]:
            return [TakeGradient()(*inputs, gradients[0]), unconnected()]

        pullback = L_op

    class TakeGradient(Kernel):
        def perform(self, node: Any, inputs: Sequence[np.ndarray], storage: Storage) -> None:
            table, rows, values = inputs
            _call(kernels.add_rows, *values.shape, rows % len(table), values, _zeros(storage[0], *table.shape))

    return (lambda *inputs: Recurrence()(*inputs)[0]), Take()


def _call(kernel: Any, *arguments: int | np.ndarray) -> None:
    kept = [np.ascontiguousarray(value) if isinstance(value, np.ndarray) else value for value in arguments]
    if any(isinstance(value, np.ndarray) and value.itemsize != 4 for value in kept):
        raise TypeError("the kernels take float32 and int32 only")
    kernel(*(ctypes.c_void_p(value.ctypes.data) if isinstance(value, np.ndarray) else value for value in kept))


def _room(cell: list[Any], rows: int, columns: int) -> np.ndarray:
    """An output array, which is the last call's if that fits."""
    if cell[0] is None or cell[0].shape != (rows, columns) or not cell[0].flags.c_contiguous:
        cell[0] = np.empty((rows, columns), np.float32)
    return cell[0]


def _zeros(cell: list[Any], rows: int, columns: int) -> np.ndarray:
    _room(cell, rows, columns).fill(0)
    return cell[0]
