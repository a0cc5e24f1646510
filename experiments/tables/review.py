"""Pages for a person to read. They hold corpus text, so they are written to `build/` and never published."""

import csv
import random
from html import escape

from experiments.runs import layout
from experiments.runs.records import Job
from experiments.tables.report import page
from quotex import corpora, scoring
from quotex.corpora.records import KINDS, read_records
from quotex.document import Document, Quote, Span
from quotex.support import paths
from quotex.support.errors import QuotexError
from quotex.support.storage import replacing, write_text

SAMPLE_SIZE = 50


def errors(job: Job) -> None:
    """Every mistake of a run's stored test predictions, in context."""
    files = [
        path for root in (layout.fresh(), layout.published()) if (path := root / job.folder / "test.jsonl").exists()
    ]
    if not files:
        raise QuotexError(
            f"There are no predictions for {job.folder}. Run `make train` with the same CORPUS and SYSTEM."
        )
    whole_authors = job.system in ("joint", "teacher")
    rule = scoring.overlapping if job.corpus == "polnear" else scoring.same_span if whole_authors else scoring.same_head
    items = []
    for gold, predicted in scoring.aligned(corpora.in_split(corpora.load(job.corpus), "test"), read_records(files[0])):
        for kind in KINDS if whole_authors else KINDS[:1]:
            expected, found = dict(gold.pieces(kind)), dict(predicted.pieces(kind))
            for span in sorted(expected.keys() | found.keys()):
                true, guess = expected.get(span), found.get(span)
                if not (true and guess and scoring.same_author(true.author, guess.author, rule)):
                    what = "Wrong author" if true and guess else "Missed" if true else "Spurious"
                    before, inside, after = map(escape, _context(gold, span))
                    authors = escape(f"labelled: {_author(gold, true)}; predicted: {_author(gold, guess)}")
                    items.append(
                        f"<h3>{what}, {kind}, in {escape(gold.id)}</h3><p>{before} <mark>{inside}</mark> "
                        f"{after}</p><p class=note>Author {authors}</p>\n"
                    )
    path = paths.build() / f"errors-{job.corpus}-{job.system}.html"
    write_text(path, page(f"{len(items)} mistakes of {job.system} on {corpora.TITLES[job.corpus]}", "".join(items)))
    print(f"Wrote {path}")


def label_check(corpus: str, seed: int) -> None:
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


def _context(document: Document, span: Span) -> tuple[str, str, str]:
    reach = 50 if document.text is None else 280
    before, after = Span(max(span.start - reach, 0), span.start), Span(span.end, span.end + reach // 2)
    return document.written(before), document.written(span), document.written(after)


def _author(document: Document, quote: Quote | None) -> str:
    if quote is None or quote.author is None:
        return "none"
    gap = quote.author.start - quote.content[0].start
    return f"“{document.written(quote.author)}” ({'after' if gap > 0 else 'before'})"
