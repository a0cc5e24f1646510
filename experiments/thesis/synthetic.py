"""Random weights and examples of the thesis's shapes, for checks that need no corpus."""

import numpy as np

from quotex.nn.reading import ABSENT
from quotex.support.settings import TASKS, Settings
from quotex.text.tokens import CASES
from quotex.thesis import network
from quotex.thesis.examples import CLASSES, Examples
from quotex.thesis.windows import NAME_TYPES, Dictionary, window_sizes

_POS_TAGS = 20


def problem(
    settings: Settings, words: int = 30_000, count: int = 400
) -> tuple[dict[str, np.ndarray], dict[str, Examples]]:
    """Initial weights for a dictionary of `words`, and `count` examples of each task."""
    random = np.random.default_rng(0)
    dictionary = Dictionary(tuple(map(str, range(words))), tuple(map(str, range(_POS_TAGS))), frozenset())
    vectors = random.normal(0, 0.3, (words, settings.pretrain.dimensions)).astype(np.float32)
    examples = {}
    for task in TASKS:
        sizes = np.array(window_sizes(task, settings))
        limits = [words, len(CASES), _POS_TAGS, len(NAME_TYPES), 2]
        windows = random.integers(limits, size=(count, len(sizes), 2 * sizes.max() + 1, len(limits)), dtype=np.int32)
        windows[:, abs(np.arange(-sizes.max(), sizes.max() + 1)) > sizes[:, None]] = ABSENT
        examples[task] = Examples(windows, random.integers(CLASSES[task], size=count))
    return network.initial_weights(dictionary, vectors, settings, 0), examples
