"""GloboQuotes (Fernandes 2012), the thesis's own corpus.

This reader was written from the description in the corpus's repository, and has not met the real files. So what it
reads is held against the published figures, in `globoquotes_checks`.
"""

import random
import re
import sys
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path

from quotex.corpora.globoquotes_checks import PUBLISHED, PUBLISHED_SHARES, check, misread
from quotex.document import Document, Entity, Origin, Quote, Span
from quotex.text import candidates

__all__ = ["FILES", "PUBLISHED", "PUBLISHED_SHARES", "Row", "check", "documents", "read"]

FILES = {"train": "corpus-globocom-cv.txt", "test": "corpus-globocom-test.txt"}
_DEV_SHARE = 0.15
_ENCODINGS = ("utf-8", "utf-8-sig", "cp1252")  # the repository does not say which
_NEEDED = {"word", "pos", "np", "ne", "ck", "gpq", "coref", "gquotestart", "gquote"}

Row = dict[str, str]


@cache
def documents(folder: Path) -> list[Document]:
    """Every split. The corpus has none for development, so a seeded share of its training documents is set aside."""
    parts = {split: read(folder / name, split) for split, name in FILES.items()}
    check(parts)
    training = parts["train"]
    for number in random.Random(0).sample(range(len(training)), round(_DEV_SHARE * len(training))):
        training[number] = replace(training[number], split="dev")
    return training + parts["test"]


def read(path: Path, split: str) -> list[Document]:
    """The documents of one file, each a title with its body."""
    import chardet

    data = path.read_bytes()
    detected = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    header, *lines = data.decode(detected["encoding"] or "utf-8", errors="replace").split("\n")
    columns = re.findall(r"\w+", header)[1:]
    if not _NEEDED.issubset(columns):
        raise misread(f"{path.name} begins {header[:60]!r}", "line 1 is [features = word, pos, np, ...]")
    texts: list[tuple[list[Row], set[int]]] = [([], set())]  # each document's tokens, and where its sentences begin
    odd_lines = []
    for number, line in enumerate(lines, 2):
        fields = re.findall(r"[^ \t\r]+", line)
        rows, starts = texts[-1]
        if len(fields) == len(columns):  # a token, even if its word is `#2`
            rows.append(dict(zip(columns, fields, strict=True)))
        elif fields and _opens_a_title(fields[0]):
            texts.append(([], set()))
        elif not fields or _is_marker(fields[0]):
            starts.add(len(rows))
        elif len(rows) not in starts:  # the corpus's own loader skips a line at the head of a body
            odd_lines.append(number)
    if odd_lines:
        message = f"left out {len(odd_lines)} lines without {len(columns)} columns, the first at line {odd_lines[0]}"
        print(f"quotex: {path.name}: {message}.", file=sys.stderr)
    found = [(rows, starts) for rows, starts in texts if rows]
    return [_document(f"{split}{number:03}", split, path.name, *text) for number, text in enumerate(found)]


def _is_marker(field: str) -> bool:
    return re.fullmatch(r"#\d+", field) is not None


def _opens_a_title(field: str) -> bool:
    return _is_marker(field) and int(field[1:]) % 2 == 0


def _document(identifier: str, split: str, file: str, rows: list[Row], starts: set[int]) -> Document:
    words = tuple(row["word"] for row in rows)
    chains: dict[str, list[Span]] = {}
    for chain, run in groupby(range(len(rows)), lambda at: rows[at]["coref"]):
        if chain.startswith("ref"):
            places = list(run)
            chains.setdefault(chain, []).append(Span(places[0], places[-1] + 1))
    spans = _quotations(rows)
    mentions = {mention.start: mention for chain in chains.values() for mention in chain}
    heads = candidates.outside(mentions, spans)
    quotes = []
    for span in spans:
        head = _author_head(heads, span, rows[span.end - 1]["gpq"])
        quotes.append(Quote("direct", (span,), author=None if head is None else mentions[head]))
    return Document(
        identifier,
        split,
        Origin(file),
        words=words,
        sentence_starts=tuple(sorted({0, *starts} - {len(rows)})),
        pos=tuple(row["pos"] for row in rows),
        chunks=tuple("B-NP" if "B-NP" in (row["np"], row["ck"]) else "O" for row in rows),
        names=tuple(row["ne"] if row["ne"][2:] in ("PER", "ORG") else "O" for row in rows),
        entities=tuple(Entity("other", tuple(chain)) for chain in chains.values()),
        quotes=tuple(quotes),
    )


def _author_head(heads: list[int], quote: Span, tag: str) -> int | None:
    """A tag such as `r2-` means the second mention before the quotation."""
    parts = re.fullmatch(r"r(?P<steps>\d+)(?P<sign>[+-])", tag)
    if parts is None:
        return None
    around = candidates.neighbours(heads, quote, len(heads), len(heads))
    return around.get(int(parts["sign"] + parts["steps"]))


def _quotations(rows: list[Row]) -> list[Span]:
    runs: list[Span] = []
    for at, row in enumerate(rows):
        if row["gquote"] != "q":
            continue
        if runs and runs[-1].end == at and row["gquotestart"] != "S":
            runs[-1] = Span(runs[-1].start, at + 1)
        else:
            runs.append(Span(at, at + 1))
    return [_without_opening_mark(run, rows) for run in runs]


def _without_opening_mark(run: Span, rows: list[Row]) -> Span:
    """Table 3.1 tags the opening mark, and §4.5.1 does not."""
    if rows[run.start]["word"] in candidates.MARKS and run.end - run.start > 1:
        return Span(run.start + 1, run.end)
    return run
