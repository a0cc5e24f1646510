"""Lay what a user labelled or corrected over a model's own answer, so that the rest is not learned as silence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from quotex.document import Document, Entity, Quote, Span, clean
from quotex.scoring.speakers import comparable
from quotex.text.alignment import moved

_COMPLETE_SHARE = 0.7  # of the model's pieces, that labels must cover to be taken for complete

Item = tuple[str, Span, Span | None, str | None]  # a piece as it is scored: its kind, span, author and name


class Label(NamedTuple):
    """A piece of a quotation, as a user gave it."""

    kind: str
    span: Span
    cue: Span | None
    author: Span | None
    name: str | None = None  # None says nothing about the name
    is_nameless: bool = False  # the user took the name away
    is_wrong: bool = False  # the user said that this is no quotation


@dataclass(frozen=True)
class Corrected:
    answer: Document  # the model's own
    labels: Document  # the same, with the user's labels laid over it
    changed: tuple[Span, ...]  # the words whose labels the user changed, added or took away


def cover_most(answers: Sequence[Document], labels: Sequence[Sequence[Label]]) -> bool:
    """Whether the labels tell of so many of the model's pieces that any which they lack was left out on purpose."""
    covered = [
        any(label.kind == kind and label.span.overlaps(span) for label in own)
        for answer, own in zip(answers, labels, strict=True)
        for kind, span, _, _ in items(answer)
    ]
    return sum(covered) >= _COMPLETE_SHARE * len(covered)


def laid_over(answer: Document, labels: Sequence[Label], complete: bool, name_threshold: float = 0.0) -> Corrected:
    """The model's pieces that no label tells of are kept, unless the labels are `complete`.

    The answer withholds no name, whereas what the user saw withheld those under `name_threshold`.
    """
    pieces = [replace(quote, content=(span,)) for quote in answer.quotes for span in quote.content]
    untold = [piece for piece in pieces if not any(_tells_of(label, piece) for label in labels)]
    kept = [] if complete else untold
    doubtful = [piece for piece in pieces if piece.name_confidence and piece.name_confidence < name_threshold]
    given = [_with_withheld_author(label, doubtful) for label in labels if not label.is_wrong]
    quotes = [Quote(label.kind, (label.span,), label.cue, label.author) for label in given]
    document = replace(answer, quotes=(*quotes, *kept))
    for number, label in enumerate(given):
        document = _with_author_listed(document, number)
        if label.name:
            document = _with_name(document, number, label.name)
        elif label.is_nameless:
            document = _without_name(document, number)
    changed = [label.span for label in labels if label.is_wrong]
    if complete:
        changed += [piece.content[0] for piece in untold]
    before = items(answer)
    cues = {(piece.content[0], piece.cue) for piece in pieces}
    for label, quote in zip(given, document.quotes, strict=False):
        if not items(replace(document, quotes=(quote,))) <= before or (
            label.cue and (label.span, label.cue) not in cues
        ):
            rivals = [piece for piece in pieces if _tells_of(label, piece)]
            changed += [span for own in (quote, *rivals) for span in (*own.content, own.cue, own.author) if span]
    renamed = _names(document) ^ _names(answer)
    return Corrected(answer, document, (*changed, *sorted(renamed)))


def items(document: Document) -> set[Item]:
    """Each piece, with its author and that author's name."""
    names = document.names_by_mention()
    return {
        (quote.kind, span, quote.author, names.get(quote.author) if quote.author else None)
        for quote in document.quotes
        for span in quote.content
    }


def _names(document: Document) -> set[Span]:
    return {span for entity in document.entities for span in entity.named}


def _tells_of(label: Label, piece: Quote) -> bool:
    return label.kind == piece.kind and label.span.overlaps(piece.content[0])


def _with_withheld_author(label: Label, doubtful: Sequence[Quote]) -> Label:
    """A speaker that the model left out for doubt, and that the user did not fill in, is no correction."""
    if label.author or label.name or label.is_nameless:
        return label
    return label._replace(author=next((piece.author for piece in doubtful if _tells_of(label, piece)), None))


def _with_author_listed(document: Document, number: int) -> Document:
    """An author that the model did not find is a mention of whoever it overlaps, or else of somebody new."""
    author = document.quotes[number].author
    if author is None or author in document.entities_by_mention():
        return document
    owner = next((e for e in document.entities if any(map(author.overlaps, e.mentions))), None)
    if owner is None:
        return replace(document, entities=(*document.entities, Entity("other", (author,), typed=False)))
    return _with_mention(document, author, owner)


def _with_name(document: Document, number: int, name: str) -> Document:
    """A name that the text does not have cannot be learned, and changes nothing."""
    bearer = _bearer(document, name)
    if bearer is None:
        document = _with_name_tagged(document, name)
        bearer = _bearer(document, name)
    quote = document.quotes[number]
    if bearer is None or quote.author in bearer.mentions:
        return document
    if quote.author and quote.author not in _names(document):
        return _with_mention(document, quote.author, bearer)
    # The author was somebody else's name, so the speaker's nearest mention takes its place.
    span = quote.content[0]
    quoted = [piece for piece, _ in document.pieces("direct")]
    free = [mention for mention in bearer.mentions if not any(piece.contains(mention) for piece in (span, *quoted))]
    nearest = min(free, key=lambda m: span.start - m.end if m < span else 3 * (m.start - span.end), default=None)
    return _with_author(document, number, nearest)


def _without_name(document: Document, number: int) -> Document:
    author = document.quotes[number].author
    if author is None or author not in document.names_by_mention():
        return document
    owner = document.entities_by_mention()[author]
    nameless = Entity(owner.type, (), typed=False)
    return _with_mention(replace(document, entities=(*document.entities, nameless)), author, nameless)


def _bearer(document: Document, name: str) -> Entity | None:
    for entity in document.entities:
        if comparable(name) in {comparable(document.written(span)) for span in (*entity.named, entity.name) if span}:
            return entity
    return None


def _with_name_tagged(document: Document, name: str) -> Document:
    """Each place of the name becomes one, in place of the names that it overlaps."""
    pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, clean(name).split())) + r"(?!\w)"
    places = [Span(*match.span()) for match in re.finditer(pattern, document.text or "", re.IGNORECASE)]
    if not places:
        return document
    replaced = {old: place for place in places for old in _names(document) if old.overlaps(place)}
    if not replaced:
        added = Entity("other", tuple(places), places[0], tuple(places), typed=False)
        return replace(document, entities=(*document.entities, added))
    return moved(document, lambda span: replaced.get(span, span))


def _with_mention(document: Document, mention: Span, owner: Entity) -> Document:
    entities = []
    for entity in document.entities:
        others = [span for span in entity.mentions if span != mention]
        if entity is owner:
            entities.append(replace(entity, mentions=tuple(sorted([*others, mention]))))
        elif others:
            named = tuple(span for span in entity.named if span != mention)
            entities.append(replace(entity, mentions=tuple(others), named=named))
    return replace(document, entities=tuple(entities))


def _with_author(document: Document, number: int, author: Span | None) -> Document:
    quotes = list(document.quotes)
    quotes[number] = replace(quotes[number], author=author)
    return replace(document, quotes=tuple(quotes))
