"""PolNeAR (Newell, Margolin and Ruths 2018): English news whose annotators labelled sources, cues and content."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from quotex.document import Document, Entity, Origin, Quote, Span
from quotex.text import marks
from quotex.text.alignment import tokens_in
from quotex.text.tokens import Token

Attribution = dict[str, list[Span]]  # the pieces of its Source, Cue and Content


@cache
def documents(folder: Path) -> list[Document]:
    """Every article of the three splits, as raw text.

    Text between double marks inside content is direct. Content that is more than one such text is indirect.
    """
    found = []
    for split in ("train", "dev", "test"):
        for path in sorted((folder / split / "text").glob("*.txt")):
            text = path.read_bytes().decode()
            origin = Origin(path.relative_to(folder).as_posix())
            quotes = tuple(quote for labels in attributions(folder, origin) for quote in _quotes(text, labels))
            sources = sorted({quote.author for quote in quotes if quote.author})
            entities = tuple(Entity("other", (source,)) for source in sources)
            found.append(Document(path.stem, split, origin, text, entities=entities, quotes=quotes))
    return found


def attributions(folder: Path, origin: Origin) -> list[Attribution]:
    """A document's attributions, from its first brat file by name."""
    path = folder / origin.file
    files = _label_files(path.parent.with_name("attributions"))
    rows = [line.split("\t") for line in files[path.stem].read_text(encoding="utf-8").split("\n")]
    spans = {row[0]: _pieces(row[1]) for row in rows if _is_id(row[0], "T")}
    return [_attribution(row[1], spans) for row in rows if _is_id(row[0], "E")]


def _is_id(cell: str, letter: str) -> bool:
    """In brat, T1 names a span of text, and E1 an event that links some."""
    return cell[:1] == letter and cell[1:].isdigit()


def _pieces(described: str) -> list[Span]:
    """From "Content 10 24;31 40"."""
    offsets = described.partition(" ")[2]
    return [Span(*map(int, piece.split())) for piece in offsets.split(";")]


def _attribution(described: str, spans: dict[str, list[Span]]) -> Attribution:
    """From "Attribution:T4 Source:T1 Cue:T2 Content:T3 Content2:T5"."""
    roles: Attribution = {"Source": [], "Cue": [], "Content": []}
    for argument in described.split()[1:]:
        role, _, target = argument.partition(":")
        roles[role.rstrip("0123456789")] += spans[target]
    return {role: sorted(piece for piece in pieces if piece.start < piece.end) for role, pieces in roles.items()}


@cache
def _label_files(folder: Path) -> dict[str, Path]:
    return {path.stem.rpartition("_")[0]: path for path in sorted(folder.glob("*.ann"), reverse=True)}


def _quotes(text: str, attribution: Attribution) -> Iterator[Quote]:
    """A cue or a source in several pieces is taken to be its longest."""
    cue = _longest(attribution["Cue"])
    source = _longest(attribution["Source"])
    reported = []
    for piece in attribution["Content"]:
        marked = _in_marks(text, piece)
        yield from (Quote("direct", (span,), cue, source) for span in marked)
        edges = [piece.start, *(edge for span in marked for edge in (span.start, span.end)), piece.end]
        unmarked = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        if any(map(str.isalnum, unmarked)):
            reported.append(piece)
    if reported:
        yield Quote("indirect", tuple(reported), cue, source)


def _longest(pieces: list[Span]) -> Span | None:
    return max(pieces, key=lambda piece: piece.end - piece.start, default=None)


def _in_marks(text: str, piece: Span) -> list[Span]:
    """The outermost pairs. An unclosed mark counts to the end of its paragraph, as in a quotation of several."""
    content = text[piece.slice]
    tokens = tokens_in(content, "en")
    spans: list[Span] = []
    for opening, closing in sorted(pair for pair in marks.pairs(content, tokens, '"') if pair.opening is not None):
        first = (opening or 0) + 1
        end = _paragraph_end(content, tokens, first) if closing is None else closing
        if first < end:
            span = Span(piece.start + tokens[first].start, piece.start + tokens[end - 1].end)
            if not spans or spans[-1].end <= span.start:
                spans.append(span)
    return spans


def _paragraph_end(text: str, tokens: list[Token], start: int) -> int:
    for at in range(start, len(tokens)):
        if marks.breaks_paragraph(text, tokens[at - 1], tokens[at]):
            return at
    return len(tokens)
