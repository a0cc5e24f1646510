"""Quotations as users get them: with their text, and with offsets into the text as it was given."""

from dataclasses import asdict, dataclass
from typing import Any

from quotex.document import Document, Span


@dataclass(frozen=True)
class Excerpt:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Speaker(Excerpt):
    name: str | None  # the fullest name that the document gives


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
            speaker and Speaker(speaker["start"], speaker["end"], speaker.get("text", ""), speaker.get("name")),
        )


def quotations(predicted: Document) -> list[Quotation]:
    """In order of their beginnings, the longer first."""
    names = predicted.names_by_mention()

    def excerpt(span: Span) -> tuple[int, int, str]:
        return span.start, span.end, predicted.written(span)

    found = {
        (span.start, -span.end, quote.kind): Quotation(
            quote.kind,
            *excerpt(span),
            quote.confidence,
            Excerpt(*excerpt(quote.cue)) if quote.cue else None,
            Speaker(*excerpt(quote.author), names.get(quote.author)) if quote.author else None,
        )
        for quote in predicted.quotes
        for span in quote.content
    }
    return [found[key] for key in sorted(found)]
