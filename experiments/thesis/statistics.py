"""What the thesis says about its corpus (chapter 3, §4.5, §4.6), counted on ours. It holds numbers only, no text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from quotex import corpora
from quotex.document import Document
from quotex.support.settings import Settings
from quotex.text import candidates
from quotex.thesis.windows import nominal_bigrams, slots


def describe(documents: Sequence[Document], settings: Settings) -> dict[str, Any]:
    """Sizes and histograms. Their `training` is the thesis's training set: our train and dev together."""
    training = corpora.in_split(documents, "train", "dev")
    test = corpora.in_split(documents, "test")
    parts = {"training": _sizes(training, settings), "test": _sizes(test, settings)}
    return {**parts, "histograms": _histograms(training)}


def _sizes(documents: Sequence[Document], settings: Settings) -> dict[str, int]:
    reach = settings.windows
    sizes: Counter[str] = Counter()
    for document in documents:
        quotes = candidates.gold_quotes(document)
        proposed = set(candidates.quote_candidates(document))
        heads = set(
            candidates.mention_candidates(document, list(quotes), reach.candidates_before, reach.candidates_after)
        )
        authors = [head for head in quotes.values() if head is not None]
        sizes.update(
            {
                "documents": 1,
                "sentences": len(document.sentence_starts),
                "tokens": len(document.words),
                "quotations": len(quotes),
                "documents with quotations": 1 if quotes else 0,
                "quotation candidates": len(proposed),
                "quotations among candidates": len(proposed & quotes.keys()),
                "mentions": len(candidates.gold_heads(document)),
                "mention candidates": len(heads),
                "quotations with an author": len(authors),
                "authors among candidates": len([head for head in authors if head in heads]),
                "distinct authors": len(set(authors)),
            }
        )
    return dict(sizes)


def _histograms(documents: Sequence[Document]) -> dict[str, list[tuple[Any, int]]]:
    found: dict[str, list[Any]] = {}
    bigrams: Counter[tuple[str, str]] = Counter()
    for document in documents:
        quotes = candidates.gold_quotes(document)
        heads = candidates.outside(candidates.gold_heads(document), quotes)
        proposed = candidates.outside(candidates.head_candidates(document), quotes)
        near = [(quote, head) for quote in quotes for head in slots(heads, quote) if head is not None]
        bigrams.update(nominal_bigrams(document, {head for _, head in near}))
        values: dict[str, Iterable[Any]] = {
            "document length": [len(document.words)],
            "quotations in a document": [len(quotes) or None],
            "quotation length": (span.end - span.start for span in quotes),
            "author distance": (candidates.distance(heads, *pair) for pair in quotes.items()),
            "mention type": (candidates.mention_type(document, head) for head in candidates.gold_heads(document)),
            "distance in candidates": (candidates.distance(proposed, *pair) for pair in near),
        }
        for name, items in values.items():
            found.setdefault(name, []).extend(item for item in items if item is not None)
    found["bigram frequency"] = list(bigrams.values())
    return {name: sorted(Counter(items).items()) for name, items in found.items()}
