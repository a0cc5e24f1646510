"""GloboQuotes (Fernandes 2012), the thesis's own corpus.

This reader was written from the description in the corpus's repository, and has not met the real files. So `check`
holds what it read against the published counts, and names the assumption that is wrong if they differ.
"""

import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path

from quotex.document import Document, Entity, Origin, Quote, Span
from quotex.support.errors import QuotexError
from quotex.text import candidates

FILES = {"train": "corpus-globocom-cv.txt", "test": "corpus-globocom-test.txt"}
PUBLISHED = {
    "train": {"documents": 552, "tokens": 174_415, "quotations": 802},
    "test": {"documents": 133, "tokens": 41_613, "quotations": 205},
}
PUBLISHED_SHARES = {1: 46.06, -1: 35.05, -2: 13.49, -3: 3.64}  # of author distances in the training set, §3.4
_SHARE_TOLERANCE = 5  # points: the thesis counted 764 of the 802 quotations
_DEV_SHARE = 0.15
_NEEDED = {"word", "pos", "np", "ne", "ck", "gpq", "coref", "gquotestart", "gquote"}
_ASSUMPTIONS = {
    "documents": "a line #N opens a title if N is even, and that title's body if N is odd",
    "tokens": "every line with all its columns is a token, the first after a body's marker too",
    "quotations": "a quotation is a run of q in gquote, and S in gquotestart begins a new one",
}

Row = dict[str, str]


@cache
def documents(folder: Path) -> list[Document]:
    """The corpus has no development split, so a seeded share of its training documents is set aside."""
    parts = {split: read(folder / name, split) for split, name in FILES.items()}
    check(parts)
    chosen = random.Random(0).sample(range(len(parts["train"])), round(_DEV_SHARE * len(parts["train"])))
    return [replace(d, split="dev") if n in chosen else d for n, d in enumerate(parts["train"])] + parts["test"]


def read(path: Path, split: str) -> list[Document]:
    try:
        header, *lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise _failed(f"{path.name} is not UTF-8", "the files are UTF-8") from None
    columns = re.findall(r"\w+", header)[1:]
    if not _NEEDED.issubset(columns):
        raise _failed(f"{path.name} begins {header[:60]!r}", "line 1 is [features = word, pos, np, ...]")
    texts: list[tuple[list[Row], set[int]]] = []  # each document's tokens, and where its sentences begin
    for number, line in enumerate(lines, 2):
        fields = line.split()
        marker = re.fullmatch(r"#(\d+)", fields[0]) if fields else None
        if not texts or (marker and int(marker[1]) % 2 == 0):
            texts.append(([], set()))
        rows, starts = texts[-1]
        if marker or not fields:
            starts.add(len(rows))
        elif len(fields) == len(columns):
            rows.append(dict(zip(columns, fields, strict=True)))
        elif len(rows) not in starts:  # the corpus's own loader skips a line at the head of a body
            raise _failed(f"{path.name}, line {number}, has {len(fields)} columns", f"a token has {len(columns)}")
    found = [text for text in texts if text[0]]
    return [_document(f"{split}{number:03}", split, path.name, *text) for number, text in enumerate(found)]


def check(parts: dict[str, list[Document]]) -> None:
    for split, found in parts.items():
        sizes = len(found), sum(len(d.words) for d in found), sum(len(d.quotes) for d in found)
        for (what, expected), size in zip(PUBLISHED[split].items(), sizes, strict=True):
            if size != expected:
                raise _failed(f"{FILES[split]} gave {size:,} {what}, not {expected:,}", _ASSUMPTIONS[what])
    distances = Counter(_distances(parts["train"]))
    for steps, published in PUBLISHED_SHARES.items():
        if abs((share := 100 * distances[steps] / distances.total()) - published) > _SHARE_TOLERANCE:
            finding = f"{share:.0f}% of authors lie at distance {steps:+}, not {published:.0f}%"
            raise _failed(finding, "gpq counts mentions outside quotations, each a run of one coref tag")


def _distances(found: list[Document]) -> list[int | None]:
    distances = []
    for document in found:
        quotes = candidates.gold_quotes(document)
        heads = candidates.outside(candidates.gold_heads(document), quotes)
        distances += [candidates.distance(heads, span, author) for span, author in quotes.items()]
    return distances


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
        tag = re.fullmatch(r"r(\d+)([+-])", rows[span.end - 1]["gpq"])
        head = candidates.neighbours(heads, span, len(heads), len(heads)).get(int(tag[2] + tag[1])) if tag else None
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


def _quotations(rows: list[Row]) -> list[Span]:
    """Table 3.1 tags the opening mark and §4.5.1 does not, so a mark at the head of a run is left out."""
    spans: list[Span] = []
    for at, row in enumerate(rows):
        if row["gquote"] == "q":
            goes_on = spans and spans[-1].end == at and row["gquotestart"] != "S"
            spans.append(Span(spans.pop().start if goes_on else at, at + 1))
    opens = [rows[s.start]["word"] in candidates.MARKS and s.end - s.start > 1 for s in spans]
    return [Span(span.start + marked, span.end) for span, marked in zip(spans, opens, strict=True)]


def _failed(finding: str, assumption: str) -> QuotexError:
    return QuotexError(f"GloboQuotes: {finding}. The reader assumes that {assumption}. Correct {Path(__file__).name}.")
