"""BIOES tags: spans into tags, and the network's scores back into spans."""

from collections.abc import Iterable

import numpy as np

from quotex.document import Span
from quotex.text.intervals import outermost

LAYERS = ("direct", "indirect", "inner", "cue", "mention", "author")  # "inner" is indirect, inside another
# Networks that link names have these too. The last has no spans: its first three tags are the types of speaker.
NAME_LAYERS = ("name", "role", "affiliation", "type")
TAGS = OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
UNLABELLED = len(TAGS)  # in place of a tag that the labels do not tell
_UNLIKELY = -9.0  # a span is not begun or ended where that tag's log-odds against O are lower
_RULED_OUT = -100.0


def encode(spans: Iterable[Span], length: int) -> np.ndarray:
    """The tag of each of `length` tokens. Of spans that overlap, the outermost is kept."""
    tags = np.full(length, OUTSIDE)
    for span in outermost(spans):
        tags[span.slice] = INSIDE
        tags[span.start] = BEGIN
        tags[span.end - 1] = END if span.end - span.start > 1 else SINGLE
    return tags


def close_off(scores: np.ndarray, edge: int) -> None:
    """Rule out, in place, that a span goes on past this token: the first (`edge` is BEGIN) or the last (END).

    Training cuts its stretches anywhere, so at a document's edge the network may suppose that there is more text.
    """
    for cut_off, whole in ((INSIDE, edge), (BEGIN + END - edge, SINGLE)):
        scores[..., whole] = np.logaddexp(scores[..., whole], scores[..., cut_off])


def split_at(scores: np.ndarray, starts: np.ndarray) -> None:
    """Rule out, in place, that a span runs on into any of the tokens `starts`. `scores` is (tokens, TAGS)."""
    for tokens, edge in ((starts, BEGIN), (starts - 1, END)):
        part = scores[tokens]
        close_off(part, edge)
        part[:, [INSIDE, BEGIN + END - edge]] = _RULED_OUT
        scores[tokens] = part


def may_bound(scores: np.ndarray) -> np.ndarray:
    """Where a span might begin or end. The last axis of `scores` is TAGS."""
    return (
        np.maximum(np.maximum(scores[..., BEGIN], scores[..., END]), scores[..., SINGLE])
        > scores[..., OUTSIDE] + _UNLIKELY
    )


def viterbi(scores: np.ndarray, eagerness: float = 0.0) -> list[Span]:
    """The best well-formed tag sequence for log-probabilities of (tokens, TAGS).

    With the constraints as the only transition scores, a path is either outside or inside a span. And it changes only
    where a boundary is plausible, so the loop visits just those tokens. `eagerness` is taken off the score of O.
    """
    if eagerness:
        scores = scores.copy()
        scores[:, OUTSIDE] -= eagerness
    visited = np.flatnonzero(may_bound(scores))
    if not len(visited):
        return []
    through = (scores[:, INSIDE] - scores[:, OUTSIDE]).cumsum(dtype=np.float64)[visited]
    near = scores[visited]
    gains = (near - near[:, :1]).astype(np.float64)
    opening = gains[:, BEGIN] - through
    closing = gains[:, END] + through - gains[:, INSIDE]
    # A span gains the sum of its opening and its closing, and is never chosen unless that is positive.
    best_opening = np.maximum.accumulate(opening)
    best_closing = np.maximum.accumulate(closing[::-1])[::-1]
    useful = (opening + best_closing > 0) | (best_opening + closing > 0) | (gains[:, SINGLE] > 0)
    columns = (column[useful].tolist() for column in (visited, opening, closing, gains[:, SINGLE]))
    outside = 0.0
    inside = -np.inf
    path: tuple = ()  # linked lists of (start, end, the path before it)
    begun: tuple = ()
    for at, begin, end, single in zip(*columns, strict=True):
        before = outside
        earlier = path
        if inside + end > outside:
            outside = inside + end
            path = (begun[0], at + 1, begun[1])
        if before + single > outside:
            outside = before + single
            path = (at, at + 1, earlier)
        if before + begin > inside:
            inside = before + begin
            begun = (at, earlier)
    spans = []
    while path:
        start, stop, path = path
        spans.append(Span(start, stop))
    return spans[::-1]


def certainty(scores: np.ndarray, span: Span) -> float:
    """The log-probability of a span's boundaries."""
    if span.end - span.start == 1:
        return float(scores[span.start, SINGLE])
    return float(scores[span.start, BEGIN] + scores[span.end - 1, END])
