"""The kinds of quotation, mention and distance that the diagnostic tables tell apart."""

from quotex.document import Document, Span
from quotex.text import candidates
from quotex.text.tokens import normalise

ALL = "all"
SENTENCES = "whole sentences"
FRAGMENTS = "fragments"
_MARKS = {'"': "after a double mark", "'": "after a single mark", "-": "after a dash", ":": "after a colon"}
_UNMARKED = "after no mark"
QUOTATIONS = (ALL, SENTENCES, FRAGMENTS, *_MARKS.values(), _UNMARKED)
MENTIONS = ("named", "nominal", "pronominal")
_OTHER_DISTANCE = "other"
DISTANCES = ("-3", "-2", "-1", "+1", _OTHER_DISTANCE)
# What a gold quotation must pass, in order, to end as a right pair.
FUNNEL = (
    "gold quotations with an author",
    "proposed by the candidate rules",
    "accepted as a quotation",
    "author among the mention candidates",
    "author accepted as a mention",
    "author in one of the four slots",
    "author chosen",
)


def of_quotation(document: Document, span: Span) -> set[str]:
    """Those of QUOTATIONS that a span belongs to. It is taken for a whole sentence if it begins with a capital.

    Only the text decides, so gold and predicted spans are sorted by the same rule.
    """
    form = SENTENCES if document.words[span.start][:1].isupper() else FRAGMENTS
    before = normalise(document.words[span.start - 1]) if span.start > 0 else ""
    return {ALL, form, _MARKS.get(before, _UNMARKED)}


def of_distance(gold: Document, span: Span, author: int) -> str:
    """Which of DISTANCES lies between a gold quotation and the head of its author, counted in gold mentions."""
    heads = candidates.outside(candidates.gold_heads(gold), candidates.gold_quotes(gold))
    steps = candidates.distance(heads, span, author)
    if steps is None or f"{steps:+}" not in DISTANCES:
        return _OTHER_DISTANCE
    return f"{steps:+}"
