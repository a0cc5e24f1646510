"""PolNeAR (Newell, Margolin and Ruths 2018): English news whose annotators labelled sources, cues and content."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from quotex.document import Document, Entity, Origin, Quote, Span
from quotex.text import marks
from quotex.text.alignment import tokens_in

Attribution = dict[str, list[Span]]  # the pieces of its Source, Cue and Content


@cache
def documents(folder: Path) -> list[Document]:
    """Text between double marks inside content is direct. Content that is more than one such text is indirect."""
    found = []
    for split in ("train", "dev", "test"):
        for path in sorted((folder / split / "text").glob("*.txt")):
            text, origin = path.read_bytes().decode(), Origin(path.relative_to(folder).as_posix())
            quotes = tuple(quote for labels in attributions(folder, origin) for quote in _quotes(text, labels))
            sources = sorted({quote.author for quote in quotes if quote.author})
            entities = tuple(Entity("other", (source,)) for source in sources)
            found.append(Document(path.stem, split, origin, text, entities=entities, quotes=quotes))
    return found


def attributions(folder: Path, origin: Origin) -> list[Attribution]:
    """From the document's first brat file by name."""
    path = folder / origin.file
    files = _label_files(path.parent.with_name("attributions"))
    rows = [line.split("\t") for line in files[path.stem].read_text(encoding="utf-8").split("\n")]
    spans = {
        row[0]: [Span(*map(int, piece.split())) for piece in row[1].partition(" ")[2].split(";")]
        for row in rows
        if row[0][:1] == "T" and row[0][1:].isdigit()
    }
    found = []
    for row in rows:
        if row[0][:1] == "E" and row[0][1:].isdigit():
            roles: Attribution = {"Source": [], "Cue": [], "Content": []}
            for role, _, target in (argument.partition(":") for argument in row[1].split()[1:]):
                roles[role.rstrip("0123456789")] += spans[target]
            found.append({role: sorted(s for s in pieces if s.start < s.end) for role, pieces in roles.items()})
    return found


@cache
def _label_files(folder: Path) -> dict[str, Path]:
    return {path.stem.rpartition("_")[0]: path for path in sorted(folder.glob("*.ann"), reverse=True)}


def _quotes(text: str, attribution: Attribution) -> Iterator[Quote]:
    """A cue or a source in several pieces is taken to be its longest."""
    cue, source = (max(attribution[role], key=lambda s: s.end - s.start, default=None) for role in ("Cue", "Source"))
    reported = []
    for piece in attribution["Content"]:
        marked = _in_marks(text, piece)
        yield from (Quote("direct", (span,), cue, source) for span in marked)
        edges = [piece.start, *(edge for span in marked for edge in (span.start, span.end)), piece.end]
        if any(map(str.isalnum, "".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)))):
            reported.append(piece)
    if reported:
        yield Quote("indirect", tuple(reported), cue, source)


def _in_marks(text: str, piece: Span) -> list[Span]:
    """The outermost pairs. An unclosed mark counts to the end of its paragraph, as in a quotation of several."""
    content = text[piece.slice]
    tokens = tokens_in(content, "en")
    spans: list[Span] = []
    for opening, closing in sorted(pair for pair in marks.pairs(content, tokens, '"') if pair.opening is not None):
        first = end = (opening or 0) + 1
        while closing is None and end < len(tokens) and not marks.breaks_paragraph(content, *tokens[end - 1 : end + 1]):
            end += 1
        if first < (end := closing or end):
            span = Span(piece.start + tokens[first].start, piece.start + tokens[end - 1].end)
            if not spans or spans[-1].end <= span.start:
                spans.append(span)
    return spans
