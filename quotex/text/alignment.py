"""Systems work on tokens. This carries a raw document's spans from characters to tokens, and back."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from operator import itemgetter

from quotex.document import Document, Entity, Quote, Span
from quotex.text import lang as languages
from quotex.text.mending import mended, mended_tokens, placed
from quotex.text.tokens import Token, plain, sentence_starts


def tokens_in(text: str, lang: str) -> list[Token]:
    """The text's tokens, split as the language's corpora and vectors are."""
    return languages.get(lang).tokenise(text)


@dataclass(frozen=True)
class Aligned:
    """A document with its text and its tokens, whichever of the two it came with."""

    source: Document
    text: str
    tokens: list[Token]

    @classmethod
    def of(cls, source: Document, lang: str = "pt", repair_marks: bool = False) -> "Aligned":
        """The document with its tokens.

        With `repair_marks`, they read entities and misread UTF-8 as what those stand for. The text is unchanged.
        """
        if source.text is None:
            tokens = _mended_words(source.words) if repair_marks else _spaced(source.words)
            return cls(source, " ".join(source.words), tokens)
        if repair_marks:
            return cls(source, source.text, mended_tokens(source.text, languages.get(lang).tokenise))
        return cls(source, source.text, tokens_in(source.text, lang))

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Each token's plain form."""
        return tuple(map(itemgetter(0), self.tokens))

    def in_tokens(self) -> Document:
        """The source as a tokenised document. A span that cuts a token takes it whole."""
        if self.source.text is None:
            return self.source
        starts = [token.start for token in self.tokens]
        ends = [token.end for token in self.tokens]

        def convert(span: Span) -> Span | None:
            first = bisect_right(ends, span.start)
            last = bisect_left(starts, span.end)
            return Span(first, last) if first < last else None

        labels = moved(self.source, convert)
        return replace(labels, text=None, words=self.words, sentence_starts=sentence_starts(self.words))

    def restored(self, predicted: Document) -> Document:
        """The source with labels that were predicted on its tokens."""
        if self.source.text is not None:
            predicted = moved(predicted, self.characters)
        return replace(self.source, entities=predicted.entities, quotes=predicted.quotes)

    def characters(self, span: Span) -> Span:
        """The characters that a span of tokens covers."""
        return Span(self.tokens[span.start].start, self.tokens[span.end - 1].end)


def _spaced(words: Sequence[str]) -> list[Token]:
    """The tokens of words that are written with one space between them."""
    starts = accumulate((len(word) + 1 for word in words), initial=0)
    return [Token(plain(word), start, start + len(word)) for word, start in zip(words, starts, strict=False)]


def _mended_words(words: Sequence[str]) -> list[Token]:
    tokens = _spaced(words)
    text = " ".join(words)
    if mended(text) == text:
        return tokens
    mended_words = [mended(word) for word in words]
    mended_text = " ".join(mended_words)
    twins = _spaced(mended_words)
    return [placed(twin, mended_text, token.start, token.end) for twin, token in zip(twins, tokens, strict=True)]


def moved(document: Document, convert: Callable[[Span], Span | None]) -> Document:
    """The document with every labelled span converted. What loses all its spans is dropped."""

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
