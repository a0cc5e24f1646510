"""The labelled corpora, by name."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from quotex.corpora import fakebr, globoquotes, litbank, macmorpho, polnear, quotrees, sample, sources
from quotex.corpora.records import read_records
from quotex.document import Document
from quotex.support.errors import QuotexError
from quotex.support.paths import PACKAGE

LABELS = PACKAGE / "corpora" / "labels"
TITLES = {
    "folhaquotes": "FolhaQuotes (model-labelled)",
    "webquotes": "WebQuotes (model-labelled)",
    "sample": "sample (invented)",
    "globoquotes": "GloboQuotes",
    "polnear": "PolNeAR",
    "litbank": "LitBank",
    "quotrees": "QuoTrees",
}
# Corpora whose labels are their makers' own, and come with their text.
_PUBLIC = {
    "globoquotes": globoquotes.documents,
    "polnear": polnear.documents,
    "litbank": litbank.documents,
    "quotrees": quotrees.documents,
}


def known(corpus: str) -> str:
    if corpus not in TITLES:
        raise QuotexError(f"There is no corpus named {corpus!r}. Choose one of: {', '.join(TITLES)}.")
    return corpus


def labels(corpus: str) -> list[Document]:
    """A corpus's labels. Ours need no third-party text."""
    if known(corpus) in _PUBLIC:
        return _PUBLIC[corpus](sources.locate(corpus))
    return sample.documents() if corpus == "sample" else read_records(LABELS / f"{corpus}.jsonl")


def load(corpus: str) -> list[Document]:
    """Every split of a corpus, with its text."""
    return with_text(corpus, labels(corpus))


def with_text(corpus: str, records: Sequence[Document]) -> list[Document]:
    """Look up the text of the records that carry none."""
    if all(record.text is not None or record.words for record in records):
        return list(records)
    if corpus in _PUBLIC:
        known = {document.id: document for document in labels(corpus)}
        if strays := [record.id for record in records if record.id not in known]:
            raise QuotexError(f"{TITLES[corpus]} has no document {strays[0]!r}. Correct its `id`.")
        return [replace(known[record.id], entities=record.entities, quotes=record.quotes) for record in records]
    if corpus == "webquotes":
        folder, attach = sources.locate("fakebr"), fakebr.with_text
    else:
        folder, attach = sources.locate("mac_morpho"), macmorpho.with_words
    return [record if record.text is not None else attach(record, folder) for record in records]


def in_split(documents: Iterable[Document], *splits: str) -> list[Document]:
    return [document for document in documents if document.split in splits]


def language(corpus: str) -> str:
    return "en" if corpus in ("polnear", "litbank") else "pt"
