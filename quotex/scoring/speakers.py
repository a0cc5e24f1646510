"""Scores of who spoke: names, types, roles, affiliations and gender. They need labels that have every name."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from quotex.document import Document, Entity, Quote, Span, clean
from quotex.scoring.counts import Counts, total

_KINDS = ("direct", "indirect")
ATTRIBUTES = ("role", "affiliation", "gender")


class Said(NamedTuple):
    """A piece of a quotation, and all that is given of its speaker. Words are in `comparable` form."""

    kind: str
    span: Span
    author: Span | None = None
    name: str | None = None
    type: str | None = None
    role: str | None = None
    affiliation: str | None = None
    gender: str | None = None
    name_confidence: float | None = None
    forms: frozenset[str] = frozenset()  # of the name
    mentions: tuple[Span, ...] = ()


def comparable(words: str | None) -> str | None:
    """With case and white space folded."""
    return clean(words).casefold() if words else None


def said_in(document: Document) -> list[Said]:
    """Each piece of a document that has its text."""
    entities = document.entities_by_mention()
    found: dict[tuple[str, Span], Said] = {}
    for quote in document.quotes:
        speaker = _speaker(document, quote, entities)
        found |= {(quote.kind, span): speaker._replace(span=span) for span in quote.content}
    return list(found.values())


def found_pieces(gold: list[Said], predicted: list[Said]) -> Iterator[tuple[Said, Said]]:
    """Each gold piece with the item of its kind that overlaps it most, if that is half of their union or more."""
    for expected in gold:
        rivals = [given for given in predicted if given.kind == expected.kind and given.span.overlaps(expected.span)]
        best = max(rivals, key=lambda given: overlap_share(expected.span, given.span), default=None)
        if best and overlap_share(expected.span, best.span) >= 0.5:
            yield expected, best


def overlap_share(one: Span, other: Span) -> float:
    """What two spans share, as a part of their union."""
    shared = min(one.end, other.end) - max(one.start, other.start)
    return max(shared, 0) / (max(one.end, other.end) - min(one.start, other.start))


def count_speakers(gold: list[Said], predicted: list[Said]) -> dict[str, Counts]:
    """One document's counts.

    The wrong names are the false positives of "given names". "full names" and "types" are shares, counted as right,
    wrong and not given.
    """
    found = list(found_pieces(gold, predicted))
    counts = {f"{kind} named": _named(gold, predicted, kind) for kind in _KINDS}
    counts["given names"] = total(_one(given.name in true.forms, True) for true, given in found if given.name)
    counts["full names"] = total(_one(given.name == true.name, given.name) for true, given in found if true.name)
    counts["types"] = total(_one(given.type == true.type, given.type) for true, given in found if true.author)
    for attribute in ATTRIBUTES:
        counts[attribute] = total(
            _attribute(getattr(true, attribute), getattr(given, attribute)) for true, given in found
        )
    return counts


def _speaker(document: Document, quote: Quote, entities: Mapping[Span, Entity]) -> Said:
    def words(span: Span | None) -> str | None:
        return comparable(document.written(span)) if span else None

    said = Said(quote.kind, Span(0, 0), quote.author, name_confidence=quote.name_confidence)
    entity = entities.get(quote.author) if quote.author else None
    if entity is None:
        return said
    return said._replace(
        name=words(entity.name),
        type=entity.type if entity.typed else None,
        role=words(entity.role),
        affiliation=words(entity.affiliation),
        gender=entity.gender,
        forms=frozenset(filter(None, map(words, (entity.name, *entity.named)))),
        mentions=entity.mentions,
    )


def _named(gold: list[Said], predicted: list[Said], kind: str) -> Counts:
    """As with pairs, a piece that has no author is not counted."""
    expected = {said.span: said for said in gold if said.kind == kind and said.author}
    given = [said for said in predicted if said.kind == kind and said.author]
    right = sum(said.span in expected and _same_speaker(expected[said.span], said) for said in given)
    return Counts(right, len(given) - right, len(expected) - right)


def _same_speaker(true: Said, given: Said) -> bool:
    if true.name or given.name:
        return true.name == given.name
    return any(given.author and given.author.overlaps(mention) for mention in true.mentions)


def _one(is_right: bool, given: object) -> Counts:
    if is_right:
        return Counts(tp=1)
    return Counts(fp=1) if given else Counts(fn=1)


def _attribute(true: str | None, given: str | None) -> Counts:
    if true == given:
        return Counts(tp=1) if true else Counts()
    return Counts(fp=int(given is not None), fn=int(true is not None))
