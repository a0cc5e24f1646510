"""The linear-chain CRF over B, I, E and O. python-crfsuite trains it; its weights are then kept as arrays."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from quotex.document import Span
from quotex.qsample.perceptron import SIZE, Rows
from quotex.support.errors import QuotexError

LABELS = "BIEO"
PENALTY = 0.05  # a Gaussian prior of variance 10
ITERATIONS = 80  # the original allows 500
_LEAST_COUNT = 3  # rarer features are left out, to save memory


def labels(spans: Sequence[Span], length: int) -> list[str]:
    """One of LABELS for each of `length` tokens."""
    found = ["O"] * length
    for span in spans:
        found[span.slice] = "B" + "I" * (span.end - span.start - 2) + "E"
    return found


def fit(documents: Sequence[tuple[Rows, Sequence[Span]]]) -> tuple[np.ndarray, np.ndarray]:
    """The weights of (SIZE, LABELS), and those of the transitions."""
    try:
        import pycrfsuite
    except ImportError:
        raise QuotexError("The CRF needs python-crfsuite: install quotex's `qsample` extra.") from None
    counts = np.zeros(SIZE, np.int32)
    for rows, _ in documents:
        np.add.at(counts, rows.columns, 1)
    names = np.arange(SIZE).astype("S7").astype(object)
    settings = {"c1": 0, "c2": PENALTY, "max_iterations": ITERATIONS, "feature.possible_transitions": True}
    trainer = pycrfsuite.Trainer("lbfgs", settings, verbose=False)
    for rows, spans in documents:
        items = []
        for at in range(len(rows)):
            features = rows[at]
            common = features[counts[features] >= _LEAST_COUNT]
            items.append(names[common].tolist())
        trainer.append(items, labels(spans, len(rows)))
    tagger = pycrfsuite.Tagger()
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(Path(folder, "model")))
        with tagger.open(str(Path(folder, "model"))):
            learned = tagger.info()
    weights = np.zeros((SIZE, len(LABELS)), np.float32)
    transitions = np.zeros((len(LABELS),) * 2, np.float32)
    for (feature, label), weight in learned.state_features.items():
        weights[int(feature), LABELS.index(label)] = weight
    for (before, after), weight in learned.transitions.items():
        transitions[LABELS.index(before), LABELS.index(after)] = weight
    return weights, transitions


def best_labels(scores: np.ndarray, transitions: np.ndarray) -> str:
    """The best sequence of LABELS, by Viterbi's algorithm. `scores` is (tokens, LABELS)."""
    best = scores[0].astype(float)
    came_from = np.zeros(scores.shape, int)
    for at in range(1, len(scores)):
        paths = best[:, None] + transitions
        came_from[at] = paths.argmax(axis=0)
        best = paths.max(axis=0) + scores[at]
    path = [int(best.argmax())]
    for at in range(len(scores) - 1, 0, -1):
        path.append(came_from[at, path[-1]])
    return "".join(LABELS[label] for label in reversed(path))


def spans_of(labelling: str) -> list[Span]:
    """The spans of two tokens or more. One opens at B, or at an I after O, and closes before the next O or B."""
    return [Span(*match.span()) for match in re.finditer("(?:B|(?<![BIE])I)[IE]+", labelling)]
