"""Weighted interval scheduling."""

from bisect import bisect_right
from collections.abc import Mapping

from quotex.document import Span


def heaviest_apart(weights: Mapping[Span, float]) -> list[Span]:
    """The spans, no two overlapping, whose weights have the largest sum. It takes time n log n."""
    spans = sorted((span for span, weight in weights.items() if weight > 0), key=lambda span: (span.end, span.start))
    ends = [span.end for span in spans]
    compatible = [bisect_right(ends, span.start) for span in spans]
    best = [0.0]
    for span, before in zip(spans, compatible, strict=True):
        best.append(max(best[-1], best[before] + weights[span]))
    chosen, count = [], len(spans)
    while count:
        if best[count] > best[count - 1]:
            chosen.append(spans[count - 1])
            count = compatible[count - 1]
        else:
            count -= 1
    return chosen[::-1]
