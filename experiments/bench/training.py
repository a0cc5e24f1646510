"""One training round and inference, at the thesis's sizes on FolhaQuotes: ours, PyTorch's, and the products alone."""

import ctypes
import itertools
import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import scipy_openblas32

from experiments.bench import pytorch, timing
from experiments.runs import layout
from experiments.runs.data import THESIS_CORPUS
from experiments.runs.records import Job
from experiments.thesis import prepared, thesis_runs
from quotex.nn.graphs import Graphs, values
from quotex.support.errors import QuotexError
from quotex.support.settings import TASKS, Settings
from quotex.text.vectors import Vectors
from quotex.thesis import examples, network
from quotex.thesis.examples import Examples
from quotex.thesis.model import Model
from quotex.thesis.trainer import Trainer
from quotex.thesis.windows import window_sizes

_REPEATS = 9
_ROUNDS = 4
_COMPILE = (
    "from experiments.thesis.synthetic import problem; from quotex.nn.graphs import Graphs; "
    "from quotex.support.settings import Settings; "
    "from quotex.thesis.trainer import Trainer; s = Settings.load(); Trainer(Graphs(), s, *problem(s), 0).round(0)"
)


def measure() -> dict[str, Any]:
    """The training part's entries of `bench.json`."""
    job = Job(THESIS_CORPUS, "thesis")
    settings = job.settings
    vectors = Vectors.load(layout.vectors(job.corpus))
    learned, stopping, _ = thesis_runs.division(job)
    dictionary, training, development = prepared.examples(job.corpus, learned, stopping, vectors, settings)
    weights = network.initial_weights(dictionary, vectors.matrix, settings, 0)
    tenfold = {task: Examples(*(np.concatenate([array] * 10) for array in part)) for task, part in training.items()}
    ours = Trainer(Graphs(), settings, weights, training, 0)
    larger = Trainer(Graphs(), settings, weights, tenfold, 0)
    unskipped = Trainer(Graphs(), settings, weights, training, 0)
    unskipped.skip_repeats = False
    peer = pytorch.Network(settings, weights)

    def peer_round(number: int) -> list[float]:
        return [peer.step(task, *examples.drawn(task, training[task], settings, 0, number)) for task in TASKS]

    rounds: dict[str, Callable[[int], list[float]]] = {
        "ours": ours.round,
        "ours, no skipping": unskipped.round,
        "pytorch": peer_round,
    }
    losses = np.array([[step(number) for number in range(3)] for step in rounds.values()])
    gap = float(abs(losses / losses[-1] - 1).max())
    if gap > 1e-3:
        raise QuotexError(f"The losses differ from PyTorch's by {gap:.1%}, so the times would not be comparable.")
    rounds["ours, ten times the corpus"] = larger.round
    contestants = {name: _counting(step) for name, step in rounds.items()}
    contestants["floor"] = _floor(settings, weights, backward=True)
    train = timing.interleaved(contestants, _REPEATS, _ROUNDS)

    batches = {task: examples.drawn(task, development[task], settings, 0, 0).windows for task in TASKS}
    inferences: dict[str, Callable[[], object]] = {
        "ours": lambda: [ours.classes(*batch) for batch in batches.items()],
        "ours, no skipping": lambda: [unskipped.classes(*batch) for batch in batches.items()],
        "pytorch": lambda: [peer.infer(*batch) for batch in batches.items()],
        "floor": _floor(settings, weights, backward=False),
    }
    infer = timing.interleaved(inferences, _REPEATS, _ROUNDS)

    model = Model(settings, dictionary, values(ours.weights))
    growth = timing.interleaved(
        {
            "windows 1": lambda: examples.labelled(learned, dictionary, settings),
            "windows 10": lambda: examples.labelled(learned * 10, dictionary, settings),
            "inference 1": lambda: list(map(model.chain, stopping[:25])),
            "inference 10": lambda: list(map(model.chain, stopping[:25] * 10)),
        },
        repeats=3,
    )
    with tempfile.TemporaryDirectory() as empty:
        compiling = {
            state: timing.in_new_process(["-c", _COMPILE], {"QUOTEX_BUILD": empty}) for state in ("cold", "warm")
        }
    return {
        "train_vs_pytorch": round(train["ours"].median / train["pytorch"].median, 3),
        "train_vs_pytorch_without_skipping": round(train["ours, no skipping"].median / train["pytorch"].median, 3),
        "inference_vs_pytorch": round(infer["ours"].median / infer["pytorch"].median, 3),
        "largest_relative_loss_gap": float(f"{gap:.1e}"),
        "round_seconds": train,
        "inference_seconds": infer,
        "at_ten_times_the_corpus": {
            "windows": round(growth["windows 10"].median / growth["windows 1"].median, 2),
            "inference": round(growth["inference 10"].median / growth["inference 1"].median, 2),
            "round": round(train["ours, ten times the corpus"].median / train["ours"].median, 2),
        },
        "compile": compiling,
        "training_libraries": f"{Graphs().backend.title}, {scipy_openblas32.get_openblas_config()}; "
        f"PyTorch {pytorch.torch.__version__} with {pytorch.torch.get_num_threads()} threads",
    }


def _counting(step: Callable[[int], object]) -> Callable[[], object]:
    numbers = itertools.count(3)
    return lambda: step(next(numbers))


def _products(settings: Settings, weights: Mapping[str, np.ndarray]) -> Iterator[tuple[int, ...]]:
    """The (m, k, n) of each forward product in a round, with nothing skipped."""
    for task in TASKS:
        size = settings.task(task).batch_size
        lengths = [2 * half + 1 for half in window_sizes(task, settings)]
        for name, weight in network.used_by(task, weights).items():
            if name.endswith("lstm.U"):
                for step in range(1, max(lengths)):
                    unfinished = [length for length in lengths if length > step]
                    yield 2 * size * len(unfinished), *weight.shape
            elif name.endswith("lstm.W"):
                yield size * sum(lengths), *weight.shape
            elif name.endswith(".W"):
                yield size, *weight.shape


def _floor(settings: Settings, weights: Mapping[str, np.ndarray], backward: bool) -> Callable[[], None]:
    """On our own BLAS, with no other work. The backward pass has two products for each forward one."""
    blas = ctypes.CDLL(str(next(Path(scipy_openblas32.get_lib_dir()).glob("libscipy_openblas*"))))
    shapes = list(_products(settings, weights))
    if backward:
        shapes += [turned for m, k, n in shapes for turned in ((m, n, k), (k, m, n))]
    buffers = np.ones((3, max(max(m * k, k * n, m * n) for m, k, n in shapes)), np.float32)
    one = ctypes.c_float(1)
    zero = ctypes.c_float(0)
    row_major = 101
    plain = 111

    def run() -> None:
        a, b, c = (ctypes.c_void_p(buffer.ctypes.data) for buffer in buffers)
        for m, k, n in shapes:
            blas.scipy_cblas_sgemm(row_major, plain, plain, m, n, k, one, a, k, b, n, zero, c, n)

    return run
