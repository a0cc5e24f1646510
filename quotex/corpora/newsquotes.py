"""The articles behind NewsQuotes, which come from several sources. A record's `file` lies below the data folder."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from quotex.corpora import sources, treebanks
from quotex.corpora.records import check_sha1, text_hash
from quotex.document import Document, Origin
from quotex.support.errors import QuotexError


def with_text(record: Document) -> Document:
    """The record, with the text that it points to."""
    if record.origin is None:
        raise QuotexError(f"Document {record.id} has no text. Give it `text`, or a `file` in one of the corpora.")
    path = _located(record.origin.file)
    if path is None or not path.is_file():
        raise QuotexError(f"Document {record.id} names {record.origin.file}, which no corpus has. Correct its `file`.")
    texts = _texts(path)
    row = record.origin.row or 0
    if row >= len(texts):
        raise QuotexError(f"Document {record.id} passes the end of {record.origin.file}. Correct its `row`.")
    check_sha1(record, texts[row])
    return replace(record, text=texts[row])


def articles(source: str) -> Iterator[Document]:
    """Every article of a source, unlabelled. The few files that are not UTF-8 are left out."""
    described = sources.SOURCES[source]
    folder = sources.locate(source)
    for path in sorted({path for pattern in described.patterns for path in folder.glob(pattern)}):
        if path.suffix != ".txt" and path.suffix not in _COLLECTIONS:
            continue
        file = f"{described.folder}/{path.relative_to(folder).as_posix()}"
        try:
            texts = _texts(path)
        except UnicodeDecodeError:
            continue
        for number, text in enumerate(texts):
            row = number if path.suffix in _COLLECTIONS else None
            yield Document(f"{file}:{number}", origin=Origin(file, text_hash(text), row=row), text=text)


def _located(file: str) -> Path | None:
    for name, source in sources.SOURCES.items():
        if file.startswith(f"{source.folder}/"):
            return sources.locate(name) / file.removeprefix(f"{source.folder}/")
    return None


def _texts(path: Path) -> list[str]:
    """Line ends stay as they are, because the labels count them."""
    if path.suffix in _COLLECTIONS:
        return _COLLECTIONS[path.suffix](path)
    return [path.read_bytes().decode("utf-8-sig")]


@cache
def _text_column(path: Path) -> list[str]:
    with path.open(encoding="utf-8", newline="") as file:
        return [row["text"] for row in csv.DictReader(file)]


# The reader of each kind of file that holds many articles. A record's `row` says which.
_COLLECTIONS = {".csv": _text_column, ".ptb": cache(treebanks.floresta_extracts)}
