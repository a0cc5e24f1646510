"""Quotations as QSample sees them: content spans that include their marks, with no nesting and no speakers."""

from collections.abc import Sequence

from quotex.document import Document, Span
from quotex.scoring.counts import Counts
from quotex.text.alignment import Aligned
from quotex.text.intervals import outermost
from quotex.text.tokens import plain

TYPES = ("direct", "indirect", "mixed")
_CUT = (",", ".", ":", "?")
_SCALE = 1000  # partial credit is counted in thousandths, so that counts stay whole numbers


def spans(document: Document) -> list[Span]:
    """The outermost pieces of a tokenised document, direct ones widened to their marks.

    As in QSample, a last token that is one of , . : ? is cut off, and pieces of one token are dropped.
    """
    words = [plain(word) for word in document.words]
    pieces = []
    for quote in document.quotes:
        for span in quote.content:
            start = span.start
            end = span.end
            if quote.kind == "direct" and words[start] != '"':
                if start > 0 and words[start - 1] == '"':
                    start -= 1
                if end < len(words) and words[end] == '"':
                    end += 1
            if words[end - 1] in _CUT:
                end -= 1
            pieces.append(Span(start, end))
    return outermost(span for span in pieces if span.end - span.start > 1)


def type_of(words: Sequence[str], span: Span) -> str:
    """Which of TYPES a span is. `words` have every double mark in its plain form."""
    inside = words[span.slice]
    if inside[0] == inside[-1] == '"':
        return "direct"
    return "mixed" if '"' in inside else "indirect"


def count(gold: Document, predicted: Document) -> dict[str, Counts]:
    """QSample's scores, on tokens split at spaces and punctuation whatever the system.

    A type's precision is over its predictions against all gold spans, and its recall the other way round. So each has
    its own counts: tp and fp for precision, and tp and fn for recall.
    """
    tokenised = [Aligned.of(document, "en").in_tokens() for document in (gold, predicted)]
    expected, found = map(spans, tokenised)
    counts = {}
    for side, own, others in (("precision", found, expected), ("recall", expected, found)):
        for kind in ("all", *TYPES):
            chosen = [span for span in own if kind in ("all", type_of(tokenised[0].words, span))]
            strict = len(set(chosen) & set(others))
            partial = round(_SCALE * sum(_shared(span, other) for span in chosen for other in others))
            for name, right, whole in (("strict", strict, len(chosen)), ("partial", partial, _SCALE * len(chosen))):
                rest = whole - right
                counted = Counts(right, fp=rest) if side == "precision" else Counts(right, fn=rest)
                counts[f"content {name} {side} {kind}"] = counted
    return counts


def _shared(span: Span, other: Span) -> float:
    """The share of `span` that lies in `other`."""
    overlap = min(span.end, other.end) - max(span.start, other.start)
    return max(overlap, 0) / (span.end - span.start)
