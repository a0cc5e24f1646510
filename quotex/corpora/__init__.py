"""The labelled corpora, by name."""

from collections.abc import Iterable, Sequence

from quotex.corpora import fakebr, macmorpho, sample, sources
from quotex.corpora.records import read_records
from quotex.document import Document
from quotex.errors import QuotexError
from quotex.paths import PACKAGE

LABELS = PACKAGE / "corpora" / "labels"
TITLES = {
    "folhaquotes": "FolhaQuotes (model-labelled)",
    "webquotes": "WebQuotes (model-labelled)",
    "sample": "sample (invented)",
}


def labels(corpus: str) -> list[Document]:
    """A corpus's labels, which need no third-party text."""
    if corpus not in TITLES:
        raise QuotexError(f"There is no corpus named {corpus!r}. Choose one of: {', '.join(TITLES)}.")
    return sample.documents() if corpus == "sample" else read_records(LABELS / f"{corpus}.jsonl")


def load(corpus: str) -> list[Document]:
    """Every split of a corpus, with its text."""
    return with_text(corpus, labels(corpus))


def with_text(corpus: str, records: Sequence[Document]) -> list[Document]:
    """Look up the text of the records that carry none."""
    if all(record.text is not None for record in records):
        return list(records)
    if corpus == "webquotes":
        folder, attach = sources.locate("fakebr"), fakebr.with_text
    else:
        folder, attach = sources.locate("mac_morpho"), macmorpho.with_words
    return [record if record.text is not None else attach(record, folder) for record in records]


def in_split(documents: Iterable[Document], *splits: str) -> list[Document]:
    return [document for document in documents if document.split in splits]
