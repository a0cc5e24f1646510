"""`make breakdown`: count a run's stored test predictions again, by kind. It needs the corpus, and no model."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from pathlib import Path

from experiments.runs import layout
from experiments.runs.records import Job, by_document
from experiments.thesis import counted, kinds, oracle, thesis_runs
from quotex import corpora
from quotex.corpora.records import read_records
from quotex.document import Document, Span
from quotex.scoring import Counts, aligned, count_pairs, count_sets, count_spans, same_head
from quotex.support.storage import write_json
from quotex.text import candidates
from quotex.text.alignment import Aligned


def refresh(job: Job) -> None:
    """Write the job's breakdown to `build/`, unless it has no test predictions or they have a current one."""
    fresh = layout.fresh() / job.folder
    folder = fresh if counted.has_predictions(fresh) else layout.published() / job.folder
    if not counted.has_predictions(folder):
        return
    key = counted.key(folder)
    if not layout.is_current(folder / counted.FILE, counted.FORMAT, key):
        write_json(fresh / counted.FILE, counted.FORMAT, {"key": key, **count(job, folder)})


def count(job: Job, folder: Path) -> dict[str, object]:
    """Each test document's counts, from the predictions in `folder`."""
    _, _, scored = thesis_runs.division(job)
    documents = scored["test"]
    predicted, assisted = (_in_tokens(job.corpus, folder / name) for name in counted.PREDICTIONS)
    reach = job.settings.windows
    rows = []
    for gold, chained, helped in zip(documents, predicted, assisted, strict=True):
        quotes = list(candidates.gold_quotes(chained))
        proposed = candidates.mention_candidates(gold, quotes, reach.candidates_before, reach.candidates_after)
        rows.append(
            by_quotation(gold, chained, helped)
            | by_mention(gold, chained, proposed)
            | by_distance(gold, chained, helped)
            | {"every candidate": count_sets(candidates.gold_quotes(gold), candidates.quote_candidates(gold))}
        )
    return by_document(documents, rows)


def by_quotation(gold: Document, predicted: Document, with_gold_mentions: Document) -> dict[str, Counts]:
    """For each kind of quotation, the scorer's counts when both sides keep only their quotations of that kind."""
    spans = {span for document in (gold, predicted, with_gold_mentions) for span, _ in document.pieces("direct")}
    counts = {}
    for kind in kinds.QUOTATIONS:
        kept = {span for span in spans if kind in kinds.of_quotation(gold, span)}
        counts[f"spans: {kind}"] = count_spans(_keeping(gold, kept), _keeping(predicted, kept))
        counts[f"pairs: {kind}"] = _pairs(gold, predicted, kept)
        counts[f"pairs, gold mentions: {kind}"] = _pairs(gold, with_gold_mentions, kept)
        if kind in (kinds.ALL, kinds.SENTENCES):
            counts[f"found pairs: {kind}"] = _pairs(gold, predicted, kept & _found(gold, predicted))
            found = kept & _found(gold, with_gold_mentions)
            counts[f"found pairs, gold mentions: {kind}"] = _pairs(gold, with_gold_mentions, found)
    return counts


def by_mention(gold: Document, predicted: Document, proposed: Collection[int]) -> dict[str, Counts]:
    """For each kind of mention, the heads among those `proposed`, and the pairs whose gold author is of that kind."""
    named = oracle.with_gold_names(gold)  # so that a name that the tagger missed still counts as a name
    authors = candidates.gold_quotes(gold)
    counts = {}
    for kind in kinds.MENTIONS:
        of_kind = {at for at in range(len(gold.words)) if candidates.mention_type(named, at) == kind}
        heads = of_kind.intersection(proposed)
        counts[f"mentions: {kind}"] = count_sets(
            heads.intersection(candidates.gold_heads(gold)), heads.intersection(candidates.gold_heads(predicted))
        )
        kept = {span for span, author in authors.items() if author in of_kind}
        counts[f"pairs by author: {kind}"] = _pairs(gold, predicted, kept)
    return counts


def by_distance(gold: Document, predicted: Document, with_gold_mentions: Document) -> dict[str, Counts]:
    """For each distance, the pairs of the gold quotations whose author lies there."""
    authors = {span: author for span, author in candidates.gold_quotes(gold).items() if author is not None}
    distances = {span: kinds.of_distance(gold, span, author) for span, author in authors.items()}
    counts = {}
    for kind in kinds.DISTANCES:
        kept = {span for span, distance in distances.items() if distance == kind}
        counts[f"pairs by distance: {kind}"] = _pairs(gold, predicted, kept)
        counts[f"pairs by distance, gold mentions: {kind}"] = _pairs(gold, with_gold_mentions, kept)
    return counts


@cache
def _test_documents(corpus: str) -> list[Document]:
    return corpora.in_split(corpora.load(corpus), "test")


def _in_tokens(corpus: str, path: Path) -> list[Document]:
    pairs = aligned(_test_documents(corpus), read_records(path))
    labelled = [replace(source, entities=record.entities, quotes=record.quotes) for source, record in pairs]
    return [Aligned.of(document).in_tokens() for document in labelled]


def _found(gold: Document, predicted: Document) -> set[Span]:
    return candidates.gold_quotes(gold).keys() & candidates.gold_quotes(predicted).keys()


def _pairs(gold: Document, predicted: Document, kept: Collection[Span]) -> Counts:
    return count_pairs(_keeping(gold, kept), _keeping(predicted, kept), rule=same_head)


def _keeping(document: Document, kept: Collection[Span]) -> Document:
    quotes = [replace(quote, content=(span,)) for span, quote in document.pieces("direct") if span in kept]
    return replace(document, quotes=tuple(quotes))
