"""ETL: learned rules correct the rule-based system, first on each candidate and then on its author's distance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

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
        """The rules that mend most of the rule-based system's errors on labelled documents."""
        quotes = [example for document in documents for example in _quote_examples(document)]
        authors = [example for document in documents for example in _author_examples(document)]
        return cls(_learned(quotes), _learned(authors))

    def predict(self, document: Document, heads: Sequence[int]) -> Document:
        """The document with direct quotations, whose authors are chosen among `heads`."""
        initial = set(rules.accepted(document))
        scores = {}
        for span in candidates.quote_candidates(document):
            if corrected(_features(document, span), int(span in initial), self.quote_rules):
                scores[span] = 1 if span in initial else 0  # where two overlap, the rule-based choice wins
        quotes = best_apart(scores)
        heads = candidates.outside(heads, quotes)
        authors = {}
        for quote in quotes:
            row = _author_features(document, heads, quote)
            label = corrected(row, _initial_author(document, heads, quote), self.author_rules)
            near = candidates.neighbours(heads, quote, -_DISTANCES[0], _DISTANCES[-1])
            authors[quote] = near.get(_DISTANCES[label])
        return candidates.with_heads(document, authors, heads)


class _Example(NamedTuple):
    row: Row
    initial: int  # the rule-based system's label
    gold: int


def _learned(examples: Sequence[_Example]) -> list[Rule]:
    rows, initial, gold = zip(*examples, strict=True)
    return learn(rows, initial, gold)


def _quote_examples(document: Document) -> Iterator[_Example]:
    gold = candidates.gold_quotes(document)
    initial = set(rules.accepted(document))
    for span in candidates.quote_candidates(document):
        yield _Example(_features(document, span), int(span in initial), int(span in gold))


def _author_examples(document: Document) -> Iterator[_Example]:
    gold = candidates.gold_quotes(document)
    heads = candidates.outside(candidates.gold_heads(document), gold)
    for span, author in gold.items():
        steps = candidates.distance(heads, span, author)
        if steps in _DISTANCES:
            row = _author_features(document, heads, span)
            yield _Example(row, _initial_author(document, heads, span), _DISTANCES.index(steps))


def _initial_author(document: Document, heads: Sequence[int], quote: Span) -> int:
    return _DISTANCES.index(rules.author_distance(document, heads, quote))


def _author_features(document: Document, heads: Sequence[int], quote: Span) -> Row:
    is_head = [at in heads for at in _places(quote)]
    return [*_features(document, quote), *is_head]


def _features(document: Document, span: Span) -> Row:
    """Word, tag and speech verb at each place in the window, and the span's length class."""
    row: list[str | int] = [(span.end - span.start).bit_length(), document.words[span.start][:1].isupper()]
    for at in _places(span):
        if 0 <= at < len(document.words):
            row += [normalise(document.words[at]), document.pos[at], rules.speech_verbs(document, at, at + 1)]
        else:
            row += ["", "", 0]
    return row


def _places(span: Span) -> list[int]:
    return [*range(span.start - _WINDOW, span.start + 1), *range(span.end - 1, span.end + _WINDOW)]
