"""The record that describes a labelled corpus, and the two kinds of reader that it may have."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from quotex.corpora import sources
from quotex.corpora.records import read_records
from quotex.document import Document
from quotex.scoring import AuthorRule, same_span
from quotex.support.errors import QuotexError
from quotex.support.paths import PACKAGE

LABELS = PACKAGE / "corpora" / "labels"


class Reader(Protocol):
    def labels(self, corpus: "Corpus") -> list[Document]:
        """Every document's labels, with or without its text."""

    def with_text(self, corpus: "Corpus", records: list[Document]) -> list[Document]:
        """The same records, each with the text that it points to."""


@dataclass(frozen=True)
class Corpus:
    name: str
    title: str
    language: str
    sources: tuple[str, ...]  # the keys of `sources.SOURCES` that hold its text
    reader: Reader
    family: str  # the corpus whose runs of the joint model also learn from this one, or score it
    author_rule: AuthorRule = same_span
    overlay: str | None = None  # a label file that says who its speakers are
    own_rules: bool = True  # whether its quotations follow this project's labelling rules
    has_names: bool = False  # whether every name is labelled, and who each speaker is


@dataclass(frozen=True)
class OurLabels:
    """Labels that ship with quotex as offsets. `attach` gives one record its text."""

    attach: Callable[[Document], Document]

    def labels(self, corpus: Corpus) -> list[Document]:
        return read_records(label_file(corpus.name))

    def with_text(self, corpus: Corpus, records: list[Document]) -> list[Document]:
        return [record if record.text is not None else self.attach(record) for record in records]


@dataclass(frozen=True)
class TheirLabels:
    """Labels that come with their text. `read` takes the folder of each of the corpus's sources."""

    read: Callable[..., list[Document]]

    def labels(self, corpus: Corpus) -> list[Document]:
        return self.read(*map(sources.locate, corpus.sources))

    def with_text(self, corpus: Corpus, records: list[Document]) -> list[Document]:
        by_id = {document.id: document for document in self.labels(corpus)}
        found = []
        for record in records:
            if record.text is not None:
                found.append(record)
            elif record.id in by_id:
                found.append(replace(by_id[record.id], entities=record.entities, quotes=record.quotes))
            else:
                raise QuotexError(f"{corpus.title} has no document {record.id!r}. Correct its `id`.")
        return found


def label_file(name: str) -> Path:
    """The path of a shipped label file, which may be compressed. It need not exist."""
    plain = LABELS / f"{name}.jsonl"
    return plain if plain.exists() else LABELS / f"{name}.jsonl.gz"
