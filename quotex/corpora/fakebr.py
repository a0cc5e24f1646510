"""The real-news half of Fake.br, and WebQuotes' documents within it."""

from dataclasses import replace
from pathlib import Path

from quotex.corpora.records import check_sha1
from quotex.document import Document
from quotex.support.errors import QuotexError


def read_article(path: Path) -> str:
    """An article's text. Line ends stay as they are, because the labels count them."""
    return path.read_bytes().decode("utf-8-sig")


def with_text(record: Document, folder: Path) -> Document:
    """A WebQuotes record, with the text that it points to."""
    if record.origin is None or not (folder / record.origin.file).is_file():
        raise QuotexError(f"Document {record.id} has no text. Give it `text`, or a `file` that is in {folder}.")
    text = read_article(folder / record.origin.file)
    check_sha1(record, text)
    return replace(record, text=text)
