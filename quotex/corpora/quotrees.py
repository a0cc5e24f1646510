"""The test file of QuoTrees, labelled by rule and revised by its author. Many quotations are unlabelled."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from quotex.document import Document, Origin, Quote, Span
from quotex.text.tokens import sentence_starts

FILE = "quotrees-1.0-test.txt"
_INDIRECT_PATTERN = "3"
_COLUMNS = 6


@cache
def documents(folder: Path) -> list[Document]:
    """Every article, tokenised, with only the quotations that have a speaker."""
    feeds = re.split(r"^#\d+\n", (folder / FILE).read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]
    return [_document(str(number), feed) for number, feed in enumerate(feeds)]


class _Token(NamedTuple):
    word: str
    speaker_of: str  # the number of a quotation, or "-"
    quotation: str  # its number and its pattern, with a space between


def _tokens(feed: str) -> Iterator[_Token]:
    for line in feed.splitlines():
        row = line.split("\t")
        if len(row) == _COLUMNS:
            # Words of one expression are joined by underscores.
            yield from (_Token(word, row[3], f"{row[4]} {row[5]}") for word in row[0].split("_") if word)


def _document(identifier: str, feed: str) -> Document:
    tokens = list(_tokens(feed))
    words = tuple(token.word for token in tokens)
    speakers = [(label, span) for label, span in _runs([token.speaker_of for token in tokens]) if label != "-"]
    quotes = []
    for label, span in _runs([token.quotation for token in tokens]):
        number, pattern = label.split(" ")
        mentions = [mention for speaker, mention in speakers if speaker == number]
        if mentions:
            nearest = min(mentions, key=lambda mention: max(mention.start - span.end, span.start - mention.end))
            kind = "indirect" if pattern == _INDIRECT_PATTERN else "direct"
            quotes.append(Quote(kind, (span,), author=nearest))
    return Document(
        identifier, "test", Origin(FILE), words=words, sentence_starts=sentence_starts(words), quotes=tuple(quotes)
    )


def _runs(labels: list[str]) -> list[tuple[str, Span]]:
    runs = [(label, list(run)) for label, run in groupby(range(len(labels)), labels.__getitem__)]
    return [(label, Span(run[0], run[-1] + 1)) for label, run in runs]
