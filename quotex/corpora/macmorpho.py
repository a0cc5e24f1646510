"""Mac-Morpho's files, and FolhaQuotes' documents within them."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from quotex.corpora.records import check_sha1
from quotex.document import Document
from quotex.support.errors import QuotexError
from quotex.text.tokens import sentence_starts


@lru_cache(maxsize=128)
def read_file(path: Path) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The word and the tag of each line. NLTK's own reader is no use here: it drops every full stop."""
    lines = [line.rpartition("_") for line in path.read_text(encoding="latin-1").removesuffix("\n").split("\n")]
    words = tuple(word for word, _, _ in lines)
    tags = tuple(tag.strip().split("|")[0] for _, _, tag in lines)
    return words, tags


def with_words(record: Document, folder: Path) -> Document:
    """A FolhaQuotes record, with the words and POS tags that it points to."""
    origin = record.origin
    if origin is None or origin.lines is None:
        raise QuotexError(f"Document {record.id} has no text. Give it `text`, or `file` and `lines` in Mac-Morpho.")
    if not (folder / origin.file).is_file():
        raise QuotexError(f"Document {record.id} names {origin.file}, which is not in {folder}. Correct its `file`.")
    all_words, all_tags = read_file(folder / origin.file)
    start, end = origin.lines
    words = all_words[start:end]
    if len(words) != end - start:
        raise QuotexError(f"Document {record.id} passes the end of {origin.file}. Correct its `lines`.")
    check_sha1(record, " ".join(words))
    return replace(record, words=words, pos=all_tags[start:end], sentence_starts=sentence_starts(words))
