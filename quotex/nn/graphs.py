"""The symbolic version of the array functions, and the compiling of graphs into functions of a batch."""

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from quotex.nn import backend, fused
from quotex.nn.arrays import Arrays, Tensor, Tensors

Batch = Mapping[str, np.ndarray]
Updates = list[tuple[Tensor, Tensor]]


class Graphs(Arrays):
    """`plain` leaves out the fused kernels, as a GPU must. `interpreted` skips the C compiler, for tiny graphs."""

    def __init__(self, device: str = "cpu", plain: bool = False, interpreted: bool = False) -> None:
        self.backend = backend.load(device)
        self.library = self.backend.tensor
        self.plain = plain or device not in ("cpu", "pytensor")
        self.interpreted = interpreted
        self.fold_products = True  # whether Theano may merge a matrix product into each sum that uses it
        self._take: Callable[..., Tensor] | None = None
        if not self.plain:
            self.fused_recurrence, self._take = fused.operations(self.backend)

    def constant(self, x: Tensor) -> Tensor:
        """The same value, through which no gradient flows."""
        return self.backend.library.gradient.disconnected_grad(x)

    def take(self, table: Tensor, rows: Tensor) -> Tensor:
        """The rows of a table that a vector of indices names."""
        return self._take(table, rows) if self._take else table[rows]

    def length(self, sequence: Tensor) -> int:
        """The size of the first axis, which `shared` or `inputs` noted on the variable."""
        return sequence.tag.length

    def shared(self, arrays: Mapping[str, np.ndarray]) -> dict[str, Tensor]:
        """Variables that keep their values between calls, on the device."""
        variables = {}
        for name, array in arrays.items():
            static = {"shape": array.shape} if self.backend.uses_jax else {}
            variables[name] = self.backend.library.shared(array, name=name, **static)
            variables[name].tag.length = len(array) if array.ndim else 0
        return variables

    def inputs(self, example: Batch) -> dict[str, Tensor]:
        """Variables for batches like `example`. A plain graph needs as many steps, and JAX equal shapes."""
        any_size = False if self._is_theano else None  # Theano asks whether an axis broadcasts; PyTensor, for its size
        variables = {}
        for name, array in example.items():
            shape = array.shape if self.backend.uses_jax else (any_size,) * array.ndim
            variables[name] = self.library.TensorType(str(array.dtype), shape)(name)
            variables[name].tag.length = len(array) if array.ndim else 0
        return variables

    def gradients(self, loss: Tensor, weights: Tensors) -> dict[str, Tensor]:
        """The gradient of the loss for each weight, by name."""
        return dict(zip(weights, self.backend.library.grad(loss, list(weights.values())), strict=True))

    def function(
        self, inputs: Tensors, outputs: Sequence[Tensor], updates: Updates | None = None, title: str | None = None
    ) -> Callable[[Batch], list[np.ndarray]]:
        """A compiled function that gives the outputs for a batch, and applies the updates.

        With a `title`, it says on standard error what is being compiled.
        """
        if title:
            print(f"Compiling {title} with {self.backend.title}", file=sys.stderr)
        library = self.backend.library
        mode: Any = "JAX" if self.backend.uses_jax else None
        if not self.fold_products:
            mode = library.compile.get_mode(mode).excluding("gemm_optimizer", "local_dot22_to_dot22scalar")
        if self.interpreted:
            mode = library.compile.mode.Mode(linker="py", optimizer=None)
        compiled = library.function(
            list(inputs.values()), list(outputs), updates=updates, mode=mode, on_unused_input="ignore"
        )
        names = list(inputs)
        return lambda batch: [np.array(value) for value in compiled(*(batch[name] for name in names))]

    @property
    def _is_theano(self) -> bool:
        return self.backend.library.__name__ == "theano"


def values(variables: Tensors) -> dict[str, np.ndarray]:
    """A copy of each shared variable's value."""
    return {name: np.array(variable.get_value()) for name, variable in variables.items()}


def assign(variables: Tensors, arrays: Mapping[str, np.ndarray]) -> None:
    """Set each shared variable to the array of its name."""
    for name, variable in variables.items():
        variable.set_value(arrays[name])
