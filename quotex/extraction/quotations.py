"""Quotations as users get them: with their text, and with offsets into the text as it was given."""

from dataclasses import asdict, dataclass
from typing import Any

from quotex.document import Document, Span, clean


@dataclass(frozen=True)
class Excerpt:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Speaker(Excerpt):
    name: str | None  # the fullest name that the document gives
    name_confidence: float | None = None  # the chance that the name is this quotation's speaker's
    type: str | None = None  # "person", "organisation" or "other"
    role: str | None = None
    affiliation: str | None = None
    gender: str | None = None  # "f" or "m", and only where the text marks it


_ABOUT_SPEAKER = ("name", "name_confidence", "type", "role", "affiliation", "gender")


@dataclass(frozen=True)
class Quotation:
    """One contiguous piece. A `direct` one is the words between the marks; an `indirect` one may hold direct ones."""

    kind: str
    start: int
    end: int
    text: str
    confidence: float | None
    cue: Excerpt | None
    speaker: Speaker | None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, item: dict[str, Any]) -> "Quotation":
        cue, speaker = item.get("cue"), item.get("speaker")
        return cls(
            item["kind"],
            item["start"],
            item["end"],
            item.get("text", ""),
            item.get("confidence"),
            cue and Excerpt(cue["start"], cue["end"], cue.get("text", "")),
            speaker
            and Speaker(speaker["start"], speaker["end"], speaker.get("text", ""), *map(speaker.get, _ABOUT_SPEAKER)),
        )


def quotations(predicted: Document) -> list[Quotation]:
    """In order of their beginnings, the longer first."""
    entities = predicted.entities_by_mention()

    def excerpt(span: Span) -> tuple[int, int, str]:
        return span.start, span.end, predicted.written(span)

    def words(span: Span | None) -> str | None:
        return clean(predicted.written(span)) if span else None

    def speaker(author: Span, name_confidence: float | None) -> Speaker:
        entity = entities.get(author)
        if entity is None:
            return Speaker(*excerpt(author), None)
        return Speaker(
            *excerpt(author),
            name=words(entity.name),
            name_confidence=name_confidence,
            type=entity.type if entity.typed else None,
            role=words(entity.role),
            affiliation=words(entity.affiliation),
            gender=entity.gender,
        )

    found = {
        (span.start, -span.end, quote.kind): Quotation(
            quote.kind,
            *excerpt(span),
            quote.confidence,
            Excerpt(*excerpt(quote.cue)) if quote.cue else None,
            speaker(quote.author, quote.name_confidence) if quote.author else None,
        )
        for quote in predicted.quotes
        for span in quote.content
    }
    return [found[key] for key in sorted(found)]
