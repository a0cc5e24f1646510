"""The rules that propose quotations and mention heads (§4.5), and a quotation's distance to its author (§3.4)."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from quotex.document import Document, Entity, Quote, Span
from quotex.text.tokens import normalise

MARKS = ('"', "'", "-")
PROPER = "NPROP"
PRONOUN = "PROPESS"


def quote_candidates(document: Document) -> list[Span]:
    """The spans that §4.5.1 proposes. A closing mark opens one too, so they overlap, and most are wrong."""
    words = [normalise(word) for word in document.words]
    spans = {*_between_marks(words, document.pos), *_turns(words, document.pos)}
    return sorted(span for span in spans if span.start < span.end)


def _between_marks(words: Sequence[str], pos: Sequence[str]) -> Iterator[Span]:
    next_closing = dict.fromkeys(MARKS, len(words))
    for at in reversed(range(len(words))):
        mark = words[at]
        if mark not in MARKS:
            continue
        before = words[at - 1] if at else None
        if before != "#number":
            yield Span(at + 1, next_closing[mark])
        joins_words = mark == "-" and (before == "ex" or PRONOUN in pos[at + 1 : at + 2])
        if not joins_words:
            next_closing[mark] = at


def _turns(words: Sequence[str], pos: Sequence[str]) -> Iterator[Span]:
    """From `Name :` at a sentence's beginning to the next one."""
    end = len(words)
    for colon in reversed([at for at, word in enumerate(words) if word == ":"]):
        name = colon
        while name and pos[name - 1] == PROPER:
            name -= 1
        if name < colon and (name == 0 or words[name - 1] in (".", "?")):
            if PROPER not in pos[colon + 1 : colon + 2]:
                yield Span(colon + 1, end)
            end = name


def head_candidates(document: Document) -> list[int]:
    """§4.5.2: the first tokens of noun phrases, persons and organisations, and the personal pronouns."""
    heads = []
    for at, (chunk, pos, name) in enumerate(zip(document.chunks, document.pos, document.names, strict=True)):
        previous = document.names[at - 1] if at else "O"
        begins_name = name.startswith("B-") or (name != "O" and name[2:] != previous[2:])
        if chunk == "B-NP" or pos == PRONOUN or begins_name:
            heads.append(at)
    return heads


def mention_candidates(document: Document, quotes: Sequence[Span], before: int, after: int) -> list[int]:
    """The candidate heads within reach of some quotation, counted in candidates."""
    heads = outside(head_candidates(document), quotes)
    return sorted({head for quote in quotes for head in neighbours(heads, quote, before, after).values()})


def outside(heads: Iterable[int], quotes: Iterable[Span]) -> list[int]:
    """The heads that lie in none of the quotations, sorted."""
    quoted = {at for quote in quotes for at in range(quote.start, quote.end)}
    return sorted(set(heads) - quoted)


def neighbours(heads: Sequence[int], quote: Span, before: int, after: int) -> dict[int, int]:
    """The sorted `heads` around a quotation, by distance: -1 is the nearest before it, and +1 the nearest after."""
    left = bisect_left(heads, quote.start)
    right = bisect_left(heads, quote.end)
    found = {at - left: heads[at] for at in range(max(left - before, 0), left)}
    return found | {at - right + 1: heads[at] for at in range(right, min(right + after, len(heads)))}


def gold_quotes(document: Document) -> dict[Span, int | None]:
    """Each direct quotation, in order, with the head of its author."""
    pieces = sorted(document.pieces("direct"), key=lambda piece: piece[0])
    return {span: quote.author.start if quote.author else None for span, quote in pieces}


def gold_heads(document: Document) -> list[int]:
    """The first token of each labelled mention (§3.5)."""
    return sorted({mention.start for mention in document.mentions()})


def distance(heads: Sequence[int], quote: Span, author: int | None) -> int | None:
    """The author's place among the `neighbours` of a quotation, or None if it is not one of the heads."""
    around = neighbours(heads, quote, len(heads), len(heads))
    return next((steps for steps, head in around.items() if head == author), None)


def mention_type(document: Document, head: int) -> str:
    """Whether the mention that begins at `head` is "named", "pronominal" or "nominal"."""
    if document.names[head] != "O":
        return "named"
    return "pronominal" if document.pos[head] == PRONOUN else "nominal"


def with_heads(document: Document, authors: Mapping[Span, int | None], heads: Iterable[int]) -> Document:
    """A prediction of direct quotations, from a system that knows a mention by its first token alone."""
    return replace(
        document,
        entities=tuple(Entity("other", (Span(head, head + 1),)) for head in heads),
        quotes=tuple(
            Quote("direct", (span,), author=None if head is None else Span(head, head + 1))
            for span, head in sorted(authors.items())
        ),
    )
