"""Quotations as users get them: with their text, and with offsets into the text as it was given."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from quotex.document import Document, Span, clean
from quotex.text.sentences import sentence_breaks

SPEAKER_FACTS = ("type", "role", "affiliation", "gender")
DOUBTFUL_BELOW = 0.8  # a confidence
_SENTENCE_REACH = 600  # characters on each side of a quotation, in text that has no full stops


@dataclass(frozen=True)
class Excerpt:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Speaker(Excerpt):
    """Two speakers are equal if their words, place and name are."""

    name: str | None  # the fullest name that the document gives
    name_confidence: float | None = field(default=None, compare=False)  # that the name is this quotation's speaker's
    type: str | None = field(default=None, compare=False)  # "person", "organisation" or "other"
    role: str | None = field(default=None, compare=False)
    affiliation: str | None = field(default=None, compare=False)
    gender: str | None = field(default=None, compare=False)  # "f" or "m", and only where the text marks it
    group: str | None = field(default=None, compare=False)  # the name across an archive, once speakers are grouped
    corrected: bool = field(default=False, compare=False)  # whether a user gave the name, or took it away

    @property
    def is_name_doubtful(self) -> bool:
        """By its confidence to two places, as it is shown."""
        return self.name_confidence is not None and round(self.name_confidence, 2) < DOUBTFUL_BELOW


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
    sentence: Excerpt | None = field(default=None, compare=False)  # from its first sentence to its last

    def to_json(self) -> dict[str, Any]:
        """Its fields in order, as plain dictionaries."""
        return {key: dict(vars(value)) if isinstance(value, Excerpt) else value for key, value in vars(self).items()}

    @classmethod
    def from_json(cls, item: dict[str, Any]) -> "Quotation":
        """The quotation that `to_json` wrote, in this release or an earlier one."""
        return cls(
            kind=item["kind"],
            start=item["start"],
            end=item["end"],
            text=item.get("text", ""),
            confidence=item.get("confidence"),
            cue=_excerpt_from_json(item.get("cue")),
            speaker=_speaker_from_json(item.get("speaker")),
            sentence=_excerpt_from_json(item.get("sentence")),
        )


def _excerpt_from_json(item: dict[str, Any] | None) -> Excerpt | None:
    return Excerpt(item["start"], item["end"], item.get("text", "")) if item else None


def _speaker_from_json(item: dict[str, Any] | None) -> Speaker | None:
    if not item:
        return None
    return Speaker(
        start=item["start"],
        end=item["end"],
        text=item.get("text", ""),
        name=item.get("name"),
        name_confidence=item.get("name_confidence"),
        type=item.get("type"),
        role=item.get("role"),
        affiliation=item.get("affiliation"),
        gender=item.get("gender"),
        group=item.get("group"),
        corrected=item.get("corrected", False),
    )


def sentence_around(text: str, start: int, end: int, breaks: Sequence[Span] | None = None) -> Excerpt:
    """The sentence that `text[start:end]` stands in, or the sentences that it runs through.

    `breaks` are the text's `sentence_breaks`, if the caller has them already.
    """
    first = max(start - _SENTENCE_REACH, 0)
    last = min(end + _SENTENCE_REACH, len(text))
    if breaks is None:
        breaks = list(sentence_breaks(text, start=first, end=last))
    before = bisect_right(breaks, start, key=lambda gap: gap.end)
    after = bisect_left(breaks, end, key=lambda gap: gap.start)
    if before:
        first = max(first, breaks[before - 1].end)
    if after < len(breaks):
        last = min(last, breaks[after].start)
    first = start - len(text[first:start].lstrip())
    last = end + len(text[end:last].rstrip())
    return Excerpt(first, last, text[first:last])


def quotations(predicted: Document) -> list[Quotation]:
    """Each piece of a predicted document, in order of their beginnings, the longer first."""
    entities = predicted.entities_by_mention()
    breaks = list(sentence_breaks(predicted.text)) if predicted.text and predicted.quotes else []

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
            sentence_around(predicted.text, span.start, span.end, breaks) if predicted.text else None,
        )
        for quote in predicted.quotes
        for span in quote.content
    }
    return [found[key] for key in sorted(found)]
