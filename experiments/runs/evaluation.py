"""Score a whole-document system on corpora, and make the records of that."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from experiments.runs.records import Job, Outcome, by_document
from quotex import corpora, scoring
from quotex.corpora.records import KINDS
from quotex.document import Document, Span
from quotex.scoring import Counts, content

_BINS = 10


def author_rule(corpus: str) -> scoring.AuthorRule:
    """When an author counts as right on a corpus."""
    return corpora.get(corpus).author_rule


def scored(
    job: Job, documents: dict[str, list[Document]], predict: Callable[[Document], Document], splits: Sequence[str]
) -> Outcome:
    outcome = Outcome({})
    for corpus, members in documents.items():
        folder = replace(job, corpus=corpus).folder
        for split in splits:
            if gold := corpora.in_split(members, split):
                predicted = [predict(document) for document in gold]
                outcome.records.setdefault(folder, {})[split] = evaluate(corpus, gold, predicted)
                if split == "test":
                    outcome.predictions[folder / "test.jsonl"] = predicted
    return outcome


def evaluate(corpus: str, gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, Any]:
    pairs = scoring.aligned(gold, predicted)
    record = by_document(gold, (_counts(corpus, *pair) for pair in pairs))
    return record | {"reliability": _reliability(pairs, author_rule(corpus))}


def _counts(corpus: str, gold: Document, predicted: Document) -> dict[str, Counts]:
    counts = scoring.count_all(gold, predicted, author_rule(corpus))
    counts["direct pairs, by first token"] = scoring.count_pairs(gold, predicted, rule=scoring.same_head)
    if corpus == "quotrees":  # its spans follow other conventions, so a loose match is counted too
        counts |= {f"{kind} pairs, overlapping": _loose(gold, predicted, kind) for kind in KINDS}
    if corpus == "litbank":
        counts["names in the speaker's chain"] = _in_chain(gold, predicted)
    if corpus in ("polnear", "webquotes"):
        counts |= content.count(gold, predicted)
    return counts


def _loose(gold: Document, predicted: Document, kind: str) -> Counts:
    found = [(span, quote.author) for quote in predicted.quotes for span in quote.content if quote.author]
    hits = [
        any(span.overlaps(guess) and quote.author and quote.author.overlaps(author) for guess, author in found)
        for span, quote in gold.pieces(kind)
    ]
    return Counts(sum(hits), 0, len(hits) - sum(hits))


def _in_chain(gold: Document, predicted: Document) -> Counts:
    """On right spans whose predicted speaker has a name: whether that name is a mention of the true speaker."""
    names = {mention: entity.name for entity in predicted.entities if entity.name for mention in entity.mentions}
    authors = {span: quote.author for span, quote in gold.pieces("direct")}
    hits = [
        any(names[quote.author].overlaps(mention) for mention in scoring.coreferent(gold, true))
        for span, quote in predicted.pieces("direct")
        if quote.author in names and (true := authors.get(span))
    ]
    return Counts(sum(hits), len(hits) - sum(hits), 0)


def _reliability(pairs: Sequence[tuple[Document, Document]], rule: scoring.AuthorRule) -> list[list[float]]:
    """For each tenth of confidence: the pieces, those with the right span and author, and their summed confidence."""
    bins = [[0, 0, 0.0] for _ in range(_BINS)]
    for gold, predicted in pairs:
        authors: dict[tuple[str, Span], Span | None] = {(q.kind, s): q.author for q in gold.quotes for s in q.content}
        for quote in predicted.quotes:
            for span in quote.content if quote.confidence is not None else ():
                true, confidence = authors.get((quote.kind, span)), quote.confidence or 0.0
                right = (quote.kind, span) in authors and scoring.same_author(true, quote.author, rule)
                row = bins[min(int(confidence * _BINS), _BINS - 1)]
                row[:] = row[0] + 1, row[1] + right, round(row[2] + confidence, 3)
    return bins
