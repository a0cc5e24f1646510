"""ETL: learned rules correct the rule-based system, first on each candidate and then on its author's distance."""

from collections.abc import Sequence
from dataclasses import dataclass

from quotex.baselines import rules
from quotex.baselines.transformations import Row, Rule, corrected, learn
from quotex.document import Document, Span
from quotex.text import candidates
from quotex.text.intervals import best_apart
from quotex.text.tokens import normalise

_DISTANCES = (-3, -2, -1, 1, 2)
_WINDOW = 4


@dataclass(frozen=True)
class Etl:
    quote_rules: list[Rule]
    author_rules: list[Rule]

    @classmethod
    def fit(cls, documents: Sequence[Document]) -> "Etl":
        quotes, authors = [], []
        for document in documents:
            gold, initial = candidates.gold_quotes(document), set(rules.accepted(document))
            for span in candidates.quote_candidates(document):
                quotes.append((_features(document, span), int(span in initial), int(span in gold)))
            heads = candidates.outside(candidates.gold_heads(document), gold)
            for span, author in gold.items():
                if (steps := candidates.distance(heads, span, author)) in _DISTANCES:
                    authors.append((*_author_example(document, heads, span), _DISTANCES.index(steps)))
        return cls(learn(*zip(*quotes, strict=True)), learn(*zip(*authors, strict=True)))

    def predict(self, document: Document, heads: Sequence[int]) -> Document:
        initial = set(rules.accepted(document))
        quotes = best_apart(
            {
                span: span in initial
                for span in candidates.quote_candidates(document)
                if corrected(_features(document, span), int(span in initial), self.quote_rules)
            }
        )
        heads = candidates.outside(heads, quotes)
        authors = {}
        for quote in quotes:
            steps = _DISTANCES[corrected(*_author_example(document, heads, quote), self.author_rules)]
            authors[quote] = candidates.neighbours(heads, quote, -_DISTANCES[0], _DISTANCES[-1]).get(steps)
        return candidates.with_heads(document, authors, heads)


def _author_example(document: Document, heads: Sequence[int], quote: Span) -> tuple[Row, int]:
    is_head = [at in heads for at in _places(quote)]
    return [*_features(document, quote), *is_head], _DISTANCES.index(rules.author_distance(document, heads, quote))


def _features(document: Document, span: Span) -> Row:
    """Word, tag and speech verb at each place in the window, and the span's length class."""
    row: list[str | int] = [(span.end - span.start).bit_length(), document.words[span.start][:1].isupper()]
    for at in _places(span):
        inside = 0 <= at < len(document.words)
        word, tag = (normalise(document.words[at]), document.pos[at]) if inside else ("", "")
        row += [word, tag, inside and rules.speech_verbs(document, at, at + 1)]
    return row


def _places(span: Span) -> list[int]:
    return [*range(span.start - _WINDOW, span.start + 1), *range(span.end - 1, span.end + _WINDOW)]
