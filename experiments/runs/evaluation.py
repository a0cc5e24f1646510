"""Score a whole-document system on corpora, and make the records of that."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from experiments.runs.data import CONTENT_CORPORA
from experiments.runs.records import Job, Outcome, by_document
from quotex import corpora, scoring
from quotex.corpora.records import KINDS
from quotex.document import Document
from quotex.scoring import Counts, content, speakers

_BINS = 10

Pair = tuple[Document, Document]  # gold, and predicted


def author_rule(corpus: str) -> scoring.AuthorRule:
    """When an author counts as right on a corpus."""
    return corpora.get(corpus).author_rule


def scored(
    job: Job, documents: dict[str, list[Document]], predict: Callable[[Document], Document], splits: Sequence[str]
) -> Outcome:
    """A record for each corpus with the counts of each of its `splits`, and the predictions on the test split."""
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
    """Each document's counts, and how often the pieces and the names of each tenth of confidence were right."""
    pairs = scoring.aligned(gold, predicted)
    rows = [_counts(corpus, *pair) for pair in pairs]
    record = {"reliability": _binned(_judged_pieces(pairs, author_rule(corpus)))}
    if corpora.get(corpus).has_names or corpora.get(corpus).overlay:
        said = _speakers(corpus, pairs)
        rows = [row | speakers.count_speakers(*both) for row, both in zip(rows, said, strict=True)]
        record["name reliability"] = _binned(_judged_names(said))
    return by_document(gold, rows) | record


def speaker_counts(gold: Sequence[Document], predict: Callable[[Document], Document]) -> dict[str, Any]:
    """Each document's counts of who spoke. The documents must have every name labelled."""
    rows = [speakers.count_speakers(speakers.said_in(own), speakers.said_in(predict(own))) for own in gold]
    return by_document(gold, rows)


def _speakers(corpus: str, pairs: Sequence[Pair]) -> list[tuple[list[speakers.Said], list[speakers.Said]]]:
    """A document that the overlay leaves out has no speaker to score."""
    described = corpora.with_speakers(corpus, [gold for gold, _ in pairs])
    found = []
    for (plain, predicted), gold in zip(pairs, described, strict=True):
        is_left_out = corpora.get(corpus).overlay and gold.entities is plain.entities
        found.append(([], []) if is_left_out else (speakers.said_in(gold), speakers.said_in(predicted)))
    return found


def _counts(corpus: str, gold: Document, predicted: Document) -> dict[str, Counts]:
    counts = scoring.count_all(gold, predicted, author_rule(corpus))
    counts["direct pairs, by first token"] = scoring.count_pairs(gold, predicted, rule=scoring.same_head)
    if not corpora.get(corpus).own_rules:  # its spans follow other conventions, so loose matches are counted too
        counts |= {f"{kind} pairs, overlapping": _loose(gold, predicted, kind) for kind in KINDS}
        counts["names in the speaker's chain"] = _in_chain(gold, predicted)
    if corpus in CONTENT_CORPORA.values():
        counts |= content.count(gold, predicted)
    return counts


def _loose(gold: Document, predicted: Document, kind: str) -> Counts:
    found = [(span, quote.author) for quote in predicted.quotes for span in quote.content if quote.author]
    hits = [
        any(span.overlaps(guess) and quote.author and quote.author.overlaps(author) for guess, author in found)
        for span, quote in gold.pieces(kind)
    ]
    return Counts(hits.count(True), 0, hits.count(False))


def _in_chain(gold: Document, predicted: Document) -> Counts:
    """On right spans whose predicted speaker has a name: whether that name is a mention of the true speaker."""
    names = {mention: entity.name for entity in predicted.entities if entity.name for mention in entity.mentions}
    authors = {span: quote.author for span, quote in gold.pieces("direct")}
    hits = [
        any(names[quote.author].overlaps(mention) for mention in scoring.coreferent(gold, true))
        for span, quote in predicted.pieces("direct")
        if quote.author in names and (true := authors.get(span))
    ]
    return Counts(hits.count(True), hits.count(False), 0)


def _judged_pieces(pairs: Sequence[Pair], rule: scoring.AuthorRule) -> Iterator[tuple[float | None, bool]]:
    """Each predicted piece's confidence, and whether it has the right span and author."""
    for gold, predicted in pairs:
        authors = {(quote.kind, span): quote.author for quote in gold.quotes for span in quote.content}
        for quote in predicted.quotes:
            for piece in ((quote.kind, span) for span in quote.content):
                yield quote.confidence, piece in authors and scoring.same_author(authors[piece], quote.author, rule)


def _judged_names(
    said: Sequence[tuple[list[speakers.Said], list[speakers.Said]]],
) -> Iterator[tuple[float | None, bool]]:
    """The confidence of each name given on a found piece, and whether it is a form of the speaker's."""
    for gold, predicted in said:
        for true, given in speakers.found_pieces(gold, predicted):
            if given.name:
                yield given.name_confidence, given.name in true.forms


def _binned(judged: Iterable[tuple[float | None, bool]]) -> list[list[float]]:
    """For each tenth of confidence: how many there are, how many are right, and their summed confidence."""
    bins: list[list[tuple[float, bool]]] = [[] for _ in range(_BINS)]
    for confidence, is_right in judged:
        if confidence is not None:
            bins[min(int(confidence * _BINS), _BINS - 1)].append((confidence, is_right))
    return [[len(row), sum(right for _, right in row), round(sum(chance for chance, _ in row), 3)] for row in bins]
