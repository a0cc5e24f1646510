"""Labelled examples of the three tasks, and the batches that the network reads."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from quotex.document import Document, Span
from quotex.nn.reading import ABSENT, both_ways
from quotex.support.settings import TASKS, Settings
from quotex.text import candidates
from quotex.text.tokens import CASES
from quotex.thesis.windows import DISTANCES, FEATURES, Dictionary, Windows, slots, window_sizes

CLASSES = {"quote": 2, "mention": 2, "attribution": len(DISTANCES)}


class Examples(NamedTuple):
    windows: np.ndarray  # (examples, windows, places, FEATURES)
    labels: np.ndarray


def labelled(documents: Iterable[Document], dictionary: Dictionary, settings: Settings) -> dict[str, Examples]:
    """The examples of each task. A task is given the gold output of the tasks before it."""
    parts = [_of_document(Windows(document, dictionary, settings)) for document in documents]
    return {task: _joined([part[task] for part in parts]) for task in TASKS}


def _joined(parts: Sequence[Examples]) -> Examples:
    return Examples(np.concatenate([part.windows for part in parts]), np.concatenate([part.labels for part in parts]))


def _author_slot(heads: Sequence[int], quote: Span, author: int | None) -> int:
    """The attribution task's class, or -1 if the author is in no slot."""
    near = slots(heads, quote)
    return near.index(author) if author is not None and author in near else -1


def _of_document(windows: Windows) -> dict[str, Examples]:
    authors = candidates.gold_quotes(windows.document)
    quotes = list(authors)
    heads = candidates.outside(candidates.gold_heads(windows.document), quotes)
    spans = candidates.quote_candidates(windows.document)
    proposed = windows.mention_candidates(quotes)
    distances = np.array([_author_slot(heads, quote, author) for quote, author in authors.items()], np.int32)
    in_reach = distances >= 0
    return {
        "quote": Examples(windows.quotes(spans), np.array([span in authors for span in spans], np.int32)),
        "mention": Examples(windows.mentions(quotes, proposed), np.isin(proposed, heads).astype(np.int32)),
        "attribution": Examples(windows.attributions(quotes, heads)[in_reach], distances[in_reach]),
    }


def batch(task: str, windows: np.ndarray, settings: Settings, skip_repeats: bool = True) -> dict[str, np.ndarray]:
    """The network's inputs for some windows, by name.

    With `skip_repeats`, equal tokens share one row, which lets the fused LSTM compute equal beginnings once.
    """
    count, _, places, _ = windows.shape
    from_centre = abs(np.arange(places) - places // 2)
    wanted = np.tile([from_centre <= size for size in window_sizes(task, settings)], (count, 1))
    tokens = windows.reshape(-1, places, len(FEATURES))
    present = tokens[..., 0] != ABSENT
    codes = tokens[present, 0] * len(CASES) + tokens[present, 1]
    rows = np.full(present.shape, ABSENT)
    if skip_repeats:
        codes, rows[present] = np.unique(codes, return_inverse=True)
    else:
        rows[present] = np.arange(len(codes))
    words, cases = divmod(codes, len(CASES))
    inputs = {"words": words, "cases": cases}
    inputs["order"], inputs["picks"] = both_ways(rows, wanted)
    if task == "mention":
        inputs |= dict(zip(FEATURES[2:], tokens[wanted].T[2:], strict=True))
        grid = np.arange(wanted.sum()).reshape(count, -1)
        inputs["second_order"], inputs["second_picks"] = both_ways(grid, grid >= 0)
    return {name: np.ascontiguousarray(array, np.int32) for name, array in inputs.items()}


def drawn(task: str, examples: Examples, settings: Settings, seed: int, round_number: int) -> Examples:
    """A random batch that depends on the seed and the round alone, so that a resumed run draws the same ones."""
    size = settings.task(task).batch_size
    available = len(examples.labels)
    random = np.random.default_rng([seed, round_number, TASKS.index(task)])
    chosen = random.choice(available, size, replace=size > available)
    return Examples(examples.windows[chosen], examples.labels[chosen])
