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
    return tuple(word for word, _, _ in lines), tuple(tag.strip().split("|")[0] for _, _, tag in lines)


def with_words(record: Document, folder: Path) -> Document:
    """Give a FolhaQuotes record the words and POS tags that it points to."""
    origin = record.origin
    if origin is None or origin.lines is None:
        raise QuotexError(f"Document {record.id} has no text. Give it `text`, or `file` and `lines` in Mac-Morpho.")
    if not (folder / origin.file).is_file():
        raise QuotexError(f"Document {record.id} names {origin.file}, which is not in {folder}. Correct its `file`.")
    words, pos = (column[slice(*origin.lines)] for column in read_file(folder / origin.file))
    if len(words) != origin.lines[1] - origin.lines[0]:
        raise QuotexError(f"Document {record.id} passes the end of {origin.file}. Correct its `lines`.")
    check_sha1(record, " ".join(words))
    return replace(record, words=words, pos=pos, sentence_starts=sentence_starts(words))
