"""The greedy span model: from each cue, the nearest boundaries on either side."""

from collections.abc import Sequence

import numpy as np

from quotex.document import Span

CUE_REACH = 30
SPAN_REACH = 50


def spans(cues: Sequence[int], begins: np.ndarray, ends: np.ndarray) -> list[Span]:
    """The spans around the cues. `begins` and `ends` are each token's scores, of which only the sign matters."""
    taken = np.zeros(len(begins), bool)
    found = []
    for cue in cues:
        for step, near, far in ((1, begins, ends), (-1, ends, begins)):
            first = _nearest(near, cue, step, CUE_REACH)
            second = None if first is None else _nearest(far, first, step, SPAN_REACH)
            if any(at is not None and taken[at] for at in (first, second)):
                break  # a clash gives up the cue's other side too
            if first is not None and second is not None:
                found.append(Span(min(first, second), max(first, second) + 1))
                taken[found[-1].slice] = True
    return sorted(found)


def _nearest(scores: np.ndarray, origin: int, step: int, reach: int) -> int | None:
    places = range(origin + step, origin + step * (reach + 1), step)
    return next((at for at in places if 0 <= at < len(scores) and scores[at] > 0), None)
