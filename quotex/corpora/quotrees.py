"""The test file of QuoTrees, labelled by rule and revised by its author. Many quotations are unlabelled."""

import re
from functools import cache
from itertools import groupby
from pathlib import Path

from quotex.document import Document, Origin, Quote, Span
from quotex.text.tokens import sentence_starts

FILE = "quotrees-1.0-test.txt"
_INDIRECT_PATTERN = "3"


@cache
def documents(folder: Path) -> list[Document]:
    """Only the quotations that have a speaker."""
    feeds = re.split(r"^#\d+\n", (folder / FILE).read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]
    return [_document(str(number), feed) for number, feed in enumerate(feeds)]


def _document(identifier: str, feed: str) -> Document:
    rows = [row for line in feed.splitlines() if len(row := line.split("\t")) == 6]
    # Words of one expression are joined by underscores.
    tokens = [(word, *row[3:]) for row in rows for word in row[0].split("_") if word]
    words = tuple(token[0] for token in tokens)
    speakers = [(label, span) for label, span in _runs([token[1] for token in tokens]) if label != "-"]
    quotes = []
    for label, span in _runs([f"{token[2]} {token[3]}" for token in tokens]):
        number, pattern = label.split(" ")
        if own := [mention for speaker, mention in speakers if speaker == number]:
            author = min(own, key=lambda mention: max(mention.start - span.end, span.start - mention.end))
            quotes.append(Quote("indirect" if pattern == _INDIRECT_PATTERN else "direct", (span,), author=author))
    return Document(
        identifier, "test", Origin(FILE), words=words, sentence_starts=sentence_starts(words), quotes=tuple(quotes)
    )


def _runs(labels: list[str]) -> list[tuple[str, Span]]:
    runs = [(label, list(run)) for label, run in groupby(range(len(labels)), labels.__getitem__)]
    return [(label, Span(run[0], run[-1] + 1)) for label, run in runs]
