"""Intervals and paired tests, by resampling documents (Efron and Tibshirani 1993)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

RESAMPLES = 4000
_WEIGHTS = {"precision": (1, 1, 0), "recall": (1, 0, 1), "f1": (1, 0.5, 0.5), "share": (1, 1, 1)}


class Comparison(NamedTuple):
    difference: float
    low: float
    high: float
    p: float  # two-sided

    def __str__(self) -> str:
        p = f"p < {2 / RESAMPLES:g}" if self.p == 0 else f"p = {self.p:.3f}"
        return f"{self.difference:+.1f} ({self.low:+.1f} to {self.high:+.1f}), {p}"


def score(totals: np.ndarray, measure: str) -> np.ndarray:
    """A percentage from (..., 3) totals of TP, FP and FN."""
    return 100 * totals[..., 0] / (totals * _WEIGHTS[measure]).sum(axis=-1).clip(min=0.5)


def interval(runs: Sequence[np.ndarray], measure: str) -> tuple[float, float]:
    """The 95% interval of some runs' mean score. Each run is (documents, 3), over the same documents."""
    low, high = np.percentile(resampled(runs, measure), [2.5, 97.5])
    return low, high


def compare(ours: Sequence[np.ndarray], theirs: Sequence[np.ndarray], measure: str = "f1") -> Comparison:
    """Our mean score less theirs, with its 95% interval and p-value.

    Both sides meet the same resamples. This covers the choice of documents, and not that of seeds.
    """
    difference = _mean_score(ours, measure) - _mean_score(theirs, measure)
    gaps = resampled(ours, measure) - resampled(theirs, measure)
    low, high = np.percentile(gaps, [2.5, 97.5])
    smaller_tail = min((gaps <= 0).mean(), (gaps >= 0).mean())
    return Comparison(difference, low, high, min(2 * smaller_tail, 1.0))


def _mean_score(runs: Sequence[np.ndarray], measure: str) -> float:
    return np.mean([score(rows.sum(axis=0), measure) for rows in runs])


def resampled(runs: Sequence[np.ndarray], measure: str) -> np.ndarray:
    """The runs' mean score on each of RESAMPLES draws of the documents. The draws are always the same."""
    times = _times_drawn(len(runs[0]))
    return np.mean([score(times @ rows, measure) for rows in runs], axis=0)


@lru_cache(maxsize=8)
def _times_drawn(count: int) -> np.ndarray:
    """How often each of `count` documents is in each resample: (RESAMPLES, count)."""
    # RandomState's stream is frozen, so the tables have the same bytes under every NumPy.
    drawn = np.random.RandomState(0).randint(count, size=(RESAMPLES, count))
    cells = drawn + count * np.arange(RESAMPLES)[:, None]
    return np.bincount(cells.ravel(), minlength=drawn.size).reshape(drawn.shape)
