"""Pages for a person to read. They hold corpus text, so they are written to `build/` and never published."""

import csv
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from experiments.runs import layout, plan
from experiments.runs.records import Job
from experiments.tables import pages
from quotex import corpora, scoring
from quotex.corpora.records import KINDS, read_records
from quotex.document import Document, Quote, Span
from quotex.support import paths
from quotex.support.errors import QuotexError
from quotex.support.storage import replacing, write_text

SAMPLE_SIZE = 50
_HEADS_ONLY = ("thesis", *plan.BASELINES)  # they find direct quotations, and know an author by its first token


class Mistake(NamedTuple):
    what: str
    kind: str
    document: str
    context: tuple[str, str, str]  # the text before the quotation, its own, and that after it
    labelled: str  # the authors
    predicted: str


def errors(job: Job) -> None:
    """Write a page with every mistake of a run's stored test predictions, in context."""
    documents = corpora.in_split(corpora.load(job.corpus), "test")
    pairs = scoring.aligned(documents, read_records(_predictions(job)))
    mistakes = [mistake for gold, predicted in pairs for mistake in _mistakes(job, gold, predicted)]
    title = f"{len(mistakes)} mistakes of {job.system} on {corpora.TITLES[job.corpus]}"
    path = paths.build() / f"errors-{job.corpus}-{job.system}.html"
    write_text(path, pages.rendered("errors.html", title=title, mistakes=mistakes))
    print(f"Wrote {path}")


def label_check(corpus: str, seed: int) -> None:
    """Write a sheet of random labels, with empty columns for a person's judgement."""
    labels = [(d, span, quote) for d in corpora.load(corpus) for quote in d.quotes for span in quote.content]
    chosen = random.Random(seed).sample(labels, min(SAMPLE_SIZE, len(labels)))
    path = paths.build() / f"label-check-{corpus}.csv"
    if path.exists():
        raise QuotexError(f"{path} exists, and may hold somebody's judgements. Move it away first.")
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(
            ["document", "kind", "text, with the label in [[ ]]", "author", "span right?", "author right?", "remarks"]
        )
        writer.writerows(
            [d.id, quote.kind, "…{} [[{}]] {}…".format(*_context(d, span)), _author(d, quote), "", "", ""]
            for d, span, quote in chosen
        )
    print(f"Wrote {len(chosen)} random labels of {corpora.TITLES[corpus]} to {path}")


def _predictions(job: Job) -> Path:
    for root in (layout.fresh(), layout.published()):
        path = root / job.folder / "test.jsonl"
        if path.exists():
            return path
    raise QuotexError(f"There are no predictions for {job.folder}. Run `make train` with the same CORPUS and SYSTEM.")


def _mistakes(job: Job, gold: Document, predicted: Document) -> Iterator[Mistake]:
    heads_only = job.system in _HEADS_ONLY
    rule = scoring.same_head if heads_only else corpora.get(job.corpus).author_rule
    for kind in ["direct"] if heads_only else KINDS:
        expected = dict(gold.pieces(kind))
        found = dict(predicted.pieces(kind))
        for span in sorted(expected.keys() | found.keys()):
            true = expected.get(span)
            guess = found.get(span)
            if true is None:
                what = "Spurious"
            elif guess is None:
                what = "Missed"
            elif not scoring.same_author(true.author, guess.author, rule):
                what = "Wrong author"
            else:
                continue
            yield Mistake(what, kind, gold.id, _context(gold, span), _author(gold, true), _author(gold, guess))


def _context(document: Document, span: Span) -> tuple[str, str, str]:
    reach = 50 if document.text is None else 280  # tokens, or characters
    before = Span(max(span.start - reach, 0), span.start)
    after = Span(span.end, span.end + reach // 2)
    return document.written(before), document.written(span), document.written(after)


def _author(document: Document, quote: Quote | None) -> str:
    if quote is None or quote.author is None:
        return "none"
    gap = quote.author.start - quote.content[0].start
    return f"“{document.written(quote.author)}” ({'after' if gap > 0 else 'before'})"
