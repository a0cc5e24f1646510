"""Systems work on tokens. This carries a raw document's spans from characters to tokens, and back."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from operator import itemgetter

from quotex.document import Document, Entity, Quote, Span
from quotex.text.lang.portuguese import treebank_tokens
from quotex.text.tokens import Token, plain, plain_tokens, sentence_starts


def tokens_in(text: str, lang: str) -> list[Token]:
    """Portuguese is split as the corpora and the vectors are. Any other language only at spaces and punctuation."""
    return treebank_tokens(text) if lang == "pt" else plain_tokens(text)


@dataclass(frozen=True)
class Aligned:
    """A document with its text and its tokens, whichever of the two it came with."""

    source: Document
    text: str
    tokens: list[Token]

    @classmethod
    def of(cls, source: Document, lang: str = "pt") -> "Aligned":
        if source.text is not None:
            return cls(source, source.text, tokens_in(source.text, lang))
        ends = accumulate(len(word) + 1 for word in source.words)
        tokens = [Token(plain(w), end - len(w) - 1, end - 1) for w, end in zip(source.words, ends, strict=True)]
        return cls(source, " ".join(source.words), tokens)

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(map(itemgetter(0), self.tokens))

    def in_tokens(self) -> Document:
        """The source as a tokenised document. A span that cuts a token takes it whole."""
        if self.source.text is None:
            return self.source
        starts, ends = [token.start for token in self.tokens], [token.end for token in self.tokens]

        def convert(span: Span) -> Span | None:
            first, last = bisect_right(ends, span.start), bisect_left(starts, span.end)
            return Span(first, last) if first < last else None

        labels = moved(self.source, convert)
        return replace(labels, text=None, words=self.words, sentence_starts=sentence_starts(self.words))

    def restored(self, predicted: Document) -> Document:
        """The source with labels that were predicted on its tokens."""
        if self.source.text is not None:
            predicted = moved(predicted, self.characters)
        return replace(self.source, entities=predicted.entities, quotes=predicted.quotes)

    def characters(self, span: Span) -> Span:
        return Span(self.tokens[span.start].start, self.tokens[span.end - 1].end)


def moved(document: Document, convert: Callable[[Span], Span | None]) -> Document:
    """Convert every labelled span. What loses all its spans is dropped."""

    def each(spans: Iterable[Span]) -> tuple[Span, ...]:
        return tuple(dict.fromkeys(filter(None, map(convert, spans))))

    def one(span: Span | None) -> Span | None:
        return convert(span) if span else None

    quotes = [
        Quote(
            quote.kind, each(quote.content), one(quote.cue), one(quote.author), quote.confidence, quote.name_confidence
        )
        for quote in document.quotes
    ]
    entities = [
        Entity(
            entity.type,
            each(entity.mentions),
            one(entity.name),
            each(entity.named),
            one(entity.role),
            one(entity.affiliation),
            entity.gender,
            entity.typed,
        )
        for entity in document.entities
    ]
    return replace(
        document,
        quotes=tuple(quote for quote in quotes if quote.content),
        entities=tuple(entity for entity in entities if entity.mentions),
    )
