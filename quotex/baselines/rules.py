"""The rule-based system. The thesis gives only its candidates; the filter and the author rule are ours."""

from collections.abc import Sequence

from quotex.document import Document, Span
from quotex.text import candidates
from quotex.text.lang import RELEASED

_VERB_REACH = 6  # tokens between a quotation and its speech verb
_SENTENCE_LENGTH = 6  # tokens from which a quotation needs no speech verb


class Rules:
    @classmethod
    def fit(cls, documents: Sequence[Document]) -> "Rules":
        """The same rules whatever the documents: nothing is learned."""
        return cls()

    def predict(self, document: Document, heads: Sequence[int]) -> Document:
        """The document with direct quotations, whose authors are chosen among `heads`."""
        quotes = accepted(document)
        heads = candidates.outside(heads, quotes)
        authors = {}
        for quote in quotes:
            nearest = candidates.neighbours(heads, quote, 1, 1)
            authors[quote] = nearest.get(author_distance(document, heads, quote))
        return candidates.with_heads(document, authors, heads)


def accepted(document: Document) -> list[Span]:
    """Candidates that an opening double mark begins, if they are long or a speech verb is near."""
    marks = [at for at, word in enumerate(document.words) if word == '"']
    openings = set(marks[::2])
    return [
        span
        for span in candidates.quote_candidates(document)
        if span.start - 1 in openings
        and (
            span.end - span.start >= _SENTENCE_LENGTH
            or speech_verbs(document, span.start - _VERB_REACH, span.start)
            or speech_verbs(document, span.end, span.end + _VERB_REACH)
        )
    ]


def author_distance(document: Document, heads: Sequence[int], quote: Span) -> int:
    """+1 if a speech verb and then a mention follow in the same sentence, and otherwise -1."""
    following = candidates.neighbours(heads, quote, 0, 1).get(1)
    if following is None or "." in document.words[quote.end : following]:
        return -1
    return 1 if speech_verbs(document, quote.end, following) else -1


def speech_verbs(document: Document, start: int, end: int) -> int:
    """How many of the words from `start` to `end` are speech verbs. Either may lie outside the document."""
    return sum(word.lower() in RELEASED.speech_verbs for word in document.words[max(start, 0) : end])
