"""The types that every reader, system and scorer shares. Gold labels and predictions are the same type."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace


@dataclass(frozen=True, order=True)
class Span:
    """`[start, end)`, in tokens for a tokenised document and in characters for a raw one."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    @property
    def slice(self) -> slice:
        return slice(self.start, self.end)


@dataclass(frozen=True)
class Quote:
    kind: str  # "direct" or "indirect"
    content: tuple[Span, ...]
    cue: Span | None = None
    author: Span | None = None
    confidence: float | None = None  # that the span and the author are both right
    name_confidence: float | None = None  # that the name of the author's entity is this speaker's


@dataclass(frozen=True)
class Entity:
    type: str  # "person", "organisation" or "other"
    mentions: tuple[Span, ...]
    name: Span | None = None  # its fullest name, where it has one
    named: tuple[Span, ...] = ()  # every place where a form of its name stands
    role: Span | None = None
    affiliation: Span | None = None
    gender: str | None = None  # "f" or "m", and only where the text marks it
    typed: bool = field(default=True, compare=False)  # false where a system knows no types, and says "other" of all


@dataclass(frozen=True)
class Origin:
    """Where a document's text lies in a third-party corpus."""

    file: str
    sha1: str | None = None
    lines: tuple[int, int] | None = None
    row: int | None = None  # of a CSV file, from 0


@dataclass(frozen=True)
class Document:
    """A raw document has `text`; a tokenised one has `words`, and tags where they are known."""

    id: str
    split: str | None = None
    origin: Origin | None = None
    text: str | None = None
    words: tuple[str, ...] = ()
    sentence_starts: tuple[int, ...] = ()
    pos: tuple[str, ...] = ()  # Mac-Morpho tags, without their `|` suffixes
    chunks: tuple[str, ...] = ()  # B-NP, I-NP or O
    names: tuple[str, ...] = ()  # B-PER, I-PER, B-ORG, I-ORG or O
    entities: tuple[Entity, ...] = ()
    quotes: tuple[Quote, ...] = ()

    def pieces(self, kind: str) -> Iterator[tuple[Span, Quote]]:
        """Each contiguous piece of each quotation of one kind: the unit that is scored."""
        return ((span, quote) for quote in self.quotes if quote.kind == kind for span in quote.content)

    def mentions(self) -> list[Span]:
        return sorted({mention for entity in self.entities for mention in entity.mentions})

    def written(self, span: Span) -> str:
        return " ".join(self.words[span.slice]) if self.text is None else self.text[span.slice]

    def names_by_mention(self) -> dict[Span, str]:
        """The name that a system gives each mention, with its white space and accents in one form."""
        named = [(entity, clean(self.written(entity.name))) for entity in self.entities if entity.name]
        return {mention: name for entity, name in named for mention in entity.mentions}

    def entities_by_mention(self) -> dict[Span, Entity]:
        """The entity that each mention belongs to: the first, if there are several."""
        return {mention: entity for entity in reversed(self.entities) for mention in entity.mentions}

    def unlabelled(self) -> "Document":
        return replace(self, entities=(), quotes=())


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def folded(name: str) -> str:
    """Without case, accents and punctuation."""
    letters = (c for c in unicodedata.normalize("NFD", name.casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"\w+", "".join(letters)))
