"""Ways to choose spans that do not overlap."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping

from quotex.document import Span


def heaviest_apart(weights: Mapping[Span, float]) -> list[Span]:
    """The spans, no two overlapping, whose weights have the largest sum. It takes time n log n."""
    spans = sorted((span for span, weight in weights.items() if weight > 0), key=lambda span: (span.end, span.start))
    ends = [span.end for span in spans]
    compatible = [bisect_right(ends, span.start) for span in spans]
    best = [0.0]
    for span, before in zip(spans, compatible, strict=True):
        best.append(max(best[-1], best[before] + weights[span]))
    chosen = []
    count = len(spans)
    while count:
        if best[count] > best[count - 1]:
            chosen.append(spans[count - 1])
            count = compatible[count - 1]
        else:
            count -= 1
    return chosen[::-1]


def best_apart(scores: Mapping[Span, float]) -> list[Span]:
    """The spans that remain, in order, when of two that overlap the one with the higher score is kept."""
    kept: list[Span] = []
    for span in sorted(scores, key=lambda span: (-scores[span], span)):
        at = bisect_left(kept, span)
        if not any(span.overlaps(other) for other in kept[max(at - 1, 0) : at + 1]):
            kept.insert(at, span)
    return kept


def outermost(spans: Iterable[Span]) -> list[Span]:
    """The spans that remain when of two that overlap the earlier is kept, or failing that the longer."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not kept or kept[-1].end <= span.start:
            kept.append(span)
    return kept
